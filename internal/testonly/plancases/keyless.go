package plancases

import (
	"slices"
	"strings"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/types"
)

var (
	fixed = schema.StringAttribute{Required: true, PlanModifiers: replace}
	// placed is chosen by the API unless it is configured, and can never change.
	placed = schema.StringAttribute{
		Optional: true, Computed: true, PlanModifiers: []planmodifier.String{planmodifier.UseStateForUnknown(), planmodifier.RequiresReplace()},
	}
	kept        = schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: stable.PlanModifiers}
	sizeAndKind = attributes{"size": optional, "kind": zone}
	namedPlace  = attributes{"name": required, "size": optional, "zone": placed}
	notedKeys   = attributes{"items": schema.ListNestedAttribute{
		Optional: true, Computed: true, NestedObject: object(attributes{"note": optional, "key": zone}),
	}}
)

// zonesInOrder is [{name = "a", zone = "1"}, {name = "b", zone = "2"}].
var zonesInOrder = func() types.List {
	t := types.ObjectType{AttrTypes: map[string]attr.Type{"name": types.StringType, "zone": types.StringType}}
	element := func(name, zone string) attr.Value {
		return types.ObjectValueMust(t.AttrTypes, map[string]attr.Value{"name": types.StringValue(name), "zone": types.StringValue(zone)})
	}
	return types.ListValueMust(t, []attr.Value{element("a", "1"), element("b", "2")})
}()

type taggedName struct {
	Name string            `tfsdk:"name"`
	Tags map[string]string `tfsdk:"tags"`
}

// shoutsInReverse is the API that returns names in upper case, and the element with most tags first.
var shoutsInReverse = Through(func(all []taggedName) []taggedName {
	for i := range all {
		all[i].Name = strings.ToUpper(all[i].Name)
	}
	slices.SortFunc(all, func(a, b taggedName) int { return len(b.Tags) - len(a.Tags) })
	return all
})

// life returns the steps that create v as the first text, and then apply each further
// one. Such a text starts with what the apply must do, and a colon.
func life(first string, edits ...string) []Step {
	steps := []Step{{Body: "v = " + first, Want: Create}}
	for _, edit := range edits {
		want, value, _ := strings.Cut(edit, ": ")
		steps = append(steps, Step{Body: "v = " + value, Want: map[string]string{"nothing": NoOp, "update": Update, "replace": Replace}[want]})
	}
	return steps
}

// lastPlans returns the steps, of which the last must also plan the texts.
func lastPlans(steps []Step, planned ...string) []Step {
	steps[len(steps)-1].Planned = planned
	return steps
}

