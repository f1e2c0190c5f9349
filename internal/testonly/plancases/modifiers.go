package plancases

import (
	"context"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

var (
	unlessImported = []planmodifier.String{planmodifier.RequiresReplaceUnlessImported()}
	neverReturned  = schema.StringAttribute{Optional: true, PlanModifiers: unlessImported}
	withTemplate   = attributes{"v": required, "note": optional, "template": neverReturned}
	withDisks      = attributes{"v": required, "disks": schema.ListNestedAttribute{
		Optional: true, NestedObject: object(attributes{"name": required, "image": neverReturned}),
	}}
)

// findsOneDisk is the API whose import gives a disk, without its image.
func findsOneDisk(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
	var disks types.List
	if diags := state.GetAttribute(ctx, path.Root("disks"), &disks); diags.HasError() || !disks.IsNull() {
		return diags
	}
	return state.SetAttribute(ctx, path.Root("disks").AtListIndex(0).AtName("name"), "a")
}

var adopting = []Case{
	{
		Name: "argument that an import misses", Attributes: withTemplate, Protocol5: true,
		Steps: []Step{
			{Import: "a", Body: "v = \"a\"\ntemplate = 1", Want: Update, Held: texts{`template = "1"`}},
			{Body: "v = \"a\"\ntemplate = 2", Want: Replace},
		},
	},
	{
		Name: "argument that an import misses is set after empty plans", Attributes: withTemplate,
		Steps: []Step{
			{Import: "a", Body: `v = "a"`, Want: NoOp},
			{Body: "v = \"a\"\ntemplate = later(\"t\")", Want: Update},
			{Body: `v = "a"`, Want: Replace},
		},
	},
	{
		Name: "argument that an import misses is set after an update", Attributes: withTemplate,
		Steps: []Step{{Import: "a", Body: "v = \"a\"\nnote = 1", Want: Update}, {Body: "v = \"a\"\nnote = 1\ntemplate = 1", Want: Replace}},
	},
	{
		Name: "argument is set without an import", Attributes: withTemplate,
		Steps: []Step{{Body: `v = "a"`, Want: Create}, {Body: "v = \"a\"\ntemplate = 1", Want: Replace}},
	},
	{
		Name: "argument that an import finds", Attributes: v(neverReturned),
		Steps: []Step{{Import: "a", Body: `v = "a"`, Want: NoOp}, {Body: `v = "b"`, Want: Replace}},
	},
	{
		Name: "import misses a whole collection", Attributes: withDisks,
		Steps: []Step{
			{Import: "a", Body: "v = \"a\"\ndisks = [{ name = \"a\", image = 1 }]", Want: Update},
			{Body: "v = \"a\"\ndisks = [{ name = \"a\", image = 2 }]", Want: Replace},
		},
	},
	{
		Name: "import misses a part of an element", Attributes: withDisks, API: findsOneDisk,
		Steps: []Step{{Import: "a", Body: "v = \"a\"\ndisks = [{ name = \"a\", image = 1 }]", Want: Update}},
	},
	{
		Name: "element that is added after an import", Attributes: withDisks, API: findsOneDisk,
		Steps: []Step{
			{Import: "a", Body: "v = \"a\"\ndisks = [{ name = \"a\" }]", Want: NoOp},
			{Body: "v = \"a\"\ndisks = [{ name = \"a\" }, { name = \"b\", image = 1 }]", Want: Replace},
		},
	},
}

func digestOf(inputs ...path.Expression) schema.StringAttribute {
	return schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{planmodifier.UseStateUnlessChanged(inputs...)}}
}

var digestedFile = attributes{"name": required, "body": optional, "note": optional, "digest": digestOf(path.MatchRelative().AtParent().AtName("body"))}

var (
	keptOrSet  = schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: stable.PlanModifiers}
	keyedFiles = schema.NestedAttributeObject{Key: texts{"name"}, Attributes: digestedFile}
	// The second file takes the place and the body of the first, which keeps its own.
	movedFiles = []Step{
		{Body: `v = [{ name = "a", body = 1 }, { name = "b", body = 2 }]`, Want: Create},
		{
			Body: `v = [{ name = "b", body = 1 }, { name = "a", body = 1, note = 1 }]`, Want: Update,
			Planned: texts{`digest = ?, name = "b"`, `digest = "made-1", name = "a"`},
		},
	}
)

