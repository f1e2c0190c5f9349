package plancases

import (
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/semantic"
)

var (
	zone        = schema.StringAttribute{Optional: true, PlanModifiers: replace}
	caseless    = schema.StringAttribute{Required: true, Semantic: semantic.IgnoreCase{}}
	replaceList = []planmodifier.List{planmodifier.RequiresReplace()}

	keyedZones = v(schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
		Key: texts{"name"}, Attributes: attributes{"name": required, "zone": zone},
	}})
	disk = object(attributes{
		"name": schema.StringAttribute{Required: true, Semantic: semantic.IgnoreCase{}, PlanModifiers: replace},
		"note": optional, "zone": zone, "uid": stable,
	})
	diskSteps = []Step{
		{Body: `v = [{ name = "a", zone = 1 }, { name = "b", note = 1 }]`, Want: Create},
		{Body: `v = [{ name = "B", note = 2 }, { name = "a", zone = 1 }]`, Want: Update, Planned: texts{`note = "2", uid = "made-1"`}},
		{Body: `v = [{ name = "B", note = 2 }, { name = "a" }]`, Want: Replace},
		{Body: `v = [{ name = "c", note = 2 }, { name = "a" }]`, Want: Replace},
	}
)

var replacing = []Case{
	{Name: "edited set element replaces by what changed", Attributes: v(schema.SetNestedAttribute{Required: true, NestedObject: disk}), Steps: diskSteps},
	{
		Name:       "edited unordered element replaces by what changed",
		Attributes: v(schema.ListNestedAttribute{Required: true, Unordered: true, NestedObject: disk}), Steps: diskSteps,
	},
	{
		Name: "new keyed element replaces at any index", Attributes: keyedZones,
		Steps: []Step{
			{Body: `v = [{ name = "a", zone = 1 }]`, Want: Create},
			{Body: `v = [{ name = "b", zone = 1 }, { name = "a", zone = 1 }]`, Want: Replace},
			{Body: `v = [{ name = "c" }, { name = "a", zone = 1 }]`, Want: Update},
		},
	},
	{
		Name: "unknown key replaces", Attributes: keyedZones,
		Steps: []Step{
			{Body: `v = [{ name = "a", zone = 1 }, { name = "b", zone = 2 }]`, Want: Create},
			{Body: `v = [{ name = later("b"), zone = 1 }]`, Want: Replace},
		},
	},
	{
		Name: "key that the api fills in",
		Attributes: v(schema.SetNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
			Key: texts{"name", "kind"}, Attributes: attributes{"name": required, "kind": either, "note": optional, "zone": zone, "uid": stable},
		}}),
		Steps: []Step{
			{Body: `v = [{ name = "a", note = 1, zone = 1 }]`, Want: Create},
			{Body: `v = [{ name = "a", note = 2, zone = 1 }]`, Want: Update, Planned: texts{`uid = "made-1"`}},
			{Body: `v = [{ name = "a", note = 2, zone = 1, kind = "other" }]`, Want: Replace},
		},
	},
	{
		Name: "moved and respelled element replaces nothing",
		Attributes: v(schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
			Key: texts{"name"}, Attributes: attributes{"name": caseless, "note": optional}, PlanModifiers: []planmodifier.Object{planmodifier.RequiresReplace()},
		}}),
		Steps: []Step{
			{Body: `v = [{ name = "a" }, { name = "b" }]`, Want: Create},
			{Body: `v = [{ name = "B" }, { name = "A" }]`, Want: Update},
			{Body: `v = [{ name = "a", note = 1 }, { name = "b" }]`, Want: Replace},
		},
	},
	{
		Name: "reordered blocks replace nothing", Protocol5: true,
		Blocks: blocks{"v": schema.ListNestedBlock{
			Unordered: true, PlanModifiers: replaceList, NestedObject: schema.NestedBlockObject{Attributes: attributes{"note": optional}},
		}},
		Steps: []Step{{Body: "v {}\nv { note = 1 }", Want: Create}, {Body: "v { note = 1 }\nv {}", Want: Update}, {Body: "v { note = 2 }\nv {}", Want: Replace}},
	},
	{
		Name:       "empty for null replaces nothing",
		Attributes: v(schema.ListNestedAttribute{Optional: true, NullIsEmpty: true, PlanModifiers: replaceList, NestedObject: object(identified)}),
		Steps:      []Step{{Want: Create}, {Body: `v = []`, Want: Update}, {Want: Update}, {Body: `v = [{ name = "a" }]`, Want: Replace}},
	},
	{
		Name: "null of another type replaces nothing", Protocol5: true,
		Attributes: v(schema.DynamicAttribute{Optional: true, PlanModifiers: []planmodifier.Dynamic{planmodifier.RequiresReplace()}}),
		Steps: []Step{
			{Want: Create},
			{Body: `v = true ? null : "a"`, Want: Update, Planned: texts{"etag = ?"}},
			{Want: Update},
			{Body: `v = "a"`, Want: Replace},
		},
	},
}
