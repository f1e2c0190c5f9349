package plancases

import (
	"fmt"

	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

func respelledBesideUnknown(format string) []Step {
	return []Step{
		{Body: fmt.Sprintf(format, `"a"`, "[1]"), Want: Create},
		{Body: fmt.Sprintf(format, `later("a")`, "[ 1 ]"), Want: NoOp},
		{Body: fmt.Sprintf(format, `later("b")`, "[ 1 ]"), Want: Update, Held: texts{`"[ 1 ]"`}},
	}
}

var unknowns = []Case{
	{
		Name: "unknown collection and element validate",
		Attributes: v(schema.ListAttribute{
			Required: true, ElementType: types.StringType, Validators: []validator.List{validator.Size(1, 2), validator.Each(validator.Length(1, 3))},
		}),
		Steps: []Step{{Body: `v = split("-", later("a-b"))`, Want: Create, Held: texts{`["a", "b"]`}}, {Body: `v = ["a", later("c")]`, Want: Update}},
	},
	{
		Name: "unknown nested collection and element", Attributes: setOf(attributes{"name": required, "a": flag, "uid": stable}),
		Steps: []Step{
			{Body: `v = [for n in split("-", later("a-b")) : { name = n }]`, Want: Create},
			{Body: `v = [{ name = "a" }, { name = later("c") }, { name = later("d") }]`, Want: Update, Planned: texts{`"a", uid = "made-1"`, `"c", uid = ?`}},
			{Body: `v = [{ name = "c" }, { name = later("a") }, { name = "a" }]`, Want: Update},
		},
	},
	{
		Name: "unknown blocks", Protocol5: true,
		Blocks: blocks{"v": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: flagged}}},
		Steps:  []Step{{Body: "dynamic \"v\" {\nfor_each = split(\"-\", later(\"a-b\"))\ncontent { name = v.value }\n}", Want: Create, Held: texts{`name = "b"`}}},
	},
	{
		Name:       "unknown is not unset",
		Attributes: v(schema.StringAttribute{Optional: true, Computed: true, Default: defaults.StaticString("default")}),
		Steps:      []Step{{Body: `v = later("a")`, Want: Create, Held: texts{`v = "a"`}}, {Want: Update, Held: texts{`v = "default"`}}},
	},
	{
		Name: "unknown beside a respelling in a set", Attributes: setOf(attributes{"name": required, "doc": document}),
		Steps: respelledBesideUnknown(`v = [{ name = %s, doc = "%s" }]`),
	},
	{
		Name: "unknown beside a respelling in a set block", Protocol5: true,
		Blocks: blocks{"v": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attributes{"name": required, "doc": document}}}},
		Steps:  respelledBesideUnknown("v {\nname = %s\ndoc = %q\n}"),
	},
	{
		Name: "unknown key beside a respelling in a list",
		Attributes: v(schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
			Key: texts{"name"}, Attributes: attributes{"name": required, "host": caseless},
		}}),
		Steps: life(`[{ name = "a", host = "h" }]`, `nothing: [{ name = later("a"), host = "H" }]`),
	},
	{
		Name: "unknown owns the prior of a sibling with a default", Attributes: setOf(attributes{"name": required, "a": flag, "uid": stable}),
		Steps: life(`[{ name = "a", a = true }]`, `update: [{ name = "a" }, { name = "a", a = later("true") }]`),
	},
	{
		Name:       "unknown turns out to be a respelling",
		Attributes: attributes{"note": optional, "v": schema.StringAttribute{Required: true, Semantic: semantic.IgnoreCase{}}},
		Steps:      []Step{{Body: `v = "a"`, Want: Create}, {Body: `v = later("A")`, Want: NoOp}, {Body: `v = later("b")`, Want: Update}},
	},
}
