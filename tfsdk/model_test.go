package tfsdk_test

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// both checks that v reads as want, and that want is written as v.
func both[T any](v attr.Value, want T) func(*testing.T) {
	return func(t *testing.T) {
		state := holding(t, v)
		var got model[T]
		wantFault(t, state.Get(t.Context(), &got), "")
		if !reflect.DeepEqual(got.V, want) {
			t.Errorf("read %#v, want %#v", got.V, want)
		}
		state.RemoveResource(t.Context())
		wantFault(t, state.Set(t.Context(), model[T]{want}), "")
		if !tfvalue.Equal(held(state), toRaw(t, v)) {
			t.Errorf("wrote %s, want %s", held(state), v)
		}
	}
}

func TestGetAndSet(t *testing.T) {
	type (
		Port   int
		Word   string
		hidden struct{ Named }
		Flat   struct {
			hidden
			Skipped chan int `tfsdk:"-"`
		}
		ByPointer struct{ *Named }
	)
	a := "a"
	hundredBits, _ := new(big.Int).SetString("1267650600228229401496703205375", 10)
	for name, test := range map[string]func(*testing.T){
		"value type":          both(types.Int64Unknown(), types.Int64Unknown()),
		"named integer":       both(number("443"), Port(443)),
		"named keys":          both(types.MapValueMust(types.StringType, map[string]attr.Value{"k": str("a")}), map[Word]Word{"k": "a"}),
		"largest uint64":      both(number("18446744073709551615"), uint64(math.MaxUint64)),
		"100-bit integer":     both(number(hundredBits.String()), hundredBits),
		"float":               both(number("10.4"), 10.4),
		"large float":         both(number("1e30"), 1e30),
		"pointer":             both(str("a"), &a),
		"null pointer":        both(types.StringNull(), (*string)(nil)),
		"null slice":          both(types.ListNull(types.StringType), []string(nil)),
		"empty slice":         both(types.SetValueMust(types.StringType, nil), []string{}),
		"null map":            both(types.MapNull(types.StringType), map[string]string(nil)),
		"tuple":               both(types.TupleValueMust([]attr.Type{types.StringType}, []attr.Value{str("a")}), []string{"a"}),
		"structs":             both(list(named(str("a")), types.ObjectNull(namedType.AttrTypes)), []*Named{{"a"}, nil}),
		"embedded":            both(named(str("a")), Flat{hidden: hidden{Named{"a"}}}),
		"embedded by pointer": both(named(str("a")), ByPointer{&Named{"a"}}),
		"custom at depth":     both(list(list(code{str("a")})), [][]code{{{str("a")}}}),
		"dynamic":             both(types.DynamicValue(list(str("a"))), types.DynamicValue(list(str("a")))),
		"nullable":            both(types.StringNull(), &maybe{null: true}),
		"unknownable":         both(types.StringUnknown(), maybe{unknown: true}),
	} {
		t.Run(name, test)
	}
}

// refused checks that v cannot be read into a T, and that the target stays as it was.
func refused[T any](v attr.Value, want string) func(*testing.T) {
	return func(t *testing.T) {
		var got model[T]
		wantFault(t, holding(t, v).Get(t.Context(), &got), want)
		if !reflect.ValueOf(got).IsZero() {
			t.Errorf("the target became %#v", got)
		}
	}
}

