package basetypes_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/attr/xattr"
	"github.com/isoform-tf/isoform/internal/testonly/valuetest"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/types"
)

func number(literal string) types.Number { return types.NumberValue(valuetest.Parse(literal)) }

func TestValueFromTerraformRefuses(t *testing.T) {
	for name, c := range map[string]struct {
		typ attr.Type
		v   attr.Value
	}{
		"a bool as a string":      {types.StringType, types.BoolValue(true)},
		"a string as a bool":      {types.BoolType, str("true")},
		"a string as a number":    {types.NumberType, str("1")},
		"a fraction as an int":    {types.Int64Type, number("1.5")},
		"2^31 as an int32":        {types.Int32Type, number("2147483648")},
		"2^63 as an int64":        {types.Int64Type, number("9223372036854775808")},
		"overflow of a float32":   {types.Float32Type, number("1e39")},
		"underflow of a float32":  {types.Float32Type, number("1e-50")},
		"overflow of a float64":   {types.Float64Type, number("1e309")},
		"underflow of a float64":  {types.Float64Type, number("1e-400")},
		"infinity as a float64":   {types.Float64Type, types.Float64Value(math.Inf(1))},
		"a set as a list":         {stringList, set(str("a"))},
		"a null of other element": {stringList, types.ListNull(types.BoolType)},
		"an object as a map":      {stringMap, object("name", str("a"))},
		"another attribute":       {types.ObjectType{AttrTypes: nameType}, object("id", str("a"))},
		"a longer tuple":          {types.TupleType{}, tuple(str("a"))},
		"a fraction at depth":     {types.MapType{ElemType: types.SetType{ElemType: types.Int32Type}}, mapOf("k", set(number("0.5")))},
	} {
		if v, err := c.typ.ValueFromTerraform(t.Context(), toRaw(t, c.v)); err == nil || v != nil {
			t.Errorf("%s: got %v, %v", name, v, err)
		}
	}
}

func TestACollectionTypeNeedsItsElementType(t *testing.T) {
	a := str("a")
	for _, c := range []struct {
		bare        attr.TypeWithElementType
		null, known attr.Value
	}{
		{types.ListType{}, types.ListNull(types.StringType), list(a)},
		{types.SetType{}, types.SetNull(types.StringType), set(a)},
		{types.MapType{}, types.MapNull(types.StringType), mapOf("k", a)},
	} {
		for _, v := range []attr.Value{c.null, c.known} {
			for _, within := range []struct {
				typ attr.Type
				v   attr.Value
			}{
				{c.bare, v},
				{c.bare.WithElementType(c.bare.ElementType()), v},
				{types.ListType{ElemType: c.bare}, list(v)},
				{types.TupleType{ElemTypes: []attr.Type{c.bare}}, tuple(v)},
				{types.ObjectType{AttrTypes: map[string]attr.Type{"k": c.bare}}, object("k", v)},
			} {
				if same := within.typ; within.typ.Equal(same) {
					t.Errorf("%s equals itself", within.typ)
				}
				if got, err := within.typ.ValueFromTerraform(t.Context(), toRaw(t, within.v)); got != nil || !strings.Contains(fmt.Sprint(err), "ElemType") {
					t.Errorf("%s makes %v of %s, with the error %v", within.typ, got, within.v, err)
				}
			}
		}
		// The zero value has no element type either, and stays a null.
		if got, err := c.bare.ValueFromTerraform(t.Context(), toRaw(t, c.bare.ValueType(t.Context()))); err != nil || !got.IsNull() {
			t.Errorf("%s makes %v of its zero value, with the error %v", c.bare, got, err)
		}
	}
	if _, diags := types.ListValueFrom(t.Context(), nil, []string{"a"}); !strings.Contains(fmt.Sprint(diags.Errors()), "ElemType") {
		t.Errorf("a list without an element type is built: %v", diags)
	}
}

func TestValidate(t *testing.T) {
	unknown := types.StringUnknown()
	for name, c := range map[string]struct {
		typ  xattr.TypeWithValidate
		v    attr.Value
		want []string
	}{
		"an integer":           {types.Int64Type, number("3"), nil},
		"an unknown integer":   {types.Int64Type, types.NumberUnknown(), nil},
		"a fraction":           {types.Int64Type, number("3.5"), []string{"Int64 Type Validation Error at p"}},
		"a null string":        {types.Int64Type, types.StringNull(), []string{"Int64 Type Validation Error at p"}},
		"a long float":         {types.Float64Type, number("0.12345678901234567890123"), nil},
		"a huge float":         {types.Float64Type, number("1e400"), []string{"Float64 Type Validation Error at p"}},
		"a list's element":     {types.ListType{ElemType: types.Int64Type}, list(number("1"), number("0.5")), []string{"Int64 Type Validation Error at p[1]"}},
		"a map's element":      {types.MapType{ElemType: types.Int64Type}, mapOf("k", number("0.5")), []string{`Int64 Type Validation Error at p["k"]`}},
		"an unknown list":      {stringList, types.ListUnknown(types.StringType), nil},
		"another kind":         {stringMap, str("a"), []string{"Map Type Validation Error at p"}},
		"a repeat":             {stringSet, set(str("a"), str("b"), str("a")), []string{"Duplicate Set Element at p"}},
		"repeated unknowns":    {stringSet, set(unknown, unknown), nil},
		"a repeat in an inner": {types.ListType{ElemType: stringSet}, list(set(str("a"), str("a"))), []string{"Duplicate Set Element at p[0]"}},
	} {
		t.Run(name, func(t *testing.T) {
			wantTitles(t, c.typ.Validate(t.Context(), toRaw(t, c.v), path.Root("p")), c.want...)
		})
	}
}

func TestPathSteps(t *testing.T) {
	steps := []tftypes.AttributePathStep{
		tftypes.AttributeName("name"), tftypes.ElementKeyInt(0), tftypes.ElementKeyString("name"), tftypes.ElementKeyValue(rawA), tftypes.AttributeName("other"),
	}
	for _, c := range []struct {
		typ  attr.Type
		fits int
	}{
		{types.ObjectType{AttrTypes: nameType}, 0}, {stringList, 1}, {types.TupleType{ElemTypes: oneOfStr}, 1}, {stringMap, 2}, {stringSet, 3},
		{types.TupleType{}, -1}, {types.StringType, -1}, {types.DynamicType, -1},
	} {
		for i, step := range steps {
			child, err := c.typ.ApplyTerraform5AttributePathStep(step)
			if i == c.fits && child != types.StringType || i != c.fits && !errors.Is(err, tftypes.ErrInvalidStep) {
				t.Errorf("%s at %#v: got %v, %v", c.typ, step, child, err)
			}
		}
	}
}
