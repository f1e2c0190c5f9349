package plancases

import (
	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/types"
)

func bagOf(a attributes) attributes {
	return attributes{"note": optional, "v": schema.ListNestedAttribute{Required: true, Unordered: true, NestedObject: object(a)}}
}

var nested = []Case{
	{
		Name: "default of a parent reaches its children",
		Attributes: attributes{"note": optional, "v": schema.SingleNestedAttribute{
			Optional: true, Computed: true, Attributes: attributes{"kind": either, "uid": computed},
			Default: defaults.StaticObject(types.ObjectValueMust(
				map[string]attr.Type{"kind": types.StringType, "uid": types.StringType},
				map[string]attr.Value{"kind": types.StringValue("plain"), "uid": types.StringNull()})),
		}},
		Steps: []Step{
			{Want: Create, Planned: texts{`{kind = "plain", uid = ?}`}},
			{Body: `v = { kind = "plain" }`, Want: NoOp},
			{Body: `v = { kind = "other" }`, Want: Update},
			{Want: Update, Planned: texts{`{kind = "plain", uid = ?}`}},
		},
	},
	{
		Name: "default of a parent leaves a child to the api",
		Attributes: attributes{"note": optional, "v": schema.SingleNestedAttribute{
			Optional: true, Computed: true, Attributes: attributes{"kind": either},
			Default: defaults.StaticObject(types.ObjectValueMust(map[string]attr.Type{"kind": types.StringType}, map[string]attr.Value{"kind": types.StringNull()})),
		}},
		Steps: []Step{{Want: Create}, {Body: "note = 1", Want: Update, Planned: texts{`{kind = ?}`}}, {Body: "note = 1\nv = { kind = 1 }", Want: Update}},
	},
	{
		Name: "reordered list in an update", Attributes: bagOf(attributes{"name": required, "kind": either, "at": computed, "uid": stable}),
		Steps: []Step{
			{Body: `v = [{ name = "a", kind = "x" }, { name = "b" }]`, Want: Create},
			{Body: `v = [{ name = "b" }, { name = "a", kind = "x" }]`, Want: NoOp},
			{
				Body: "note = 1\n" + `v = [{ name = "b" }, { name = "a", kind = "x" }]`, Want: Update,
				Planned: texts{`[{at = ?, kind = "x", name = "a", uid = "made-1"}, {at = ?, kind = "made-1", name = "b", uid = "made-1"}]`},
			},
		},
	},
	{
		Name: "reordered list that is valid only as a whole", Attributes: bagOf(attributes{"note": optional, "at": computed}),
		Steps: []Step{
			{Body: `v = [{ note = 1 }, {}]`, Want: Create},
			{Body: `v = [{}, { note = 1 }]`, Want: NoOp},
			{Body: "note = 1\n" + `v = [{}, { note = 1 }]`, Want: Update, Planned: texts{`[{at = "made-1", note = "1"}, `}},
		},
	},
	{
		Name:       "write only values keep their index",
		Attributes: bagOf(attributes{"name": required, "secret": schema.StringAttribute{Optional: true, WriteOnly: true}}),
		Steps: []Step{
			{Body: `v = [{ name = "a" }, { name = "b" }]`, Want: Create},
			{Body: `v = [{ name = "b" }, { name = "a" }]`, Want: NoOp},
			{Body: "note = 1\n" + `v = [{ name = "b", secret = "of b" }, { name = "a" }]`, Want: Update, Planned: texts{`[{name = "b"`}},
		},
	},
}
