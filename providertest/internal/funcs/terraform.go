package funcs

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// These functions mean something else in Terraform than in go-cty.

// to converts. It leaves marks where they are, while go-cty's function would move them to the whole.
func to(ty cty.Type) function.Function {
	plainly := stdlib.MakeToFunc(ty)
	return define(cty.DynamicPseudoType, []function.Parameter{anything}, nil, func(args []cty.Value) (cty.Value, error) {
		if !args[0].ContainsMarked() {
			return plainly.Call(args)
		}
		converted, err := convert.Convert(args[0], ty)
		if err != nil { // which may quote the value
			return cty.NilVal, function.NewArgErrorf(0, "cannot convert this sensitive %s to %s", args[0].Type().FriendlyName(), ty.FriendlyNameForConstraint())
		}
		return converted, nil
	})
}

// length also counts the characters of a string and the attributes of an object.
var length = define(cty.Number, []function.Parameter{anything}, nil, func(args []cty.Value) (cty.Value, error) {
	switch v := args[0]; {
	case v.Type() == cty.String:
		return stdlib.Strlen(v)
	case v.Type().IsObjectType() && !v.IsNull():
		return cty.NumberIntVal(int64(len(v.Type().AttributeTypes()))).WithSameMarks(v), nil
	default:
		return stdlib.Length(v)
	}
})

// coalesce also skips empty strings.
var coalesce = define(cty.DynamicPseudoType, nil, &anything, func(args []cty.Value) (cty.Value, error) {
	args = slices.Clone(args)
	for i, arg := range args {
		if plain, marks := arg.Unmark(); plain.RawEquals(cty.StringVal("")) {
			args[i] = cty.NullVal(cty.String).WithMarks(marks)
		}
	}
	return stdlib.Coalesce(args...)
})

// lookup also works without a default, or with a null one.
var lookup = define(cty.DynamicPseudoType, []function.Parameter{anything, {Name: "key", Type: cty.String}}, &anything,
	func(args []cty.Value) (cty.Value, error) {
		ty := args[0].Type()
		if ty != cty.DynamicPseudoType && !ty.IsMapType() && !ty.IsObjectType() || args[0].IsNull() {
			return cty.NilVal, function.NewArgErrorf(0, "a map or an object is required")
		}
		if len(args) > 3 || len(args) == 3 && shape.Present(args[2]) {
			return stdlib.LookupFunc.Call(args)
		}
		found, diags := hcl.Index(args[0], args[1], nil)
		switch {
		case !diags.HasErrors():
			return found, nil
		case len(args) == 3:
			return args[2], nil
		default:
			return cty.NilVal, errors.New("the key is not there, and no default is given")
		}
	})

// index finds a value in a list, where go-cty's function of that name fetches one.
var index = define(cty.Number, []function.Parameter{{Name: "list", Type: cty.DynamicPseudoType}, {Name: "value", Type: cty.DynamicPseudoType}}, nil,
	func(args []cty.Value) (cty.Value, error) {
		if ty := args[0].Type(); !ty.IsListType() && !ty.IsTupleType() {
			return cty.NilVal, function.NewArgErrorf(0, "a list or a tuple is required")
		}
		for i, element := range args[0].Elements() {
			switch equal := element.Equals(args[1]); {
			case !equal.IsKnown():
				return cty.UnknownVal(cty.Number), nil
			case equal.True():
				return i, nil
			}
		}
		return cty.NilVal, errors.New("the value is not in the list")
	})

// replace takes a pattern between slashes as a regular expression.
var replace = define(cty.String, stdlib.ReplaceFunc.Params(), nil, func(args []cty.Value) (cty.Value, error) {
	if s := args[1].AsString(); len(s) > 1 && strings.HasPrefix(s, "/") && strings.HasSuffix(s, "/") {
		return stdlib.RegexReplace(args[0], cty.StringVal(s[1:len(s)-1]), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
})
