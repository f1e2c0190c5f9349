package plancases

import (
	"context"
	"strings"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

const (
	tight  = `v = "{\"a\":1}"`
	spaced = `v = "{ \"a\": 1 }"`
	edited = `v = "{ \"a\": 2 }"`
)

var restoreCase = modifier(func(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if strings.EqualFold(req.PlanValue.ValueString(), req.StateValue.ValueString()) {
		resp.PlanValue = req.StateValue
	}
})

type item struct {
	Name string `tfsdk:"name"`
}

var planning = []Case{
	{
		Name: "respelled custom type", Attributes: v(document), Protocol5: true,
		Steps: []Step{{Body: tight, Want: Create}, {Body: spaced, Want: NoOp}, {Body: edited, Want: Update}},
	},
	{
		Name:       "respelling replaces nothing",
		Attributes: attributes{"note": optional, "v": schema.StringAttribute{Required: true, Semantic: semantic.JSON{}, PlanModifiers: replace}},
		Steps:      []Step{{Body: tight, Want: Create}, {Body: spaced, Want: NoOp}, {Body: spaced + "\nnote = 1", Want: Update}, {Body: edited, Want: Replace}},
	},
	{
		Name: "semantic planning switched off", Attributes: v(document), Behavior: resource.ResourceBehavior{DisableSemanticPlanning: true},
		Steps: []Step{{Body: tight, Want: Create}, {Body: spaced, Want: Update}},
	},
	{
		Name:       "one sided hook hides no edit",
		Attributes: v(schema.StringAttribute{Required: true, CustomType: looseType{equal: strings.HasPrefix}}),
		Steps:      []Step{{Body: `v = "a"`, Want: Create}, {Body: `v = "ab"`, Want: Update}, {Body: `v = "a"`, Want: Update}},
	},
	{
		Name:       "plain list is all prior or all configuration",
		Attributes: v(schema.ListAttribute{Required: true, ElementType: types.StringType, Semantic: semantic.IgnoreCase{}}),
		Steps: []Step{
			{Body: `v = ["a", "b"]`, Want: Create},
			{Body: `v = ["A", "B"]`, Want: NoOp},
			{Body: `v = ["A", "c"]`, Want: Update, Held: texts{`["A", "c"]`}},
		},
	},
	{
		Name:       "modifier cancels a change",
		Attributes: v(schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{restoreCase}}),
		Steps:      []Step{{Body: `v = "a"`, Want: Create}, {Body: `v = "A"`, Want: NoOp}, {Body: `v = "b"`, Want: Update, Planned: texts{"etag = ?"}}},
	},
	{
		Name: "modify plan cancels a change", Attributes: v(required),
		Modify: func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
			var held, planned types.String
			resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("v"), &held)...)
			resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("v"), &planned)...)
			switch {
			case strings.EqualFold(held.ValueString(), planned.ValueString()):
				resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("v"), held)...)
			case planned.ValueString() == "rotate":
				resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("etag"), types.StringUnknown())...)
			}
		},
		Steps: []Step{{Body: `v = "a"`, Want: Create}, {Body: `v = "A"`, Want: NoOp}, {Body: `v = "rotate"`, Want: Update}},
	},
	{
		Name: "unset set that the api fills",
		Attributes: v(schema.SetNestedAttribute{
			Optional: true, Computed: true, NestedObject: object(attributes{"name": required}),
			PlanModifiers: []planmodifier.Set{planmodifier.UseStateForUnknown()},
		}),
		API: Through(func(items []item) []item {
			if items == nil {
				return []item{{"filled"}}
			}
			return items
		}),
		Steps: []Step{{Want: Create, Held: texts{`"filled"`}}, {Want: NoOp}, {Body: `v = [{ name = "x" }]`, Want: Update}},
	},
	{
		Name:       "removing a nested attribute is a change",
		Attributes: v(schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: attributes{"name": required}}),
		Steps:      []Step{{Body: `v = { name = "x" }`, Want: Create}, {Want: Update, Planned: texts{"v = ?"}}},
	},
	{
		Name: "write only value plans nothing", Protocol5: true,
		Attributes: attributes{"note": optional, "v": schema.StringAttribute{Optional: true, WriteOnly: true}},
		Steps:      []Step{{Body: `v = "a"`, Want: Create, Held: texts{"v = null"}}, {Body: `v = "b"`, Want: NoOp}, {Body: "v = \"b\"\nnote = 1", Want: Update}},
	},
}
