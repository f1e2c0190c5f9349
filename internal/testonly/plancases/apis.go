package plancases

import (
	"context"
	"maps"
	"net/textproto"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// hostname inherits a Canonical that disagrees with its own Equal.
type hostname struct{ semantic.IgnoreCase }

func (hostname) Equal(a, b string) bool {
	return strings.EqualFold(strings.TrimPrefix(a, "www."), strings.TrimPrefix(b, "www."))
}

// events is for an API that expands the event "issues" into all that belong to it.
type events struct{ types.ListOf[string] }

var issueEvents = texts{"issues", "issue_assign", "issue_label", "issue_milestone", "issue_comment"}

func expand(names []string) (all []string) {
	for _, name := range names {
		if name == "issues" {
			all = append(all, issueEvents[1:]...)
		}
		all = append(all, name)
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

func (e events) ListSemanticEquals(_ context.Context, held basetypes.ListValuable) (bool, diag.Diagnostics) {
	other, _ := held.(events)
	return slices.Equal(e.Elements(), expand(other.Elements())), nil
}

var (
	blank     = attributes{"name": required, "note": schema.StringAttribute{Optional: true, NullIsEmpty: true}}
	subset    = schema.StringAttribute{Required: true, Semantic: semantic.JSONSubset{}}
	addsOwner = Each("doc", func(v tftypes.Value) tftypes.Value {
		doc := strings.TrimSuffix(strings.TrimSuffix(tfvalue.Text(v), `"owner":1}`), "}")
		if doc != "{" && !strings.HasSuffix(doc, ",") {
			doc += ","
		}
		return text(doc + `"owner":1}`)
	})
	addsOrigin = Through(func(tags map[string]string) map[string]string {
		all := map[string]string{"sys/origin": "api"}
		maps.Copy(all, tags)
		return all
	})
	canonicalHeaders = Each("v", func(v tftypes.Value) tftypes.Value {
		headers := map[string]tftypes.Value{}
		for key, value := range tfvalue.Fields(v) {
			headers[textproto.CanonicalMIMEHeaderKey(key)] = value
		}
		return tftypes.NewValue(v.Type(), headers)
	})
)

// dropsZero is the API that leaves out false and zero.
func dropsZero[T comparable](v *T) *T {
	if v != nil && *v == *new(T) {
		return nil
	}
	return v
}

// findsBlankNote is the API that has the object {name = "a", note = ""} at a path.
func findsBlankNote(at path.Path) API {
	return func(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
		return append(state.SetAttribute(ctx, at.AtName("name"), "a"), state.SetAttribute(ctx, at.AtName("note"), "")...)
	}
}

func blankAfterImport(name string, a schema.Attribute, at path.Path, value string) Case {
	body := "v = \"a\"\nin = " + value
	return Case{
		Name: "blank note in an imported " + name, Attributes: attributes{"v": required, "in": a}, API: findsBlankNote(at),
		Steps: []Step{{Import: "a", Body: body, Want: NoOp}, {Body: body, Drift: Each("note", func(tftypes.Value) tftypes.Value { return text("x") }), Want: Update}},
	}
}

// throughJSON is the API that stores a dynamic value as JSON.
func throughJSON(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
	var d types.Dynamic
	diags := state.GetAttribute(ctx, path.Root("v"), &d)
	data, err := types.DynamicToJSON(d)
	if err == nil {
		d, err = types.DynamicFromJSON(data)
	}
	if err != nil {
		diags.AddError("Cannot store the value", err.Error())
	}
	return append(diags, state.SetAttribute(ctx, path.Root("v"), d)...)
}

// listener has plain fields, which show a null port as 0 and an unknown uid as "".
type listener struct {
	Name string `tfsdk:"name"`
	Port int64  `tfsdk:"port"`
	UID  string `tfsdk:"uid"`
	Zone string `tfsdk:"zone"`
}

// placesListeners is the ModifyPlan that edits one field of each element.
func placesListeners(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var listeners types.ListOf[listener]
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("v"), &listeners)...)
	listeners = listeners.Edit(func(_ int, l *listener) { l.Zone = "near-" + l.Name })
	resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("v"), listeners)...)
}

