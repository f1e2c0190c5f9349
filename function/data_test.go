package function_test

import (
	"math"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

var (
	x       = types.StringValue("x")
	list    = types.ListValueMust(types.StringType, []attr.Value{x})
	tuple   = types.TupleValueMust([]attr.Type{types.StringType}, []attr.Value{x})
	nothing = types.TupleValueMust(nil, nil)
)

func arguments(values ...attr.Value) function.ArgumentsData { return function.NewArgumentsData(values) }

func TestGet(t *testing.T) {
	for _, tt := range []struct {
		argument attr.Value
		want     any
	}{
		{x, "x"},
		{x, x},
		{types.StringNull(), (*string)(nil)},
		{types.StringUnknown(), types.StringUnknown()},
		{types.Int64Value(7), 7},
		{list, []string{"x"}},
		{list, types.NewList([]string{"x"})},
		{tuple, []string{"x"}},
		{tuple, []types.String{x}},
		{tuple, types.NewList([]string{"x"})},
		{nothing, []string{}},
		{types.TupleValueMust([]attr.Type{types.DynamicType}, []attr.Value{types.DynamicValue(x)}), []types.Dynamic{types.DynamicValue(x)}},
	} {
		var first attr.Value
		second := reflect.New(reflect.TypeOf(tt.want))
		err := arguments(list, tt.argument).Get(t.Context(), &first, second.Interface())
		if got := second.Elem().Interface(); err != nil || !list.Equal(first) || !reflect.DeepEqual(got, tt.want) {
			t.Errorf("%s reads as %#v with the error %v, want %#v", tt.argument, got, err, tt.want)
		}
	}
}

func TestGetErrors(t *testing.T) {
	ctx, args := t.Context(), arguments(x, types.StringNull())
	for want, err := range map[string]*function.FuncError{
		"passes 1 targets":        args.Get(ctx, new(string)),
		"passes 3 targets":        args.Get(ctx, new(string), new(string), new(string)),
		"arguments[1] is null":    args.Get(ctx, new(string), new(string)),
		"arguments[0] is of type": args.GetArgument(ctx, 0, new(int)),
		"Pass a pointer":          args.GetArgument(ctx, 0, "x"),
		"position 2":              args.GetArgument(ctx, 2, new(string)),
		"position -1":             args.GetArgument(ctx, -1, new(string)),
		"position 0":              arguments(nil).Get(ctx, new(string)),
	} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestResultSet(t *testing.T) {
	fields := map[string]attr.Type{"a": types.StringType}
	type model struct {
		A string `tfsdk:"a"`
	}
	for _, tt := range []struct {
		kind  function.Return
		value any
		want  attr.Value // nil if the value is refused
	}{
		{function.BoolReturn{}, true, types.BoolValue(true)},
		{function.StringReturn{}, "x", x},
		{function.StringReturn{}, (*string)(nil), types.StringNull()},
		{function.StringReturn{CustomType: types.SemanticType[semantic.JSON]{}}, "[]", types.Known[types.Semantic[semantic.JSON]]("[]")},
		{function.Int32Return{}, 7, types.Int32Value(7)},
		{function.Int64Return{}, 7, types.Int64Value(7)},
		{function.Float32Return{}, 0.5, types.Float32Value(0.5)},
		{function.Float64Return{}, 0.1, types.Float64Value(0.1)},
		{function.NumberReturn{}, big.NewInt(7), types.NumberValue(big.NewFloat(7))},
		{function.DynamicReturn{}, types.DynamicValue(list), types.DynamicValue(list)},
		{function.DynamicReturn{}, "x", types.DynamicValue(x)},
		{function.ListReturn{ElementType: types.StringType}, types.NewList([]string{"x"}), list},
		{function.SetReturn{ElementType: types.StringType}, []string{"x"}, types.SetValueMust(types.StringType, []attr.Value{x})},
		{function.MapReturn{ElementType: types.StringType}, map[string]string{"a": "x"}, types.MapValueMust(types.StringType, map[string]attr.Value{"a": x})},
		{function.ObjectReturn{AttributeTypes: fields}, model{"x"}, types.ObjectValueMust(fields, map[string]attr.Value{"a": x})},

		{function.StringReturn{}, 7, nil},
		{function.StringReturn{CustomType: types.SemanticType[semantic.JSON]{}}, "[", nil},
		{function.Int32Return{}, int64(math.MaxInt32) + 1, nil},
		{function.Float64Return{}, math.NaN(), nil},
		{function.SetReturn{ElementType: types.StringType}, []string{"x", "x"}, nil},
	} {
		result, err := tt.kind.NewResultData(t.Context())
		if err != nil || !result.Value().IsUnknown() || !result.Value().Type(t.Context()).Equal(tt.kind.GetType()) {
			t.Fatalf("%T starts as %v with the error %v", tt.kind, result.Value(), err)
		}
		want := result
		if tt.want != nil {
			want = function.NewResultData(tt.want)
		}
		if err := result.Set(t.Context(), tt.value); (err != nil) != (tt.want == nil) || !result.Equal(want) {
			t.Errorf("%T set to %v holds %v with the error %v, want %v", tt.kind, tt.value, result.Value(), err, want.Value())
		}
	}
}

func TestZeroResultCannotBeSet(t *testing.T) {
	var result function.ResultData
	if err := result.Set(t.Context(), "x"); !strings.Contains(err.Error(), "NewResultData") {
		t.Errorf("got %q, want the remedy named", err)
	}
}

func TestDataEqual(t *testing.T) {
	values := []attr.Value{nil, x, types.StringNull(), list, tuple}
	for i, a := range values {
		for j, b := range values {
			if function.NewResultData(a).Equal(function.NewResultData(b)) != (i == j) || arguments(x, a).Equal(arguments(x, b)) != (i == j) {
				t.Errorf("Equal of %v and %v is %t", a, b, i != j)
			}
		}
	}
}