var following = []Case{
	{Name: "digest in a keyed list", Attributes: v(schema.ListNestedAttribute{Required: true, NestedObject: keyedFiles}), Steps: movedFiles},
	{Name: "digest in a keyed set", Attributes: v(schema.SetNestedAttribute{Required: true, NestedObject: keyedFiles}), Steps: movedFiles},
	{Name: "digest in a set", Attributes: setOf(digestedFile), Steps: movedFiles},
	{
		Name: "digest under a respelled key", Attributes: v(schema.MapNestedAttribute{Required: true, SemanticKeys: semantic.IgnoreCase{}, NestedObject: object(digestedFile)}),
		Steps: []Step{
			{Body: `v = { a = { name = "a", body = 1 }, b = { name = "b", body = 2 } }`, Want: Create},
			{
				Body: `v = { A = { name = "a", body = 1 }, B = { name = "b", body = 3 } }`, Want: Update,
				Planned: texts{`digest = "made-1", name = "a"`, `digest = ?, name = "b"`},
			},
		},
	},
	{
		Name: "digest follows its input", Protocol5: true,
		Attributes: attributes{"v": schema.StringAttribute{Optional: true, Semantic: semantic.JSON{}}, "note": optional, "digest": digestOf(path.MatchRoot("v"))},
		Steps: []Step{
			{Body: `v = "[1]"`, Want: Create},
			{Body: "v = \"[ 1 ]\"\nnote = 1", Want: Update, Planned: texts{`digest = "made-1"`}},
			{Body: `v = "[2]"`, Want: Update, Planned: texts{`digest = ?`}},
			{Want: Update, Planned: texts{`digest = ?`}},
		},
	},
	{
		Name:       "digest of a renamed entry",
		Attributes: attributes{"v": schema.MapAttribute{Required: true, ElementType: types.StringType}, "digest": digestOf(path.MatchRoot("v").AtAnyMapKey())},
		Steps:      lastPlans(life(`{ a = 1 }`, `update: { b = 1 }`), `digest = ?`),
	},
	{
		Name:       "digest in a set of an input outside it",
		Attributes: attributes{"salt": optional, "note": optional, "v": setOf(attributes{"name": required, "digest": digestOf(path.MatchRoot("salt"))})["v"]},
		Steps: []Step{
			{Body: `v = [{ name = "a" }]`, Want: Create},
			{Body: "note = 1\n" + `v = [{ name = "a" }]`, Want: Update, Planned: texts{`digest = "made-1"`}},
			{Body: "salt = 1\n" + `v = [{ name = "a" }]`, Want: Update, Planned: texts{`digest = ?`}},
		},
	},
	{
		Name: "digest of an unknown input", Attributes: attributes{"v": required, "digest": digestOf(path.MatchRoot("v"))},
		Steps: []Step{{Body: `v = "a"`, Want: Create}, {Body: `v = later("a")`, Want: NoOp}, {Body: `v = later("b")`, Want: Update, Held: texts{`digest = "made-2"`}}},
	},
	{
		Name: "digest of computed inputs",
		Attributes: attributes{
			"note": optional, "kept": stable, "renewed": computed,
			"of_kept": digestOf(path.MatchRoot("kept")), "of_both": digestOf(path.MatchRoot("kept"), path.MatchRoot("renewed")),
		},
		Steps: []Step{{Want: Create}, {Body: `note = 1`, Want: Update, Planned: texts{`of_both = ?, of_kept = "made-1"`}}},
	},
	{
		Name: "digest in a set of unset inputs",
		Attributes: setOf(attributes{
			"name": required, "note": optional, "area": keptOrSet, "zone": keptOrSet,
			"digest": digestOf(path.MatchRelative().AtParent().AtName("area"), path.MatchRelative().AtParent().AtName("zone")),
		}),
		Steps: []Step{
			{Body: `v = [{ name = "a" }, { name = "b" }]`, Want: Create},
			{Body: `v = [{ name = "a", note = 1 }, { name = "b" }]`, Want: Update, Planned: texts{`digest = "made-1", name = "a"`}},
			{Body: `v = [{ name = "a", zone = later("z") }, { name = "b" }]`, Want: Update, Planned: texts{`digest = ?, name = "a"`}},
		},
	},
	{
		Name: "digest of the ids in a keyed list",
		Attributes: attributes{
			"v": schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
				Key: texts{"name"}, Attributes: attributes{"name": required, "uid": stable},
			}},
			"digest": digestOf(path.MatchRoot("v").AtAnyListIndex().AtName("uid")),
		},
		Steps: lastPlans(life(`[{ name = "a" }]`, `update: [{ name = "b" }]`), `digest = ?`),
	},
	{
		Name: "digest of the id in a new object",
		Attributes: attributes{
			"v":      schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"name": required, "uid": stable}},
			"digest": digestOf(path.MatchRoot("v").AtName("uid")),
		},
		Steps: []Step{
			{Want: Create},
			{Body: `v = { name = "a" }`, Want: Update, Planned: texts{`digest = ?`}},
			{Body: `v = { name = "b" }`, Want: Update, Planned: texts{`digest = "made-2"`}},
		},
	},
	{
		Name: "digest of every element",
		Attributes: attributes{
			"v":      schema.ListNestedAttribute{Required: true, NestedObject: object(attributes{"body": required, "note": optional})},
			"digest": digestOf(path.MatchRoot("v").AtAnyListIndex().AtName("body")),
		},
		Steps: []Step{
			{Body: `v = [{ body = 1 }]`, Want: Create},
			{Body: `v = [{ body = 1, note = 1 }]`, Want: Update, Planned: texts{`digest = "made-1"`}},
			{Body: `v = [{ body = 1 }, { body = 1 }]`, Want: Update, Planned: texts{`digest = ?`}},
			{Body: `v = []`, Want: Update, Planned: texts{`digest = ?`}},
		},
	},
	{
		Name: "digest in a map", Attributes: v(schema.MapNestedAttribute{Required: true, NestedObject: object(digestedFile)}),
		Steps: []Step{
			{Body: `v = { a = { name = "a", body = 1 }, b = { name = "b", body = 2 } }`, Want: Create},
			{
				Body: `v = { a = { name = "a", body = 1, note = 1 }, b = { name = "b", body = 3 }, c = { name = "c" } }`, Want: Update,
				Planned: texts{`digest = "made-1", name = "a"`, `digest = ?, name = "b"`, `digest = ?, name = "c"`},
			},
		},
	},
}

var optionalBlocks = []Case{{
	Name: "optional block with a required child", Protocol5: true,
	Blocks: blocks{"v": schema.SingleNestedBlock{
		Optional: true, Attributes: attributes{"name": required},
		Blocks: blocks{"inner": schema.SingleNestedBlock{Attributes: attributes{"name": required}}},
	}},
	Steps: []Step{{Want: Create}, {Body: "v {\nname = 1\ninner { name = 2 }\n}", Want: Update}, {Want: Update}},
}}
