package function

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// Definition is the signature and documentation of a function.
type Definition struct {
	// Parameters are the arguments that every call passes, in order.
	Parameters []Parameter

	// VariadicParameter, if set, takes any number of further arguments.
	VariadicParameter Parameter

	// Return is the type of the result. It is required.
	Return Return

	// Summary says what the function does, in one line of plain text.
	Summary string

	// Description documents the function in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// DeprecationMessage marks the function as deprecated. It should say what to use instead.
	DeprecationMessage string
}

// DefinitionValidateRequest is the input of [Definition.ValidateImplementation].
type DefinitionValidateRequest struct {
	// FuncName names the function in diagnostics.
	FuncName string
}

// DefinitionValidateResponse is the output of [Definition.ValidateImplementation].
type DefinitionValidateResponse struct {
	// Diagnostics holds an error for each fault.
	Diagnostics diag.Diagnostics
}

// ValidateImplementation reports mistakes in the definition. The framework calls it when
// the provider loads; a unit test can call it to find them sooner.
func (d Definition) ValidateImplementation(_ context.Context, req DefinitionValidateRequest, resp *DefinitionValidateResponse) {
	report := func(field, fault string) {
		if fault != "" {
			resp.Diagnostics.AddError("Invalid Function Definition",
				fmt.Sprintf("In the provider's definition of function %q, %s %s.", req.FuncName, field, fault))
		}
	}

	named := map[string]string{}
	check := func(field string, p Parameter) {
		if p == nil {
			report(field, "is nil. Set it to a parameter such as function.StringParameter")
			return
		}
		switch name := p.GetName(); {
		case name == "":
			report(field, "has no Name. Give it one")
		case named[name] != "":
			report(field, fmt.Sprintf("has the Name %q, as does %s. Rename one of them", name, named[name]))
		default:
			named[name] = field
		}
		report(field, declarationFault(p))
	}
	for i, p := range d.Parameters {
		check(fmt.Sprintf("Parameters[%d]", i), p)
	}
	if d.VariadicParameter != nil {
		check("VariadicParameter", d.VariadicParameter)
	}

	if d.Return == nil {
		report("Return", "is nil. Set it to a type such as function.StringReturn")
		return
	}
	report("Return", declarationFault(d.Return))
}

// declarationFault says what makes the type of a parameter or return unusable, or returns "".
// A custom type answers for its own contents.
func declarationFault(declared interface{ GetType() attr.Type }) string {
	if d, ok := declared.(interface{ isCustom() bool }); ok && d.isCustom() {
		return ""
	}
	return typeFault(declared.GetType(), false)
}

func typeFault(typ attr.Type, inCollection bool) string {
	var members []attr.Type
	switch t := typ.(type) {
	case nil:
		return "lacks the type of an element or attribute. Fill in ElementType or AttributeTypes at every level"
	case basetypes.DynamicTypable:
		if inCollection {
			return "has a dynamic type inside a list, set or map, whose elements must all have one type. Make the whole value dynamic instead"
		}
	case basetypes.ListType:
		return typeFault(t.ElemType, true)
	case basetypes.SetType:
		return typeFault(t.ElemType, true)
	case basetypes.MapType:
		return typeFault(t.ElemType, true)
	case basetypes.TupleType:
		members = t.ElemTypes
	case basetypes.ObjectType:
		for _, name := range slices.Sorted(maps.Keys(t.AttrTypes)) {
			members = append(members, t.AttrTypes[name])
		}
	}
	for _, member := range members {
		if fault := typeFault(member, inCollection); fault != "" {
			return fault
		}
	}
	return ""
}
