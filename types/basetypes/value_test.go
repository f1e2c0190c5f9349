package basetypes_test

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/testonly/valuetest"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

var (
	rawA     = tftypes.NewValue(tftypes.String, "a")
	oneOfStr = []attr.Type{types.StringType}
)

var kinds = []struct {
	name, text, typeText              string
	zero, null, unknown, known, other attr.Value
	rawType                           tftypes.Type
	content                           any
}{
	{"Bool", "true", "basetypes.BoolType", types.Bool{}, types.BoolNull(), types.BoolUnknown(), types.BoolValue(true), types.BoolValue(false), tftypes.Bool, true},
	{"String", `"a\n"`, "basetypes.StringType", types.String{}, types.StringNull(), types.StringUnknown(), str("a\n"), str(""), tftypes.String, "a\n"},
	{"Int32", "-7", "basetypes.Int32Type", types.Int32{}, types.Int32Null(), types.Int32Unknown(), types.Int32Value(-7), types.Int32Value(0), tftypes.Number, -7},
	{"Int64", "9223372036854775807", "basetypes.Int64Type", types.Int64{}, types.Int64Null(), types.Int64Unknown(), types.Int64Value(math.MaxInt64), types.Int64Value(0), tftypes.Number, math.MaxInt64},
	{"Float32", "0.500000", "basetypes.Float32Type", types.Float32{}, types.Float32Null(), types.Float32Unknown(), types.Float32Value(0.5), types.Float32Value(0), tftypes.Number, 0.5},
	{"Float64", "10.400000", "basetypes.Float64Type", types.Float64{}, types.Float64Null(), types.Float64Unknown(), types.Float64Value(10.4), types.Float64Value(0), tftypes.Number, 10.4},
	{
		"Number", "1234567.891", "basetypes.NumberType", types.Number{}, types.NumberNull(), types.NumberUnknown(),
		types.NumberValue(big.NewFloat(1234567.8912)), types.NumberValue(new(big.Float)), tftypes.Number, 1234567.8912,
	},
	{
		"Dynamic", `"a"`, "basetypes.DynamicType", types.Dynamic{}, types.DynamicNull(), types.DynamicUnknown(),
		types.DynamicValue(str("a")), types.DynamicValue(types.StringNull()), tftypes.String, "a",
	},
	{
		"List", `["a","a"]`, "types.ListType[basetypes.StringType]", types.List{}, types.ListNull(types.StringType), types.ListUnknown(types.StringType),
		list(str("a"), str("a")), types.ListValueMust(types.StringType, nil), tftypes.List{ElementType: tftypes.String}, []tftypes.Value{rawA, rawA},
	},
	{
		"Set", `["a"]`, "types.SetType[basetypes.StringType]", types.Set{}, types.SetNull(types.StringType), types.SetUnknown(types.StringType),
		set(str("a")), types.SetValueMust(types.StringType, nil), tftypes.Set{ElementType: tftypes.String}, []tftypes.Value{rawA},
	},
	{
		"Map", `{"j":"a","k":"a"}`, "types.MapType[basetypes.StringType]", types.Map{}, types.MapNull(types.StringType), types.MapUnknown(types.StringType),
		types.MapValueMust(types.StringType, map[string]attr.Value{"k": str("a"), "j": str("a")}), types.MapValueMust(types.StringType, nil),
		tftypes.Map{ElementType: tftypes.String}, map[string]tftypes.Value{"j": rawA, "k": rawA},
	},
	{
		"Object", `{"name":"a"}`, `types.ObjectType["name":basetypes.StringType]`, types.Object{}, types.ObjectNull(nameType), types.ObjectUnknown(nameType),
		object("name", str("a")), object("name", types.StringNull()),
		tftypes.Object{AttributeTypes: map[string]tftypes.Type{"name": tftypes.String}}, map[string]tftypes.Value{"name": rawA},
	},
	{
		"Tuple", `["a"]`, "types.TupleType[basetypes.StringType]", types.Tuple{}, types.TupleNull(oneOfStr), types.TupleUnknown(oneOfStr),
		tuple(str("a")), tuple(types.StringUnknown()), tftypes.Tuple{ElementTypes: []tftypes.Type{tftypes.String}}, []tftypes.Value{rawA},
	},
}

