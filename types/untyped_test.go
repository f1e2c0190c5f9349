package types_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/types"
)

func TestTypedValuesConvertBothWays(t *testing.T) {
	ctx := t.Context()
	must := func(v attr.Value, diags diag.Diagnostics) attr.Value {
		t.Helper()
		if diags != nil {
			t.Fatal(diags)
		}
		return v
	}
	elements := []attr.Value{str("1"), types.StringNull(), types.StringUnknown()}
	fields := map[string]attr.Type{"port": types.Int64Type, "hosts": types.SetType{ElemType: types.StringType}}
	for _, l := range []types.List{list(elements...), types.ListNull(types.StringType), types.ListUnknown(types.StringType), types.ListValueMust(types.StringType, nil)} {
		typed, diags := types.As[types.ListOf[string]](ctx, l)
		if back := must(typed.ToListValue(ctx)); diags != nil || !back.Equal(l) {
			t.Errorf("%s came back as %s, %v", l, back, diags)
		}
	}
	s := types.SetValueMust(types.StringType, elements[:2])
	m := types.MapValueMust(types.StringType, map[string]attr.Value{"k": elements[2]})
	o := types.ObjectValueMust(fields, map[string]attr.Value{"port": types.Int64Unknown(), "hosts": s})
	typedSet, _ := types.As[types.SetOf[string]](ctx, s)
	typedMap, _ := types.As[types.MapOf[string]](ctx, m)
	typedObject, _ := types.As[types.ObjectOf[Rule]](ctx, o)
	for i, pair := range [][2]attr.Value{
		{must(typedSet.ToSetValue(ctx)), s},
		{must(typedMap.ToMapValue(ctx)), m},
		{must(typedObject.ToObjectValue(ctx)), o},
		{must(types.As[types.ListOf[Policy]](ctx, list(str("1")))), listOf(policy("1"))},
		{must(types.As[Policy](ctx, str("1"))), policy("1")},
		{must(types.As[types.ListOf[types.List]](ctx, list(list(str("a"))))), listOf(list(str("a")))},
		{must(types.As[types.ListOf[string]](ctx, types.DynamicValue(list(str("a"))))), listOf("a")},
		{must(types.As[types.ListOf[string]](ctx, types.List{})), types.ListOf[string]{}},
		{must(types.As[types.ListOf[string]](ctx, nil)), types.ListOf[string]{}},
	} {
		if !pair[0].Equal(pair[1]) {
			t.Errorf("row %d: got %s, want %s", i, pair[0], pair[1])
		}
	}

	fault := func(_ attr.Value, diags diag.Diagnostics) string { return fmt.Sprint(diags.Errors()) }
	for want, got := range map[string]string{
		"is of type set":      fault(types.As[types.ListOf[string]](ctx, s)),
		"is of type string":   fault(types.As[types.ListOf[int]](ctx, list(str("a")))),
		"not valid JSON":      fault(types.As[types.ListOf[Policy]](ctx, list(str("{")))),
		"cannot be converted": fault(types.NewObject(new(int)).ToObjectValue(ctx)),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want an error with %q", got, want)
		}
	}
}

func TestSemanticStringsConvertInOneCall(t *testing.T) {
	text := "1"
	if !types.KnownPointer[Policy](&text).Equal(policy("1")) || !types.KnownPointer[Policy](nil).IsNull() {
		t.Error("KnownPointer differs from Known")
	}
	for _, values := range [][]string{nil, {}, {"b", "a", "A"}} {
		s, l := types.KnownSet[caseless](values), types.KnownList[caseless](values)
		if s.IsNull() != (values == nil) || !reflect.DeepEqual(types.ValueStrings(s), values) || !reflect.DeepEqual(types.ValueStrings(l), values) {
			t.Errorf("%#v became %s and %s", values, s, l)
		}
	}
	if got := types.ValueStrings(types.KnownSet[caseless]([]string{"a", "a"}).Add(types.Known[caseless]("A"))); len(got) != 1 {
		t.Errorf("got %q", got)
	}
}
