package plancases

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/types"
)

const documents = `v = [{ name = "a", doc = "[1, 2]" }, { name = "b", doc = "[ 1,2 ]" }]`

var (
	documentSteps = []Step{
		{Body: documents, Want: Create, Held: texts{`doc = "[1, 2]", name = "a"`, `doc = "[ 1,2 ]", name = "b"`}},
		{Body: documents, Drift: Each("doc", func(tftypes.Value) tftypes.Value { return text("[2,1]") }), Want: Update},
	}
	emptiable = v(schema.ListAttribute{Optional: true, ElementType: types.StringType, NullIsEmpty: true})
)

// whenEmpty is the API that has one way to spell an empty list.
func whenEmpty(spelling []string) API {
	return Through(func(items []string) []string {
		if len(items) == 0 {
			return spelling
		}
		return items
	})
}

// collections is the API that turns tuples and objects of strings into lists and maps.
var collections = Through(func(d types.Dynamic) types.Dynamic {
	switch v := d.UnderlyingValue().(type) {
	case types.Tuple:
		return types.DynamicValue(types.ListValueMust(types.StringType, v.Elements()))
	case types.Object:
		return types.DynamicValue(types.MapValueMust(types.StringType, v.Attributes()))
	}
	return d
})

var returned = []Case{
	{Name: "set elements keep their spellings", Attributes: setOf(attributes{"name": required, "doc": document}), API: compact, Steps: documentSteps},
	{Name: "reordered set elements keep their spellings", Attributes: setOf(attributes{"name": required, "doc": document}), API: both(compact, reverse), Steps: documentSteps},
	{
		Name: "null for empty", Attributes: emptiable, API: whenEmpty(nil),
		Steps: []Step{{Body: `v = []`, Want: Create, Held: texts{"v = []"}}, {Body: `v = []`, Drift: sets(texts{"x"}), Want: Update}, {Body: `v = ["a"]`, Want: Update}},
	},
	{
		Name: "empty for null", Attributes: emptiable, API: whenEmpty(texts{}),
		Steps: []Step{{Want: Create, Held: texts{"v = null"}}, {Drift: sets(texts{""}), Want: Update}, {Body: `v = []`, Want: Update}},
	},
	{
		Name: "unordered list", Attributes: v(schema.ListAttribute{Required: true, ElementType: types.StringType, Unordered: true}),
		API: Through(func(items []string) []string { return slices.Sorted(slices.Values(items)) }),
		Steps: []Step{
			{Body: `v = ["b", "a", "a"]`, Want: Create, Held: texts{`["b", "a", "a"]`}},
			{Body: `v = ["a", "b", "a"]`, Want: NoOp},
			{Body: `v = ["b", "a", "a"]`, Drift: sets(texts{"a", "b"}), Want: Update},
			{Body: `v = ["b", "b", "a"]`, Want: Update},
		},
	},
	{
		Name: "dynamic keeps its form", Attributes: v(schema.DynamicAttribute{Required: true}), API: collections,
		Steps: []Step{
			{Body: `v = ["a"]`, Want: Create},
			{Body: `v = ["a"]`, Drift: sets(types.DynamicValue(types.ListValueMust(types.StringType, []attr.Value{types.StringValue("b")}))), Want: Update},
			{Body: `v = { a = "x" }`, Want: Update},
			{Body: `v = { a = "y" }`, Want: Update},
		},
	},
	{
		Name: "decomposed accent", Attributes: setOf(attributes{"name": required, "doc": document}),
		API: both(compact, Each("name", func(v tftypes.Value) tftypes.Value {
			if tfvalue.Text(v) == "\u00e9" {
				return text("e\u0301")
			}
			return v
		})),
		Steps: []Step{{Body: `v = [{ name = "\u00e9", doc = "[ 1 ]" }]`, Want: Create}, {Body: `v = [{ name = "e", doc = "[ 1 ]" }]`, Want: Update}},
	},
}
