package funcs

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

var sensitive = define(cty.DynamicPseudoType, []function.Parameter{anything}, nil, func(args []cty.Value) (cty.Value, error) {
	return args[0].Mark(shape.Sensitive), nil
})

var nonsensitive = define(cty.DynamicPseudoType, []function.Parameter{anything}, nil, func(args []cty.Value) (cty.Value, error) {
	plain, marks := args[0].Unmark()
	delete(marks, shape.Sensitive)
	return plain.WithMarks(marks), nil
})

var issensitive = define(cty.Bool, []function.Parameter{anything}, nil, func(args []cty.Value) (cty.Value, error) {
	if !args[0].HasMark(shape.Sensitive) && !args[0].IsKnown() {
		return cty.UnknownVal(cty.Bool), nil
	}
	return cty.BoolVal(args[0].HasMark(shape.Sensitive)), nil
})

var ephemeralasnull = define(cty.DynamicPseudoType, []function.Parameter{anything}, nil, func(args []cty.Value) (cty.Value, error) {
	return cty.Transform(args[0], func(_ cty.Path, v cty.Value) (cty.Value, error) {
		if !v.HasMark(shape.Ephemeral) {
			return v, nil
		}
		plain, marks := v.Unmark()
		delete(marks, shape.Ephemeral)
		if !plain.IsKnown() {
			return cty.UnknownVal(v.Type()).WithMarks(marks), nil
		}
		return cty.NullVal(v.Type()).WithMarks(marks), nil
	})
})