func TestEveryKindInEveryState(t *testing.T) {
	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			typ := k.known.Type(t.Context())
			if typ.String() != k.typeText {
				t.Errorf("the type is %s, want %s", typ, k.typeText)
			}
			rawType := typ.TerraformType(t.Context())
			for text, c := range map[string]struct {
				v   attr.Value
				raw tftypes.Value
			}{
				"<null>":    {k.null, tfvalue.Null(rawType)},
				"<unknown>": {k.unknown, tfvalue.Unknown(rawType)},
				k.text:      {k.known, tftypes.NewValue(k.rawType, k.content)},
			} {
				if c.v.String() != text || c.v.IsNull() != c.raw.IsNull() || c.v.IsUnknown() == c.raw.IsKnown() {
					t.Errorf("%s shows as %s, null %t, unknown %t", text, c.v, c.v.IsNull(), c.v.IsUnknown())
				}
				if !c.v.Type(t.Context()).Equal(typ) {
					t.Errorf("%s has the type %s", text, c.v.Type(t.Context()))
				}
				if got := toRaw(t, c.v); !got.Equal(c.raw) {
					t.Errorf("%s is sent as %s", text, got)
				}
				if got := fromRaw(t, typ, c.raw); !got.Equal(c.v) {
					t.Errorf("%s is received as %s", text, got)
				}
			}
			for _, null := range []attr.Value{k.zero, typ.ValueType(t.Context()), fromRaw(t, typ, tftypes.Value{})} {
				if !null.IsNull() || null.String() != "<null>" || !toRaw(t, null).IsNull() {
					t.Errorf("%#v is not null", null)
				}
				if got, want := fmt.Sprintf("%T", null), "basetypes."+k.name+"Value"; got != want {
					t.Errorf("the Go type is %s, want %s", got, want)
				}
			}
		})
	}
}

func TestOnlyTheSameValuesAndTypesAreEqual(t *testing.T) {
	var values []attr.Value
	for i, k := range kinds {
		values = append(values, k.null, k.unknown, k.known, k.other)
		for j, o := range kinds {
			if got := k.null.Type(t.Context()).Equal(o.null.Type(t.Context())); got != (i == j) {
				t.Errorf("the types %s and %s: equal is %t", k.name, o.name, got)
			}
		}
	}
	for i, a := range values {
		for j, b := range append(values, nil) {
			if got := a.Equal(b); got != (i == j) {
				t.Errorf("%T %s and %T %s: equal is %t", a, a, b, b, got)
			}
		}
	}
}

func TestEqual(t *testing.T) {
	const composed, decomposed = "caf\u00e9", "cafe\u0301"
	a, b := str("a"), str("b")
	for name, c := range map[string]struct {
		x, y attr.Value
		want bool
	}{
		"normalised strings":       {str(composed), str(decomposed), true},
		"normalised keys":          {mapOf(composed, a), mapOf(decomposed, a), true},
		"normalised set elements":  {set(str(composed), a), set(a, str(decomposed)), true},
		"other keys":               {mapOf("j", a), mapOf("k", a), false},
		"order of a list":          {list(a, b), list(b, a), false},
		"order of a set":           {set(a, b), set(b, a), true},
		"order of an inner set":    {set(set(a, b), set(a)), set(set(a), set(b, a)), true},
		"a repeat is no stand-in":  {set(a, a), set(a, b), false},
		"null and unknown in sets": {set(types.StringNull(), a), set(types.StringUnknown(), a), false},
		"nulls of other elements":  {types.ListNull(types.StringType), types.ListNull(types.BoolType), false},
		"empties of other types":   {types.SetValueMust(types.StringType, nil), types.SetValueMust(types.BoolType, nil), false},
		"null objects of any type": {types.Object{}, types.ObjectNull(nameType), true},
		"null tuples":              {types.Tuple{}, types.TupleNull(oneOfStr), false},
		"lists that were not set":  {types.List{}, types.List{}, true},
		"kinds of null attribute":  {object("n", types.Int32Null()), object("n", types.Int64Null()), false},
		"custom and base":          {list(code{a}), list(a), false},
		"custom at depth":          {object("o", set(code{a}, code{b})), object("o", set(code{b}, code{a})), true},
	} {
		if c.x.Equal(c.y) != c.want || c.y.Equal(c.x) != c.want {
			t.Errorf("%s: %s and %s, want %t both ways", name, c.x, c.y, c.want)
		}
	}
}

func TestScalarsAreComparable(t *testing.T) {
	for _, v := range []attr.Value{str("a"), types.BoolValue(true), types.Int32Value(1), types.Int64Value(1), types.Float32Value(0.1), types.Float64Value(0.1), types.StringUnknown(), types.Number{}} {
		if got := fromRaw(t, v.Type(t.Context()), toRaw(t, v)); got != v {
			t.Errorf("%#v != %#v", got, v)
		}
	}
}