var apis = []Case{
	{
		Name: "edit in place", Modify: placesListeners,
		Attributes: v(schema.ListNestedAttribute{Required: true, NestedObject: object(attributes{
			"name": required, "port": schema.Int64Attribute{Optional: true}, "uid": computed, "zone": computed,
		})}),
		Steps: []Step{
			{Body: `v = [{ name = "a" }]`, Want: Create, Planned: texts{`port = null, uid = ?, zone = "near-a"`}},
			{Body: `v = [{ name = "a", port = 0 }]`, Want: Update, Planned: texts{`port = 0, uid = ?`}},
		},
	},
	blankAfterImport("list", schema.ListNestedAttribute{Optional: true, NestedObject: object(blank)}, path.Root("in").AtListIndex(0), `[{ name = "a" }]`),
	blankAfterImport("map", schema.MapNestedAttribute{Optional: true, NestedObject: object(blank)}, path.Root("in").AtMapKey("k"), `{ k = { name = "a" } }`),
	blankAfterImport("object", schema.SingleNestedAttribute{Optional: true, Attributes: blank}, path.Root("in"), `{ name = "a" }`),
	{
		Name: "blank note in an object that the api makes", API: findsBlankNote(path.Root("v")),
		Attributes: v(schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: attributes{"name": either, "note": blank["note"]}}),
		Steps:      []Step{{Want: Create, Held: texts{"note = null"}}},
	},
	{
		Name: "dynamic set through json", Attributes: v(schema.DynamicAttribute{Required: true}), API: throughJSON,
		Steps: life(`toset(["b", "a"])`, `update: toset(["a"])`, `update: { in = toset([{ n = 1 }, { n = 2 }]) }`),
	},
	{
		Name: "escape that returns unescaped", Attributes: v(schema.StringAttribute{Required: true, Semantic: semantic.JSON{}}),
		API:   Through(strings.NewReplacer(`\u2126`, "\u2126").Replace),
		Steps: life(`"\"\\u2126\""`, `update: "\"\\u2127\""`),
	},
	{
		Name: "keys that the server adds", API: addsOrigin,
		Attributes: v(schema.MapAttribute{Optional: true, ElementType: types.StringType, ServerKeys: texts{"sys/"}}),
		Steps: append(life(`null`, `update: { team = "web" }`, `update: { team = "web", "sys/origin" = "me" }`, `update: {}`),
			Step{Body: `v = {}`, Drift: sets(map[string]string{"team": "db"}), Want: Update}),
	},
	{
		Name: "keys that the server respells", API: canonicalHeaders,
		Attributes: v(schema.MapAttribute{Required: true, ElementType: types.StringType, SemanticKeys: semantic.IgnoreCase{}}),
		Steps:      life(`{ X-API-mode = 1 }`, `nothing: { x-api-mode = 1 }`, `update: { x-api-mode = 2 }`, `update: { x-api-node = 2 }`),
	},
	{
		Name: "objects under respelled keys", API: canonicalHeaders,
		Attributes: attributes{"note": optional, "v": schema.MapNestedAttribute{
			Required: true, SemanticKeys: semantic.IgnoreCase{}, NestedObject: object(attributes{"size": optional, "zone": zone, "uid": stable}),
		}},
		Steps: append(
			lastPlans(life(`{ ab = { size = 1, zone = 1 } }`, `nothing: { AB = { size = 1, zone = 1 } }`, `update: { AB = { size = 2, zone = 1 } }`), `uid = "made-1"`),
			Step{Body: "note = 1\nv = { aB = { size = 2, zone = 1 } }", Want: Update}, Step{Body: `v = { ab = { size = 2 } }`, Want: Replace}),
	},
	{
		Name: "false returns as null", Attributes: v(schema.BoolAttribute{Optional: true, NullIsEmpty: true}), API: Through(dropsZero[bool]),
		Steps: append(life(`false`, `update: true`), Step{Body: `v = true`, Drift: sets(false), Want: Update}),
	},
	{
		Name: "zero returns as null", Attributes: v(schema.Int64Attribute{Optional: true, NullIsEmpty: true}), API: Through(dropsZero[int64]),
		Steps: life(`0`, `update: 1`, `update: null`),
	},
	{
		Name: "document gains a member", Attributes: attributes{"doc": subset}, API: addsOwner,
		Steps: []Step{
			{Body: `doc = jsonencode({ a = 1, b = 1 })`, Want: Create},
			{Body: `doc = jsonencode({ a = 1 })`, Want: Update},
			{Body: `doc = jsonencode({ a = 1 })`, Drift: Each("doc", func(tftypes.Value) tftypes.Value { return text(`{"a":2}`) }), Want: Update},
		},
	},
	{
		Name: "documents in a set gain members", Attributes: setOf(attributes{"doc": subset}), API: both(addsOwner, reverse),
		Steps: life(`[{ doc = "{}" }, { doc = jsonencode({ a = 1 }) }, { doc = jsonencode({ a = 1, b = 1 }) }]`, `update: [{ doc = "{}" }, { doc = jsonencode({ b = 1 }) }]`),
	},
	{
		Name: "typed list with a hook", API: Through(expand),
		Attributes: v(schema.ListAttribute{Required: true, ElementType: types.StringType, CustomType: types.ListTypeOf[events]()}),
		Steps:      life(`["issues"]`, `update: ["issues", "push"]`, `update: ["issue_label"]`),
	},
	{
		Name: "rule with an inherited canonical form", Attributes: v(schema.SetAttribute{Required: true, ElementType: types.StringType, Semantic: hostname{}}),
		Steps: life(`["a.example", "b.example"]`, `nothing: ["www.B.example", "www.a.example"]`, `update: ["www.c.example", "a.example"]`),
	},
}
