package shape

import (
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
)

// Spec tells HCL how to decode a block of this shape. For the flat form, the result needs [Object.Recast].
func (o *Object) Spec() hcldec.Spec {
	spec := make(hcldec.ObjectSpec, len(o.Fields))
	for _, f := range o.Fields {
		spec[f.Name] = f.spec()
	}
	return spec
}

func (f *Field) spec() hcldec.Spec {
	if !f.Block && f.IsSet() && f.flat {
		return &hcldec.TransformFuncSpec{
			Wrapped: &hcldec.AttrSpec{Name: f.Name, Type: cty.DynamicPseudoType, Required: f.Required},
			Func:    f.converter(),
		}
	}
	if !f.Block {
		return &hcldec.AttrSpec{Name: f.Name, Type: f.constraint(), Required: f.Required}
	}
	nested := f.Nested.Spec()
	// Until they are recast, blocks that hold a flat set differ in type as well.
	uneven := f.untyped() || f.flat
	switch {
	case f.Nesting == Single:
		return &hcldec.BlockSpec{TypeName: f.Name, Nested: nested, Required: f.MinItems == 1}
	case f.Nesting == Group:
		return &hcldec.DefaultSpec{
			Primary: &hcldec.BlockSpec{TypeName: f.Name, Nested: nested},
			Default: &hcldec.LiteralSpec{Value: f.Absent()},
		}
	case f.Nesting != Map && uneven:
		return &hcldec.BlockTupleSpec{TypeName: f.Name, Nested: nested, MinItems: f.MinItems, MaxItems: f.MaxItems}
	case f.Nesting == Set:
		return &hcldec.BlockSetSpec{TypeName: f.Name, Nested: nested, MinItems: f.MinItems, MaxItems: f.MaxItems}
	case f.Nesting == List:
		return &hcldec.BlockListSpec{TypeName: f.Name, Nested: nested, MinItems: f.MinItems, MaxItems: f.MaxItems}
	case uneven:
		return &hcldec.BlockObjectSpec{TypeName: f.Name, Nested: nested, LabelNames: []string{"key"}}
	default:
		return &hcldec.BlockMapSpec{TypeName: f.Name, Nested: nested, LabelNames: []string{"key"}}
	}
}

// converter converts what is written for a flat set one element at a time, and so makes no set of it.
func (f *Field) converter() function.Function {
	element := f.constraint().ElementType()
	return function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true, AllowMarked: true}},
		Type:   function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			if v := args[0]; v.IsMarked() || !Present(v) || !v.Type().IsTupleType() {
				return convert.Convert(v, f.constraint())
			}
			var failed error
			elements := MapElements(args[0], func(_, written cty.Value) cty.Value {
				converted, err := convert.Convert(written, element)
				if err != nil {
					failed = err
					return written
				}
				return converted
			})
			return elements, failed
		},
	})
}

func (f *Field) constraint() cty.Type {
	switch {
	case f.Nested != nil:
		return f.Nesting.of(f.Nested.Constraint())
	case f.flat:
		return cty.Set(f.Type.ElementType())
	default:
		return f.Type
	}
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
