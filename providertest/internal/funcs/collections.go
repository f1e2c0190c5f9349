package funcs

import (
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
)

func isSequence(ty cty.Type) bool { return ty.IsListType() || ty.IsSetType() || ty.IsTupleType() }

// anyIs makes anytrue of true and alltrue of false: one element with that value decides the result.
func anyIs(deciding bool) function.Function {
	return define(cty.Bool, taking(cty.List(cty.Bool)), nil, func(args []cty.Value) (cty.Value, error) {
		result := cty.BoolVal(!deciding)
		for _, element := range args[0].Elements() {
			switch {
			case !element.IsKnown() && !deciding:
				return cty.UnknownVal(cty.Bool), nil // alltrue looks no further
			case !element.IsKnown():
				result = cty.UnknownVal(cty.Bool)
			case element.RawEquals(cty.True) == deciding:
				return cty.BoolVal(deciding), nil
			}
		}
		return result, nil
	})
}

var errNotOne = function.NewArgErrorf(0, "a list, set or tuple of at most one element is required")

var one = function.New(&function.Spec{
	Params: taking(cty.DynamicPseudoType),
	Type: func(args []cty.Value) (cty.Type, error) {
		switch ty := args[0].Type(); {
		case ty.IsListType(), ty.IsSetType():
			return ty.ElementType(), nil
		case !ty.IsTupleType() || ty.Length() > 1:
			return cty.NilType, errNotOne
		case ty.Length() == 1:
			return ty.TupleElementType(0), nil
		default:
			return cty.DynamicPseudoType, nil
		}
	},
	Impl: func(args []cty.Value, ty cty.Type) (cty.Value, error) {
		switch elements := args[0].AsValueSlice(); {
		case !args[0].Length().IsKnown():
			return cty.UnknownVal(ty), nil
		case len(elements) == 0:
			return cty.NullVal(ty), nil
		case len(elements) == 1:
			return elements[0], nil
		default:
			return cty.NilVal, errNotOne
		}
	},
})

var sum = define(cty.Number, taking(cty.DynamicPseudoType), nil, func(args []cty.Value) (cty.Value, error) {
	invalid := function.NewArgErrorf(0, "a list, set or tuple of one or more numbers is required")
	if !isSequence(args[0].Type()) || args[0].LengthInt() == 0 {
		return cty.NilVal, invalid
	}
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(cty.Number), nil
	}
	total := cty.Zero
	for _, element := range args[0].Elements() {
		n, err := convert.Convert(element, cty.Number)
		if err != nil || n.IsNull() {
			return cty.NilVal, invalid
		}
		total = total.Add(n)
	}
	return total, nil
})

var anyList = cty.List(cty.DynamicPseudoType)

var matchkeys = function.New(&function.Spec{
	Params: taking(anyList, anyList, anyList),
	Type:   func(args []cty.Value) (cty.Type, error) { return args[0].Type(), nil },
	Impl: func(args []cty.Value, ty cty.Type) (cty.Value, error) {
		// Converting the two together gives them one type.
		both, err := convert.Convert(cty.TupleVal(args[1:]), anyList)
		switch {
		case err != nil:
			return cty.NilVal, errors.New("the keys and those to search for must be of one type")
		case args[0].LengthInt() != args[1].LengthInt():
			return cty.NilVal, errors.New("there must be as many keys as values")
		case !both.IsWhollyKnown() || !args[0].IsWhollyKnown():
			return cty.UnknownVal(ty), nil
		}
		lists := both.AsValueSlice()
		keys, wanted := lists[0].AsValueSlice(), lists[1].AsValueSlice()
		var found []cty.Value
		for i, value := range args[0].AsValueSlice() {
			if slices.ContainsFunc(wanted, keys[i].RawEquals) {
				found = append(found, value)
			}
		}
		if found == nil {
			return cty.ListValEmpty(ty.ElementType()), nil
		}
		return cty.ListVal(found), nil
	},
})

var listsByName = cty.Map(cty.List(cty.String))

var transpose = define(listsByName, taking(listsByName), nil, func(args []cty.Value) (cty.Value, error) {
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(listsByName), nil
	}
	keysOf := map[string][]cty.Value{}
	for key, list := range args[0].Elements() {
		if list.IsNull() || slices.ContainsFunc(list.AsValueSlice(), cty.Value.IsNull) {
			return cty.NilVal, errors.New("the map must hold no null")
		}
		for _, element := range list.Elements() {
			keysOf[element.AsString()] = append(keysOf[element.AsString()], key)
		}
	}
	if len(keysOf) == 0 {
		return cty.MapValEmpty(listsByName.ElementType()), nil
	}
	lists := map[string]cty.Value{}
	for name, keys := range keysOf {
		lists[name] = cty.ListVal(keys)
	}
	return cty.MapVal(lists), nil
})
