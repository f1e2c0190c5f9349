package plancases

import (
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
)

var (
	identified = attributes{"name": required, "uid": stable}
	flagged    = attributes{"name": required, "a": flag, "b": flag}
)

var pairing = []Case{
	{
		Name: "defaults in a set", Attributes: setOf(flagged),
		Steps: []Step{
			{Body: `v = [{ name = "x", a = true }]`, Want: Create, Held: texts{"a = true, b = false"}},
			{Body: `v = [{ name = "x", a = true, b = false }]`, Want: NoOp},
			{Body: `v = [{ name = "x" }]`, Want: Update, Held: texts{"a = false, b = false"}},
		},
	},
	{
		Name: "defaults in a set block", Protocol5: true,
		Blocks: blocks{"v": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: flagged}}},
		Steps: []Step{
			{Body: "v {\nname = 1\na = true\n}\nv { name = 1 }", Want: Create, Held: texts{"a = true, b = false", "a = false, b = false"}},
			{Body: "v {\nname = 1\nb = true\n}\nv { name = 1 }", Want: Update, Held: texts{"a = false, b = true", "a = false, b = false"}},
			{Want: Update},
		},
	},
	{
		Name: "new set element has no prior", Attributes: setOf(identified),
		Steps: []Step{
			{Body: `v = [{ name = "a" }, { name = "b" }, { name = "c" }]`, Want: Create},
			{Body: `v = [{ name = "b" }, { name = "c" }, { name = "d" }]`, Want: Update, Planned: texts{`"b", uid = "made-1"`, `"c", uid = "made-1"`, `"d", uid = ?`}},
		},
	},
	{
		Name:       "list pairs by key",
		Attributes: v(schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Key: texts{"name"}, Attributes: identified}}),
		Steps: []Step{
			{Body: `v = [{ name = "a" }]`, Want: Create},
			{Body: `v = [{ name = "a" }, { name = "b" }]`, Want: Update, Planned: texts{`"b", uid = ?`}},
			{Body: `v = [{ name = "b" }, { name = "a" }]`, Want: Update, Planned: texts{`[{name = "b", uid = "made-2"}, {name = "a", uid = "made-1"}]`}},
			{Body: `v = [{ name = "a" }]`, Want: Update, Planned: texts{`[{name = "a", uid = "made-1"}]`}},
		},
	},
	{
		Name: "set pairs by key",
		Attributes: v(schema.SetNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
			Key: texts{"name"}, Attributes: attributes{"name": required, "note": optional, "uid": stable},
		}}),
		Steps: []Step{
			{Body: `v = [{ name = "a", note = 1 }]`, Want: Create},
			{Body: `v = [{ name = "a", note = later("2") }, { name = "b", note = 1 }]`, Want: Update, Planned: texts{`note = "2", uid = "made-1"`, `note = "1", uid = ?`}},
		},
	},
	{
		Name: "new map element has no prior", Attributes: v(schema.MapNestedAttribute{Required: true, NestedObject: object(identified)}),
		Steps: []Step{
			{Body: `v = { a = { name = "a" } }`, Want: Create},
			{Body: `v = { a = { name = "a" }, b = { name = "b" } }`, Want: Update, Planned: texts{`"a", uid = "made-1"`, `"b", uid = ?`}},
		},
	},
	{
		Name: "computed beside a default in a set", Attributes: setOf(attributes{"name": required, "a": flag, "uid": computed}),
		Steps: []Step{
			{Body: `v = [{ name = "x" }]`, Want: Create, Planned: texts{`a = false, name = "x", uid = ?`}},
			{Body: `v = [{ name = "x" }, { name = "y" }]`, Want: Update, Planned: texts{`"x", uid = "made-1"`, `"y", uid = ?`}},
		},
	},
	{
		Name:       "respelled set element",
		Attributes: setOf(attributes{"name": schema.StringAttribute{Required: true, Semantic: semantic.IgnoreCase{}, PlanModifiers: replace}, "uid": stable}),
		Steps: []Step{
			{Body: `v = [{ name = "a" }, { name = "b" }]`, Want: Create},
			{Body: `v = [{ name = "B" }, { name = "A" }]`, Want: NoOp},
			{Body: `v = [{ name = "B" }, { name = "c" }]`, Want: Replace},
		},
	},
	{
		Name: "sets within sets", Attributes: setOf(attributes{"name": required, "uid": stable, "in": setOf(flagged)["v"]}),
		Steps: []Step{
			{Body: `v = [{ name = "a", in = [{ name = "x" }, { name = "y", a = true }] }]`, Want: Create},
			{Body: `v = [{ name = "a", in = [{ name = "x", b = false }, { name = "y", a = true }] }]`, Want: NoOp},
			{Body: `v = [{ name = "a", in = [{ name = "x", a = true }, { name = "y" }] }]`, Want: Update},
		},
	},
}