func TestGetRefuses(t *testing.T) {
	type (
		Untagged struct{ Name string }
		Option   struct {
			Name string `tfsdk:"name,omitempty"`
		}
		Twice struct {
			Named
			Alias string `tfsdk:"name"`
		}
		Other struct {
			ID string `tfsdk:"id"`
		}
		Tagged struct {
			Named `tfsdk:"name"`
		}
	)
	secret, object := str("hunter2"), named(str("hunter2"))
	for name, test := range map[string]func(*testing.T){
		"unknown list": refused[[]string](types.ListUnknown(types.StringType),
			"Value Conversion Error at v: v is unknown, but model.V is of type []string, which cannot hold an unknown value. Use types.ListOf[string]."),
		"unknown set":         refused[[]types.String](types.SetUnknown(types.StringType), "Use types.SetOf[types.String]."),
		"unknown map":         refused[map[string]int](types.MapUnknown(types.Int64Type), "Use types.MapOf[int]."),
		"unknown object":      refused[*Named](types.ObjectUnknown(map[string]attr.Type{"name": types.StringType}), "Use types.ObjectOf[tfsdk_test.Named]."),
		"unknown at depth":    refused[[]Named](list(object, named(types.StringUnknown())), "v[1].name is unknown, but Named.Name is of type string"),
		"null":                refused[bool](types.BoolNull(), "Use types.Bool or a pointer"),
		"another kind":        refused[int](secret, "v is of type string, but model.V is of type int"),
		"element of a set":    refused[[]int](types.SetValueMust(types.StringType, []attr.Value{secret}), "holds elements of type int"),
		"fraction":            refused[uint64](number("1.5"), "not a whole number"),
		"fraction in big.Int": refused[*big.Int](number("1.5"), "not a whole number"),
		"negative":            refused[uint](number("-1"), "out of range"),
		"overflow":            refused[int8](number("128"), "out of range"),
		"float32 overflow":    refused[float32](number("1e39"), "out of range"),
		"float64 underflow":   refused[float64](number("1e-400"), "out of range"),
		"rounded id":          refused[float64](number("9007199254740993"), "more digits than a float keeps"),
		"other value type":    refused[types.Int32](types.Int64Value(1), "is a types.Int64 in the schema, but model.V is of type types.Int32"),
		"base for custom":     refused[types.String](code{secret}, "Use the same type in both"),
		"pointer to a value":  refused[*types.String](secret, "Use types.String."),
		"interfaces":          refused[[]attr.Value](list(secret), "Use types.String."),
		"dynamic":             refused[string](types.DynamicValue(secret), "Use types.Dynamic."),
		"array":               refused[[1]string](list(secret), "Use types.List."),
		"invalid custom":      refused[[]code](list(code{str("bad")}), "Bad Code at v[0]"),
		"no tag":              refused[Untagged](object, "Untagged.Name has no tfsdk tag"),
		"tag option":          refused[Option](object, "no options"),
		"repeated tag":        refused[Twice](object, "Named.Name and Twice.Alias both"),
		"other fields":        refused[Other](object, `no attribute for Other.ID ("id"), and there is no field for name`),
		"tagged embedding":    refused[Tagged](object, "drop the tag"),
	} {
		t.Run(name, test)
	}
	for _, target := range []any{nil, model[string]{}, (*model[string])(nil)} {
		wantFault(t, holding(t, secret).Get(t.Context(), target), "Pass a pointer")
	}
}

func TestNumbersFromState(t *testing.T) {
	var pct model[types.Number]
	wantFault(t, holding(t, number("10.4")).Get(t.Context(), &pct), "")
	if !pct.V.Equal(types.NumberValue(big.NewFloat(10.4))) {
		t.Error("10.4 from state does not equal the Go literal")
	}
	var third model[float64]
	wantFault(t, holding(t, number("33.33333333333333333333333333")).Get(t.Context(), &third), "")
	if third.V != 100.0/3 {
		t.Errorf("got %v, want the nearest float64", third.V)
	}
}

