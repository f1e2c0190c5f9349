package plancases

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

// ThroughCompat hands a provider to the server as the compat module does.
type ThroughCompat struct{ provider.Provider }

// SwitchedProvider returns the provider itself.
func (s ThroughCompat) SwitchedProvider() provider.Provider { return s.Provider }

var (
	optedIn = resource.ResourceBehavior{EnableSemanticPlanning: true}

	wholeSeconds = schema.StringAttribute{Required: true, CustomType: Loose(func(s string) string {
		whole, _, _ := strings.Cut(s, ".")
		return whole
	})}
	substring = schema.StringAttribute{Required: true, CustomType: looseType{equal: func(a, b string) bool {
		return strings.Contains(a, b) || strings.Contains(b, a)
	}}}
	complaining = schema.StringAttribute{Required: true, CustomType: looseType{equal: strings.EqualFold, complains: true}}
	documentMap = attributes{"v": required, "docs": schema.MapAttribute{Optional: true, ElementType: document.CustomType}}
)

// findsDocuments is the API whose import gives compact documents.
func findsDocuments(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
	var docs types.Map
	if diags := state.GetAttribute(ctx, path.Root("docs"), &docs); diags.HasError() {
		return diags
	}
	return state.SetAttribute(ctx, path.Root("docs"), map[string]string{"a": "[1]", "b": "b"})
}

// newVersionOnEdit compares configuration and state exactly, as most ModifyPlan methods do.
func newVersionOnEdit(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var configured, held map[string]tftypes.Value
	if req.Config.Raw.As(&configured) == nil && req.State.Raw.As(&held) == nil && !configured["v"].Equal(held["v"]) {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("version"), types.StringUnknown())...)
	}
}

// notesChange plans what HasChange says of v.
func notesChange(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	changed, diags := req.HasChange(ctx, path.Root("v"))
	if resp.Diagnostics.Append(diags...); changed && !req.State.Raw.IsNull() {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("version"), "changed")...)
	}
}

// Switched returns the cases for a provider that is served [ThroughCompat].
func Switched() []Case {
	versioned := attributes{"v": document, "version": stable}
	return []Case{
		{Name: "hook that drops fractions", Attributes: v(wholeSeconds), Steps: life(`"00:00:00.000Z"`, `update: "00:00:00.999Z"`)},
		{Name: "hook that finds substrings", Attributes: v(substring), Steps: life(`"acme/api"`, `update: "acme/api-worker"`, `update: "acme/api"`)},
		{
			Name: "hook in a set", Attributes: setOf(attributes{"image": substring, "uid": stable}),
			Steps: life(`[{ image = "acme/api" }]`, `update: [{ image = "acme/api-worker" }]`),
		},
		{Name: "hook that complains", Attributes: v(complaining), Steps: life(`"a"`, `update: "b"`)},
		{Name: "hook that complains opted in", Attributes: v(complaining), Behavior: optedIn, Steps: life(`"a"`, `update: "b"`, `nothing: "B"`)},
		{
			Name: "hook still keeps what the api respells", Attributes: attributes{"doc": document}, API: compact,
			Steps: []Step{{Body: `doc = "[ 1 ]"`, Want: Create, Held: texts{`"[ 1 ]"`}}},
		},
		{
			Name: "imported documents beside an unknown", Attributes: documentMap, API: findsDocuments,
			Steps: []Step{
				{Import: "a", Body: "v = \"a\"\n" + `docs = { a = "[ 1 ]", b = later("b") }`, Want: Update},
				{Body: "v = \"a\"\n" + `docs = { a = "[ 1 ]", b = "b" }`, Want: NoOp},
			},
		},
		{Name: "dynamic of another shape", Attributes: v(schema.DynamicAttribute{Required: true}), Steps: life(`["a"]`, `update: tolist(["a"])`)},
		{
			Name: "dynamic of another shape opted in", Attributes: v(schema.DynamicAttribute{Required: true}), Behavior: optedIn,
			Steps: life(`["a"]`, `nothing: tolist(["a"])`),
		},
		{Name: "narrowed float", Attributes: v(schema.Float32Attribute{Required: true}), Steps: life(`0.1`, `update: 0.1000000001`)},
		{Name: "number through a float", Attributes: v(schema.NumberAttribute{Required: true}), API: Floats, Steps: life(`10.4`, `nothing: 10.4`, `update: 10.5`)},
		{
			Name: "option that was asked for", Attributes: v(schema.StringAttribute{Required: true, Semantic: semantic.IgnoreCase{}}),
			Steps: life(`"a"`, `nothing: "A"`, `update: "b"`),
		},
		{Name: "modify plan compares spellings", Attributes: versioned, Modify: newVersionOnEdit, Steps: life(`"[1]"`, `update: "[ 1 ]"`, `update: "[2]"`)},
		{
			Name: "modify plan compares spellings opted in", Attributes: versioned, Modify: newVersionOnEdit, Behavior: optedIn,
			Steps: lastPlans(life(`"[1]"`, `nothing: "[ 1 ]"`, `update: "[2]"`), "version = ?"),
		},
		{
			Name: "modify plan compares a reordered list", Modify: newVersionOnEdit,
			Attributes: attributes{"version": stable, "v": bagOf(attributes{"name": caseless})["v"]},
			Steps:      life(`[{ name = "a" }, { name = "b" }]`, `nothing: [{ name = "B" }, { name = "a" }]`, `update: [{ name = "b" }]`),
		},
		{
			Name: "modifier compares spellings opted in", Behavior: optedIn,
			Attributes: v(schema.StringAttribute{Required: true, CustomType: document.CustomType, PlanModifiers: []planmodifier.String{
				modifier(func(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
					resp.PlanValue = req.ConfigValue
				}),
			}}),
			Steps: life(`"[1]"`, `nothing: "[ 1 ]"`),
		},
		{Name: "has change follows the switch", Attributes: versioned, Modify: notesChange, Steps: lastPlans(life(`"[1]"`, `update: "[ 1 ]"`), `"changed"`)},
		{
			Name: "switching off wins", Attributes: versioned, Modify: notesChange,
			Behavior: resource.ResourceBehavior{EnableSemanticPlanning: true, DisableSemanticPlanning: true},
			Steps:    lastPlans(life(`"[1]"`, `update: "[ 1 ]"`), `"changed"`),
		},
	}
}
