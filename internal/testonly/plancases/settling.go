package plancases

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

var (
	running = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
		modifier(func(_ planmodifier.StringRequest, resp *planmodifier.StringResponse) {
			resp.PlanValue = types.StringValue("running")
		}),
	}}
	stops  = sets("stopped")
	stopsA = Through(func(all []process) []process {
		all[slices.IndexFunc(all, func(p process) bool { return p.Name == "a" })].Status = "stopped"
		return all
	})
)

type process struct {
	Name   string `tfsdk:"name"`
	Status string `tfsdk:"status"`
	At     string `tfsdk:"at"`
}

// stampsWithNote is the API that gives each stamp the resource's note, so an update of that changes them all.
func stampsWithNote(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
	var note types.String
	diags := state.GetAttribute(ctx, path.Root("note"), &note)
	return append(diags, Each("stamp", func(tftypes.Value) tftypes.Value { return text("at " + note.ValueString()) })(ctx, state)...)
}

func unknownElement(name string, a schema.Attribute, format string) Case {
	element := `[{ name = "a", a = true }][length(later("%s")) - 1]`
	return Case{
		Name: "unknown element of a " + name, Attributes: v(a),
		Steps: []Step{
			{Body: "v = " + fmt.Sprintf(format, fmt.Sprintf(element, "x")), Want: Create, Held: texts{"a = true, b = false"}},
			{Body: "v = " + fmt.Sprintf(format, fmt.Sprintf(element, "y")), Want: NoOp},
		},
	}
}

var settling = []Case{
	unknownElement("list", schema.ListNestedAttribute{Required: true, NestedObject: object(flagged)}, "[%s]"),
	unknownElement("map", schema.MapNestedAttribute{Required: true, NestedObject: object(flagged)}, "{ k = %s }"),
	unknownElement("set", schema.SetNestedAttribute{Required: true, NestedObject: object(flagged)}, "[%s]"),
	{
		Name: "frozen stamps that the api renews", Attributes: bagOf(attributes{"name": required, "text": optional, "stamp": computed}), API: stampsWithNote,
		Steps: []Step{
			{Body: `v = [{ name = "a", text = 1 }, { name = "b" }]`, Want: Create},
			{Body: `v = [{ name = "b" }, { name = "a", text = 1 }]`, Want: NoOp},
			{Body: "note = 1\n" + `v = [{ name = "b" }, { name = "a", text = 1 }]`, Want: Update},
			{Body: "note = 2\n" + `v = [{ name = "b" }, { name = "a", text = 1 }]`, Want: Update},
		},
	},
	{
		Name: "frozen optional stamps that the api renews", Attributes: bagOf(attributes{"name": required, "stamp": either}), API: stampsWithNote,
		Steps: []Step{{Body: `v = [{ name = "a" }, { name = "b" }]`, Want: Create}, {Body: "note = 1\n" + `v = [{ name = "b" }, { name = "a" }]`, Want: Update}},
	},
	{
		Name: "modifier makes the only change",
		Attributes: attributes{
			"v": running, "uid": stable, "zone": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: replace},
		},
		Steps: []Step{{Want: Create}, {Drift: stops, Want: Update, Planned: texts{`etag = ?, uid = "made-1", v = "running", zone = ?`}}},
	},
	{
		Name: "modifier makes the only change in a set", Attributes: setOf(attributes{"name": required, "status": running, "at": computed}),
		Steps: []Step{
			{Body: `v = [{ name = "a" }, { name = "b" }]`, Want: Create},
			{
				Body: `v = [{ name = "a" }, { name = "b" }]`, Drift: stopsA, Want: Update,
				Planned: texts{`{at = ?, name = "a", status = "running"}`, `{at = "made-1", name = "b"`},
			},
		},
	},
	{
		Name: "modify plan makes the only change", Attributes: v(computed),
		Modify: func(ctx context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
			resp.Diagnostics = resp.Plan.SetAttribute(ctx, path.Root("v"), "running")
		},
		Steps: []Step{{Want: Create}, {Drift: stops, Want: Update, Planned: texts{`etag = ?`}}},
	},
	{
		Name: "modifier sees null beside empty",
		Attributes: attributes{"note": optional, "v": schema.StringAttribute{Optional: true, NullIsEmpty: true, PlanModifiers: []planmodifier.String{
			modifier(func(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
				var held types.String
				if resp.Diagnostics = req.State.GetAttribute(context.Background(), req.Path, &held); !held.Equal(req.StateValue) {
					resp.Diagnostics.AddError("Wrong StateValue", fmt.Sprintf("It is %s, but the state has %s.", req.StateValue, held))
				}
			}),
		}}},
		Steps: life(`null`, `update: ""`, `update: null`),
	},
}