// keyless holds the edits of elements that declare no key, in a set and in an Unordered list.
var keyless = func() (cases []Case) {
	for _, c := range []Case{
		{
			Name: "only element", Attributes: sizeAndKind,
			Steps: life(`[{ size = 1, kind = "ssd" }]`, `update: [{ size = 2, kind = "ssd" }]`, `replace: [{ size = 2 }]`, `replace: [{ size = 2, kind = "hdd" }]`),
		},
		{
			Name: "one of several elements", Attributes: sizeAndKind,
			Steps: life(`[{ size = 1, kind = "ssd" }, { size = 1, kind = "hdd" }, {}]`,
				`update: [{ size = 3, kind = "ssd" }, { size = 2, kind = "hdd" }, {}]`,
				`replace: [{ size = 3 }, { size = 2, kind = "hdd" }, {}]`,
				`update: [{ size = 4 }, { size = 5, kind = "hdd" }, { size = 6 }, {}]`,
				`replace: [{ size = 4 }, { size = 5, kind = "hdd" }, { size = 7, kind = "hdd" }]`),
		},
		{
			Name: "edited required string", Attributes: attributes{"tier": required, "engine": fixed},
			Steps: life(`[{ tier = "a", engine = "pg" }]`,
				`update: [{ tier = "b", engine = "pg" }]`, `nothing: [{ tier = later("b"), engine = "pg" }]`,
				`update: [{ tier = later("c"), engine = "pg" }]`, `replace: [{ tier = "c", engine = "my" }]`),
		},
		{
			Name: "zone that the api chose", Attributes: namedPlace,
			Steps: lastPlans(life(`[{ name = "a", size = 1 }, { name = "b" }]`, `update: [{ name = "a", size = 2 }, { name = "b" }]`), `size = "2", zone = "made-1"`),
		},
		{
			Name: "zone beside a rename", Attributes: namedPlace,
			Steps: life(`[{ name = "a" }, { name = "b" }]`, `update: [{ name = "c" }, { name = "b" }]`, `replace: [{ name = "c", zone = "x" }, { name = "b" }]`),
		},
		{
			Name: "named element keeps its id", Attributes: attributes{"name": required, "port": optional, "uid": stable},
			Steps: lastPlans(life(`[{ name = "a", port = 1 }, { name = "b", port = 1 }]`, `update: [{ name = "a", port = 2 }, { name = "c", port = 1 }]`),
				`"a", port = "2", uid = "made-1"`, `"c", port = "1", uid = ?`),
		},
		{
			Name: "renamed only element gets no id", Attributes: identified,
			Steps: lastPlans(life(`[{ name = "a" }]`, `update: [{ name = "b" }]`), `uid = ?`),
		},
		{
			Name: "elements of one name", Attributes: attributes{"kind": fixed, "size": optional, "uid": stable},
			Steps: lastPlans(life(`[{ kind = "ssd", size = 1 }, { kind = "ssd", size = 2 }]`, `update: [{ kind = "ssd", size = 1 }, { kind = "ssd", size = 3 }]`),
				`"1", uid = "made-1"`, `"3", uid = ?`),
		},
		{
			Name: "removal beside an unknown", Attributes: attributes{"name": required, "key": zone},
			Steps: life(`[{ name = "a", key = 1 }]`, `replace: [{ name = later("a") }]`),
		},
		{
			Name: "element that is unknown as a whole", Attributes: sizeAndKind,
			Steps: life(`[{ kind = "ssd" }]`, `replace: [[{ kind = "hdd" }][length(later("x")) - 1]]`),
		},
		{
			Name: "unknown may share a name", Attributes: attributes{"name": required, "port": optional, "uid": stable},
			Steps: life(`[{ name = "a", port = 1 }]`, `update: [{ name = "a", port = 2 }, { name = later("a"), port = 1 }]`),
		},
		{
			Name: "unknown may own the prior of a sibling", Attributes: attributes{"kind": either, "uid": stable},
			Steps: life(`[{ kind = "a" }]`, `update: [{}, { kind = later("a") }]`),
		},
		{
			Name: "kept value counts for less than a replacing one", Attributes: attributes{"kind": zone, "size": kept, "note": optional},
			Steps: life(`[{ kind = "hdd", size = 1, note = "a" }, { kind = "ssd", size = 2, note = "b" }]`,
				`update: [{ kind = "hdd", size = 2, note = "b" }, { kind = "ssd", size = 3, note = "b" }]`),
		},
		{
			Name:       "values with the same words",
			Attributes: attributes{"size": optional, "net": schema.StringAttribute{Optional: true, CustomType: document.CustomType, PlanModifiers: replace}},
			Steps:      life(`[{ net = "10.0.1.0", size = 1 }, { net = "10.1.0.0", size = 2 }]`, `update: [{ net = "10.0.1.0", size = 2 }, { net = "10.1.0.0", size = 3 }]`),
		},
		{
			Name: "replacing list of another length",
			Attributes: attributes{"size": optional, "disks": schema.ListNestedAttribute{
				Required: true, PlanModifiers: replaceList, NestedObject: object(attributes{"name": required}),
			}},
			Steps: life(`[{ disks = [{ name = "a" }], size = 1 }, { disks = [{ name = "a" }, { name = "b" }], size = 2 }]`, `update: [{ disks = [{ name = "a" }], size = 2 }]`),
		},
		{
			Name: "toss-up gives no id", Attributes: attributes{"kind": either, "uid": stable},
			Steps: lastPlans(life(`[{ kind = "a" }]`, `update: [{ kind = "a" }, {}]`, `update: [{ kind = "b" }, {}]`), `{kind = ?, uid = ?}`),
		},
		{
			Name: "added element", Attributes: namedPlace,
			Steps: life(`[{ name = "a" }]`, `update: [{ name = "a" }, { name = "b" }]`, `replace: [{ name = "a" }, { name = "b" }, { name = "c", zone = "x" }]`),
		},
		{
			Name: "undemanding sibling chooses last", Attributes: notedKeys,
			Steps: life(`[{ items = [{ note = 1, key = 1 }] }, {}]`, `update: [{}, { items = [{ note = 2, key = 1 }] }]`, `replace: [{}, { items = [{ note = 2 }] }]`),
		},
		{
			Name: "undemanding sibling yields to a respelling",
			Attributes: attributes{"name": required, "zone": schema.StringAttribute{
				Optional: true, Computed: true, Semantic: caseless.Semantic, PlanModifiers: placed.PlanModifiers,
			}},
			Steps: life(`[{ name = "a", zone = "x" }, { name = "b" }]`, `update: [{ name = "a", zone = "X" }, { name = "a" }]`),
		},
		{
			Name: "sibling that configures a key of the server", API: shoutsInReverse,
			Attributes: attributes{"name": caseless, "tags": schema.MapAttribute{Required: true, ElementType: types.StringType, ServerKeys: texts{"sys/"}}},
			Steps:      life(`[{ name = "a", tags = {} }, { name = "a", tags = { "sys/own" = "me" } }]`),
		},
	} {
		element := object(c.Attributes)
		set, list := c, c
		set.Name, set.Attributes = c.Name+" in a set", v(schema.SetNestedAttribute{Required: true, NestedObject: element})
		list.Name, list.Attributes = c.Name+" in a list", v(schema.ListNestedAttribute{Required: true, Unordered: true, NestedObject: element})
		cases = append(cases, set, list)
	}
	return append(cases,
		Case{
			Name: "only block", Protocol5: true,
			Blocks: blocks{"v": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: sizeAndKind}}},
			Steps:  []Step{{Body: "v {\nsize = 1\nkind = 1\n}", Want: Create}, {Body: "v {\nsize = 2\nkind = 1\n}", Want: Update}, {Body: "v { size = 2 }", Want: Replace}},
		},
		Case{
			Name: "added element in an ordered list", Attributes: v(schema.ListNestedAttribute{Required: true, NestedObject: object(namedPlace)}),
			Steps: life(`[{ name = "a" }]`, `update: [{ name = "a" }, { name = "b" }]`),
		},
		Case{
			Name: "first single object", Attributes: v(schema.SingleNestedAttribute{Optional: true, Attributes: namedPlace}),
			Steps: life(`null`, `update: { name = "a" }`, `replace: { name = "a", zone = "x" }`),
		},
		Case{
			Name:       "return to a default in a set",
			Attributes: setOf(attributes{"a": flag, "serial": schema.StringAttribute{Computed: true, PlanModifiers: replace}}),
			Steps:      life(`[{ a = true }]`, `update: [{}]`),
		},
		Case{
			Name: "unknown key that is the same", Attributes: keyedZones,
			Steps: life(`[{ name = "a", zone = 1 }]`, `nothing: [{ name = later("a"), zone = 1 }]`, `replace: [{ name = "b", zone = 1 }]`),
		},
		Case{
			Name: "respelled key that plans an update", Behavior: resource.ResourceBehavior{DisableSemanticPlanning: true},
			Attributes: v(schema.SetNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
				Key: texts{"name"}, Attributes: attributes{"name": caseless, "zone": zone},
			}}),
			Steps: life(`[{ name = "a", zone = 1 }]`, `update: [{ name = "A", zone = 1 }]`),
		},
		Case{
			Name: "default moves keyed elements",
			Attributes: v(schema.ListNestedAttribute{
				Optional: true, Computed: true, Default: defaults.StaticList(zonesInOrder),
				NestedObject: schema.NestedAttributeObject{Key: texts{"name"}, Attributes: attributes{"name": required, "zone": zone}},
			}),
			Steps: life(`[{ name = "b", zone = 1 }, { name = "a", zone = 2 }]`, `replace: null`),
		},
		Case{
			Name: "removal beside an unknown key", Attributes: keyedZones,
			Steps: life(`[{ name = "a", zone = 1 }]`, `replace: [{ name = later("a") }]`),
		},
	)
}()
