package defaults_test

import (
	"context"
	"math/big"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/types"
)

func value[V attr.Value](supply func(context.Context, defaults.Request, *defaults.Response[V])) V {
	var resp defaults.Response[V]
	supply(context.Background(), defaults.Request{}, &resp)
	return resp.PlanValue
}

func TestStaticGivesItsValue(t *testing.T) {
	a := types.StringValue("a")
	list, set := types.ListValueMust(types.StringType, []attr.Value{a}), types.SetValueMust(types.StringType, []attr.Value{a})
	byName := map[string]attr.Value{"k": a}
	mapped, object := types.MapValueMust(types.StringType, byName), types.ObjectValueMust(map[string]attr.Type{"k": types.StringType}, byName)
	for _, test := range []struct{ got, want attr.Value }{
		{value(defaults.StaticString("a").DefaultString), a},
		{value(defaults.StaticBool(false).DefaultBool), types.BoolValue(false)},
		{value(defaults.StaticInt32(-3).DefaultInt32), types.Int32Value(-3)},
		{value(defaults.StaticInt64(1 << 60).DefaultInt64), types.Int64Value(1 << 60)},
		{value(defaults.StaticFloat32(0.1).DefaultFloat32), types.Float32Value(0.1)},
		{value(defaults.StaticFloat64(0.1).DefaultFloat64), types.Float64Value(0.1)},
		{value(defaults.StaticBigFloat(big.NewFloat(0.1)).DefaultNumber), types.NumberValue(big.NewFloat(0.1))},
		{value(defaults.StaticBigFloat(nil).DefaultNumber), types.NumberNull()},
		{value(defaults.StaticList(list).DefaultList), list},
		{value(defaults.StaticSet(set).DefaultSet), set},
		{value(defaults.StaticMap(mapped).DefaultMap), mapped},
		{value(defaults.StaticObject(object).DefaultObject), object},
		{value(defaults.StaticDynamic(types.DynamicValue(a)).DefaultDynamic), types.DynamicValue(a)},
	} {
		if !test.got.Equal(test.want) {
			t.Errorf("got %s, want the %T %[2]s", test.got, test.want)
		}
	}
}

func TestStaticBigFloatOutlivesWrites(t *testing.T) {
	given := big.NewFloat(1)
	d := defaults.StaticBigFloat(given)
	given.SetInt64(2)
	value(d.DefaultNumber).ValueBigFloat().SetInt64(3)
	if got := value(d.DefaultNumber); got.String() != "1" {
		t.Errorf("the default became %s", got)
	}
}

func TestStaticFitsOneKind(t *testing.T) {
	if _, ok := defaults.StaticInt32(1).(defaults.Int64); ok {
		t.Error("an Int32 default serves as an Int64 one")
	}
}

func TestStaticDescribesItsValue(t *testing.T) {
	for want, d := range map[string]defaults.Describer{
		`Defaults to "a".`:       defaults.StaticString("a"),
		"Defaults to 0.0000001.": defaults.StaticFloat64(1e-7),
		"Defaults to 0.1.":       defaults.StaticFloat32(0.1),
	} {
		if got := d.Description(t.Context()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
