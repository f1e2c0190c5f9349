package shape

import (
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"
)

// Spec tells HCL how to decode a block of this shape.
func (o *Object) Spec() hcldec.Spec {
	spec := make(hcldec.ObjectSpec, len(o.Fields))
	for _, f := range o.Fields {
		spec[f.Name] = f.spec()
	}
	return spec
}

func (f *Field) spec() hcldec.Spec {
	if !f.Block {
		return &hcldec.AttrSpec{Name: f.Name, Type: f.constraint(), Required: f.Required}
	}
	nested := f.Nested.Spec()
	switch {
	case f.Nesting == Single:
		return &hcldec.BlockSpec{TypeName: f.Name, Nested: nested, Required: f.MinItems == 1}
	case f.Nesting == Group:
		return &hcldec.DefaultSpec{
			Primary: &hcldec.BlockSpec{TypeName: f.Name, Nested: nested},
			Default: &hcldec.LiteralSpec{Value: f.Absent()},
		}
	case f.Nesting == Set:
		return &hcldec.BlockSetSpec{TypeName: f.Name, Nested: nested, MinItems: f.MinItems, MaxItems: f.MaxItems}
	case f.Nesting == List && f.untyped():
		return &hcldec.BlockTupleSpec{TypeName: f.Name, Nested: nested, MinItems: f.MinItems, MaxItems: f.MaxItems}
	case f.Nesting == List:
		return &hcldec.BlockListSpec{TypeName: f.Name, Nested: nested, MinItems: f.MinItems, MaxItems: f.MaxItems}
	case f.untyped():
		return &hcldec.BlockObjectSpec{TypeName: f.Name, Nested: nested, LabelNames: []string{"key"}}
	default:
		return &hcldec.BlockMapSpec{TypeName: f.Name, Nested: nested, LabelNames: []string{"key"}}
	}
}

func (f *Field) constraint() cty.Type {
	if f.Nested == nil {
		return f.Type
	}
	return f.Nesting.of(f.Nested.Constraint())
}

// Constraint is the type to convert an object expression to: it may leave out what is not required.
func (o *Object) Constraint() cty.Type {
	types := make(map[string]cty.Type, len(o.Fields))
	var optional []string
	for _, f := range o.Fields {
		types[f.Name] = f.constraint()
		if !f.Required {
			optional = append(optional, f.Name)
		}
	}
	return cty.ObjectWithOptionalAttrs(types, optional)
}