func TestGetZeroesIgnoredFields(t *testing.T) {
	got := struct {
		V       string `tfsdk:"v"`
		Ignored int    `tfsdk:"-"`
	}{Ignored: 1}
	wantFault(t, holding(t, str("a")).Get(t.Context(), &got), "")
	if got.V != "a" || got.Ignored != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestSetKeepsWhatItCan(t *testing.T) {
	type ByPointer struct{ *Named }
	const before = "<unknown>"
	floats := types.ListType{ElemType: types.Float64Type}
	for name, c := range map[string]struct {
		typ         attr.Type
		source      any
		want, fault string
	}{
		"list never set":       {stringList, types.List{}, "<null>", ""},
		"set never set":        {stringSet, types.Set{}, "<null>", ""},
		"map never set":        {stringMap, types.Map{}, "<null>", ""},
		"objects never set":    {types.ListType{ElemType: namedType}, []types.Object{{}}, "[<null>]", ""},
		"nil embedded pointer": {namedType, ByPointer{}, `{"name":<null>}`, ""},
		"another number type":  {types.Int32Type, types.Int64Value(1), "1", ""},
		"a holder's value":     {types.StringType, &maybe{}, `"given"`, ""},
		"a creator's value":    {types.BoolType, creator{true}, "true", ""},

		"NaN":              {floats, []float64{1, math.NaN()}, "[1.000000,<null>]", "v[1] is NaN"},
		"NaN in a value":   {types.Float32Type, types.Float32Value(float32(math.NaN())), "<null>", "NaN"},
		"NaN of a creator": {types.NumberType, creator{math.NaN()}, "<null>", "v is NaN"},
		"out of range":     {types.Int32Type, math.MaxInt32 + 1, "<null>", "Value Conversion Error at v: v does not fit types.Int32"},
		"repeated element": {stringSet, []string{"hunter2", "b", "hunter2"}, `["hunter2","b"]`, "Duplicate Set Element at v"},
		"invalid custom":   {types.ListType{ElemType: codeType{}}, []string{"a", "bad"}, `["a",<null>]`, "Bad Code at v[1]"},

		"another kind":       {types.BoolType, "hunter2", before, "v is of type bool, but model.V"},
		"another element":    {stringList, types.ListNull(types.BoolType), before, "Build the value with the schema's type"},
		"wrong kind not set": {stringList, types.Set{}, before, "Build the value with the schema's type"},
		"short tuple":        {types.TupleType{ElemTypes: []attr.Type{types.StringType}}, []string{}, before, "cannot be built"},
		"creator's kind":     {types.BoolType, creator{"hunter2"}, before, "cannot be made from"},
	} {
		t.Run(name, func(t *testing.T) {
			rawType := c.typ.TerraformType(t.Context())
			state := stateOf(c.typ, tfvalue.Unknown(rawType))
			wantFault(t, state.Set(t.Context(), &model[any]{c.source}), c.fault)
			got, err := c.typ.ValueFromTerraform(t.Context(), held(state))
			if err != nil || got.String() != c.want || !held(state).Type().Equal(rawType) {
				t.Errorf("got %s, %v; want %s", held(state), err, c.want)
			}
		})
	}
}

func TestWritesToAModelCannotChangeTheState(t *testing.T) {
	x, evil := big.NewFloat(1), toRaw(t, number("2"))
	items := []tftypes.Value{toRaw(t, number("1"))}
	for _, source := range []any{[]*big.Float{x}, []creator{{x}}, creator{items}} {
		state := holding(t, types.ListNull(types.NumberType))
		wantFault(t, state.Set(t.Context(), model[any]{source}), "")
		x.SetInt64(2)
		items[0] = evil

		var numbers model[[]*big.Float]
		var raws model[converter]
		wantFault(t, append(state.Get(t.Context(), &numbers), state.Get(t.Context(), &raws)...), "")
		numbers.V[0].SetInt64(2)
		raws.V.items[0] = evil

		if want := list(number("1")); !held(state).Equal(toRaw(t, want)) {
			t.Errorf("%T: got %s, want %s", source, held(state), want)
		}
		items[0] = tftypes.NewValue(tftypes.Number, 1)
		x.SetInt64(1)
	}
}

func TestMisuseIsADiagnostic(t *testing.T) {
	ctx, s := t.Context(), schema.Schema{}
	for want, diags := range map[string]diag.Diagnostics{
		"call RemoveResource":      (&tfsdk.State{Schema: s}).Set(ctx, nil),
		"Value Conversion Error":   (&tfsdk.Plan{Schema: s}).Set(ctx, nil),
		"Configuration Read Error": tfsdk.Config{}.Get(ctx, &Named{}),
		"Plan Write Error":         new(tfsdk.Plan).Set(ctx, Named{}),
		"The value is null":        tfsdk.State{Schema: s}.Get(ctx, &struct{}{}),
		"The value is nil":         tfsdk.ValueAs(ctx, nil, new(string)),
	} {
		wantFault(t, diags, want)
	}
}

func TestValueFromGivesTheTargetType(t *testing.T) {
	for _, c := range []struct {
		source any
		typ    attr.Type
		want   attr.Value
	}{
		{"a", codeType{}, code{str("a")}},
		{code{str("a")}, types.StringType, code{str("a")}},
		{(*types.String)(nil), types.StringType, types.StringNull()},
		{types.List{}, stringList, types.ListNull(types.StringType)},
		{str("a"), types.DynamicType, types.DynamicValue(str("a"))},
	} {
		var got attr.Value
		wantFault(t, tfsdk.ValueFrom(t.Context(), c.source, c.typ, &got), "")
		if !c.want.Equal(got) {
			t.Errorf("%#v as %s: got %#v", c.source, c.typ, got)
		}
	}
}

func TestValueAsAndConvertValue(t *testing.T) {
	var names []Named
	wantFault(t, tfsdk.ValueAs(t.Context(), list(named(str("a"))), &names), "")
	converted, diags := tfsdk.ConvertValue(t.Context(), code{str("b")}, basetypes.StringType{})
	wantFault(t, diags, "")
	if got := fmt.Sprintf("%v %T%[2]s", names, converted); got != `[{a}] basetypes.StringValue"b"` {
		t.Errorf("got %s", got)
	}
	_, diags = tfsdk.ConvertValue(t.Context(), str("hunter2"), types.BoolType)
	wantFault(t, diags, "Error converting value")
}
