package plancases

import (
	"math"
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/types"
)

// Floats is the API that keeps each number as a float64.
var Floats = Each("", func(v tftypes.Value) tftypes.Value {
	if !tfvalue.Present(v) || !v.Type().Is(tftypes.Number) {
		return v
	}
	f, _ := tfvalue.Float(v).Float64()
	return tftypes.NewValue(v.Type(), big.NewFloat(f))
})

type threshold struct {
	Pct types.Number `tfsdk:"pct"`
}

var (
	thresholdAPI = Through(func(t threshold) threshold {
		f, _ := t.Pct.ValueBigFloat().Float64()
		return threshold{types.NumberValue(big.NewFloat(f))}
	})
	thresholdSteps = []Step{
		{Body: `v = { pct = 10.4 }`, Want: Create, Held: texts{"pct = 10.4}"}},
		{Body: `v = { pct = 10.4 }`, Drift: sets(threshold{types.NumberValue(big.NewFloat(math.Nextafter(10.4, 11)))}), Want: Update},
		{Body: `v = { pct = 10.400000000000000001 }`, Want: Update, Held: texts{"pct = 10.400000000000000001}"}},
	}
	defaultSteps = []Step{
		{Want: Create, Held: texts{"v = 0.1}"}},
		{Body: `v = 0.1`, Want: NoOp},
		{Body: `v = 0.2`, Want: Update},
		{Want: Update, Held: texts{"v = 0.1}"}},
	}
)

func same[T any](v T) T { return v }

var numbers = []Case{
	{
		Name:       "nested number from a float",
		Attributes: v(schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: attributes{"pct": schema.NumberAttribute{Required: true}}}),
		API:        thresholdAPI, Steps: thresholdSteps,
	},
	{
		Name: "object number from a float", Protocol5: true,
		Attributes: v(schema.ObjectAttribute{Optional: true, Computed: true, AttributeTypes: map[string]attr.Type{"pct": types.NumberType}}),
		API:        thresholdAPI, Steps: thresholdSteps,
	},
	{
		Name:       "number default",
		Attributes: v(schema.NumberAttribute{Optional: true, Computed: true, Default: defaults.StaticBigFloat(big.NewFloat(0.1))}),
		API:        Floats, Steps: defaultSteps,
	},
	{
		Name:       "float64 default",
		Attributes: v(schema.Float64Attribute{Optional: true, Computed: true, Default: defaults.StaticFloat64(0.1)}),
		API:        Through(same[float64]), Steps: defaultSteps,
	},
	{
		Name:       "float32 default",
		Attributes: v(schema.Float32Attribute{Optional: true, Computed: true, Default: defaults.StaticFloat32(0.1)}),
		API:        Through(same[float32]),
		Steps:      []Step{{Want: Create}, {Body: `v = 0.1`, Want: NoOp}, {Body: `v = 0.2`, Want: Update, Held: texts{"v = 0.2}"}}, {Want: Update}},
	},
	{
		Name: "long float keeps its digits", Attributes: v(schema.Float64Attribute{Required: true}), API: Through(same[float64]),
		Steps: []Step{
			{Body: `v = 340282346638528859811704183484516925440`, Want: Create, Held: texts{"340282346638528859811704183484516925440"}},
			{Body: `v = 340282346638528959811704183484516925440`, Want: Update},
		},
	},
	{
		Name: "fraction read into a float", Attributes: v(schema.Float64Attribute{Required: true}), API: Through(same[float64]),
		Steps: []Step{
			{Body: `v = 100/3`, Want: Create, Held: texts{"33.33333333333333333333333333"}},
			{Body: `v = 100/3`, Drift: sets(33.33), Want: Update},
		},
	},
	{
		Name: "large whole number may be an id", Attributes: v(schema.NumberAttribute{Required: true}),
		Steps: []Step{{Body: `v = 9007199254740993`, Want: Create}, {Body: `v = 9007199254740993`, Drift: Floats, Want: Update}},
	},
	{
		Name: "rounded number replaces nothing", API: Floats,
		Attributes: attributes{"note": optional, "v": schema.NumberAttribute{Required: true, PlanModifiers: []planmodifier.Number{planmodifier.RequiresReplace()}}},
		Steps:      []Step{{Body: `v = 1/3`, Want: Create}, {Body: "v = 1/3\nnote = 1", Want: Update}, {Body: `v = 0.3333333333333333`, Want: Replace}},
	},
	{
		Name: "set of numbers", Attributes: v(schema.SetAttribute{Required: true, ElementType: types.NumberType}), API: both(Floats, reverse),
		Steps: []Step{{Body: `v = [1.0078873245, 10.4, 1/3]`, Want: Create}, {Body: `v = [1.0078873246, 10.4, 1/3]`, Want: Update}},
	},
}