func TestAccessors(t *testing.T) {
	text, truth, i32, i64, f32, f64 := "a", true, int32(1), int64(2), float32(0.5), 1.5
	asZero := basetypes.CollectionLengthOptions{UnhandledNullAsZero: true, UnhandledUnknownAsZero: true}
	for i, c := range [][2]any{
		{types.StringPointerValue(&text).ValueStringPointer(), &text},
		{types.BoolPointerValue(&truth).ValueBoolPointer(), &truth},
		{types.Int32PointerValue(&i32).ValueInt32Pointer(), &i32},
		{types.Int64PointerValue(&i64).ValueInt64Pointer(), &i64},
		{types.Float32PointerValue(&f32).ValueFloat32Pointer(), &f32},
		{types.Float64PointerValue(&f64).ValueFloat64Pointer(), &f64},
		{types.StringPointerValue(nil).ValueStringPointer(), (*string)(nil)},
		{types.StringUnknown().ValueStringPointer(), new(string)},
		{types.BoolValue(true).ValueBool(), true},
		{types.Int32Value(3).ValueInt32(), int32(3)},
		{types.Int64Unknown().ValueInt64(), int64(0)},
		{types.Float32Value(0.1).ValueFloat32(), float32(0.1)},
		{types.Float64Value(0.1).ValueFloat64(), 0.1},
		{types.DynamicValue(str("a")).UnderlyingValue(), str("a")},
		{types.NumberValue(nil), types.NumberNull()},
		{types.NumberUnknown().ValueBigFloat(), (*big.Float)(nil)},
		{types.DynamicValue(nil), types.DynamicNull()},
		{types.DynamicValue(types.StringNull()).IsUnderlyingValueNull(), true},
		{types.DynamicValue(types.StringUnknown()).IsUnderlyingValueUnknown(), true},
		{types.DynamicUnknown().IsUnderlyingValueUnknown(), false},
		{types.ListUnknown(types.StringType).Elements(), []attr.Value{}},
		{types.Map{}.Elements(), map[string]attr.Value{}},
		{types.Object{}.Attributes(), map[string]attr.Value{}},
		{mapOf("k", str("a")).ElementType(t.Context()), types.StringType},
		{list(str("a"), str("b")).Length(basetypes.CollectionLengthOptions{}), 2},
		{types.Map{}.Length(asZero), 0},
		{types.TupleUnknown(oneOfStr).Length(asZero), 0},
	} {
		if !reflect.DeepEqual(c[0], c[1]) {
			t.Errorf("row %d: got %#v, want %#v", i, c[0], c[1])
		}
	}
}

func TestRandomValuesSurviveConversion(t *testing.T) {
	s := valuetest.New(1)
	s.Unknowns, s.Dynamics = true, true
	for range 3000 {
		rawType := s.Type(4)
		raw := s.Value(rawType)
		typ, err := basetypes.TerraformTypeToFrameworkType(rawType)
		if err != nil || !typ.TerraformType(t.Context()).Equal(rawType) {
			t.Fatalf("%s became %s, %v", rawType, typ, err)
		}
		v := fromRaw(t, typ, raw)
		if back := toRaw(t, v); !back.Equal(raw) {
			t.Fatalf("%s came back as %s", raw, back)
		}
		shuffled := reverseSets(raw)
		if !v.Equal(fromRaw(t, typ, shuffled)) || !tfvalue.Equal(raw, shuffled) || tfvalue.Hash(raw) != tfvalue.Hash(shuffled) {
			t.Fatalf("the order of sets matters in %s", raw)
		}
	}
}

func reverseSets(v tftypes.Value) tftypes.Value {
	kind := tfvalue.KindOf(v.Type())
	switch {
	case !tfvalue.Present(v) || kind < tfvalue.List:
		return v
	case kind.IsKeyed():
		fields := map[string]tftypes.Value{}
		for key, field := range tfvalue.Fields(v) {
			fields[key] = reverseSets(field)
		}
		return tftypes.NewValue(v.Type(), fields)
	}
	items := []tftypes.Value{}
	for _, item := range tfvalue.Items(v) {
		items = append(items, reverseSets(item))
	}
	if kind == tfvalue.Set {
		slices.Reverse(items)
	}
	return tftypes.NewValue(v.Type(), items)
}
