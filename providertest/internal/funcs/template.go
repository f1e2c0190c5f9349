package funcs

import (
	"maps"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/customdecode"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
)

// templates renders with the table of which its own functions are part.
type templates struct {
	Scope
	table map[string]function.Function
}

var templateVariables = function.Parameter{Name: "vars", Type: cty.DynamicPseudoType}

func (t *templates) file() function.Function {
	return define(cty.DynamicPseudoType, []function.Parameter{fileName, templateVariables}, nil, func(args []cty.Value) (cty.Value, error) {
		source, err := read(args[0], asUTF8)
		if err != nil {
			return cty.NilVal, err
		}
		return t.render(source, args[1])
	})
}

// inline is templatestring. It takes only a reference, since a quoted template would be rendered twice.
func (t *templates) inline() function.Function {
	params := []function.Parameter{{Name: "template", Type: customdecode.ExpressionClosureType}, templateVariables}
	return define(cty.DynamicPseudoType, params, nil, func(args []cty.Value) (cty.Value, error) {
		closure := customdecode.ExpressionClosureFromVal(args[0])
		if !isReference(closure.Expression) {
			return cty.NilVal, function.NewArgErrorf(0, "a reference to a string is required, such as local.template")
		}
		source, diags := closure.Value()
		switch {
		case diags.HasErrors():
			return cty.NilVal, function.NewArgError(0, diags)
		case !source.IsKnown():
			return cty.UnknownVal(cty.String).WithSameMarks(source), nil
		case source.Type() != cty.String || source.IsNull():
			return cty.NilVal, function.NewArgErrorf(0, "a string is required")
		}
		result, err := t.render(source, args[1])
		if err != nil {
			return cty.NilVal, err
		}
		if result.IsNull() {
			return cty.NilVal, function.NewArgErrorf(0, "the template gives null, and a string is required")
		}
		return convert.Convert(result, cty.String)
	})
}

func isReference(expr hcl.Expression) bool {
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return true
	case *hclsyntax.RelativeTraversalExpr:
		return isReference(expr.Source)
	case *hclsyntax.IndexExpr:
		return isReference(expr.Collection)
	default:
		return false
	}
}

func (t *templates) render(source, variables cty.Value) (cty.Value, error) {
	source, marks := source.Unmark()
	if ty := variables.Type(); !ty.IsMapType() && !ty.IsObjectType() {
		return cty.NilVal, function.NewArgErrorf(1, "a map or an object is required")
	}
	expr, diags := hclsyntax.ParseTemplate([]byte(source.AsString()), "template", hcl.InitialPos)
	if diags.HasErrors() {
		return cty.NilVal, diags
	}
	for _, call := range LeftOut(expr) {
		t.unsupported("the function " + call.Name)
	}
	values := variables.AsValueMap()
	for name := range values {
		if !hclsyntax.ValidIdentifier(name) {
			return cty.NilVal, function.NewArgErrorf(1, "each key must be a name: a letter, then letters, digits and underscores")
		}
	}
	for _, steps := range expr.Variables() {
		if _, given := values[steps.RootName()]; !given {
			return cty.NilVal, function.NewArgErrorf(1, "it lacks %s, which line %d of the template uses", steps.RootName(), steps.SourceRange().Start.Line)
		}
	}
	// A template cannot render another.
	table := maps.Clone(t.table)
	for _, name := range []string{"templatefile", "templatestring"} {
		delete(table, name)
		delete(table, corePrefix+name)
	}
	result, diags := expr.Value(&hcl.EvalContext{Variables: values, Functions: table})
	if diags.HasErrors() {
		return cty.NilVal, diags
	}
	return result.WithMarks(marks), nil
}
