package funcs

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

var anything = function.Parameter{
	Name: "value", Type: cty.DynamicPseudoType,
	AllowNull: true, AllowUnknown: true, AllowDynamicType: true, AllowMarked: true,
}

func define(result cty.Type, params []function.Parameter, rest *function.Parameter, run func([]cty.Value) (cty.Value, error)) function.Function {
	spec := &function.Spec{
		Params: params, VarParam: rest, Type: function.StaticReturnType(result),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return run(args) },
	}
	if result != cty.DynamicPseudoType {
		// Even while it is unknown, the result can then be compared with null.
		spec.RefineResult = (*cty.RefinementBuilder).NotNull
	}
	return function.New(spec)
}

// taking returns parameters for which go-cty itself deals with nulls, unknowns and marks.
func taking(types ...cty.Type) []function.Parameter {
	params := make([]function.Parameter, len(types))
	for i, ty := range types {
		params[i] = function.Parameter{Name: []string{"first", "second", "third"}[i], Type: ty}
	}
	return params
}

// A conversion makes one string of another. Its errors do not quote either, as they may be sensitive.
type conversion func(string) (string, error)

func infallible(f func(string) string) conversion {
	return func(s string) (string, error) { return f(s), nil }
}

func text(f conversion) function.Function {
	return define(cty.String, taking(cty.String), nil, func(args []cty.Value) (cty.Value, error) {
		s, err := f(args[0].AsString())
		return cty.StringVal(s), err
	})
}

func text2(f func(a, b string) (string, error)) function.Function {
	return define(cty.String, taking(cty.String, cty.String), nil, func(args []cty.Value) (cty.Value, error) {
		s, err := f(args[0].AsString(), args[1].AsString())
		return cty.StringVal(s), err
	})
}

func test(f func(a, b string) bool) function.Function {
	return define(cty.Bool, taking(cty.String, cty.String), nil, func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(f(args[0].AsString(), args[1].AsString())), nil
	})
}
