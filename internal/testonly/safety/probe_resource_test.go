package safety_test

import (
	"context"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/privatestate"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

// thing records its work before it tells the test, so a failure there has something to lose.
type thing struct{ p *probe }

const thingID = "made"

func record(ctx context.Context, state *tfsdk.State, id *tfsdk.ResourceIdentity, private *privatestate.ProviderData, diags *diag.Diagnostics) {
	diags.Append(state.SetAttribute(ctx, path.Root("id"), thingID)...)
	diags.Append(id.SetAttribute(ctx, path.Root("id"), thingID)...)
	diags.Append(private.SetKey(ctx, "k", []byte("1"))...)
}

// recorded is the private data that record leaves.
const recorded = `{"k":"MQ=="}`

func (r thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	r.p.bare("resource.Metadata")
	resp.TypeName = typeName
}

func (r thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.p.schema("resource")
}

func (r thing) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	r.p.bare("resource.IdentitySchema")
	resp.IdentitySchema = identitySchema()
}

func identitySchema() schema.Schema {
	return schema.Schema{Version: 1, Attributes: map[string]schema.Attribute{"id": schema.StringAttribute{RequiredForImport: true}}}
}

func (r thing) Configure(ctx context.Context, _ resource.ConfigureRequest, resp *resource.ConfigureResponse) {
	r.p.at(ctx, "resource.Configure", &resp.Diagnostics)
}

func (r thing) ConfigValidators(ctx context.Context) []resource.ConfigValidator {
	r.p.at(ctx, "resource.ConfigValidators", nil)
	return []resource.ConfigValidator{hook(r)}
}

func (r thing) ValidateConfig(ctx context.Context, _ resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	r.p.at(ctx, "resource.ValidateConfig", &resp.Diagnostics)
}

func (r thing) ModifyPlan(ctx context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "k", []byte("1"))...)
	r.p.at(ctx, "resource.ModifyPlan", &resp.Diagnostics)
}

func (r thing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
	record(ctx, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("custom"), "CUSTOM")...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("ruled"), "RULED")...)
	r.p.at(ctx, "resource.Create", &resp.Diagnostics)
	if r.p.created != nil {
		r.p.created(ctx, req, resp)
	}
}

func (r thing) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	record(ctx, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
	r.p.at(ctx, "resource.Read", &resp.Diagnostics)
}

func (r thing) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = req.Plan.Raw
	record(ctx, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
	r.p.at(ctx, "resource.Update", &resp.Diagnostics)
}

func (r thing) Delete(ctx context.Context, _ resource.DeleteRequest, resp *resource.DeleteResponse) {
	record(ctx, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
	r.p.at(ctx, "resource.Delete", &resp.Diagnostics)
}

func (r thing) ImportState(ctx context.Context, _ resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resp.State.Raw = priorValue
	r.p.at(ctx, "resource.ImportState", &resp.Diagnostics)
}

func (r thing) UpgradeState(ctx context.Context) map[int64]resource.StateUpgrader {
	r.p.at(ctx, "resource.UpgradeState", nil)
	upgrade := func(ctx context.Context, _ resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
		r.p.at(ctx, "resource.StateUpgrader", &resp.Diagnostics)
		if !resp.Diagnostics.HasError() {
			resp.State.Raw = priorValue
		}
	}
	old := r.p.schema("resource")
	return map[int64]resource.StateUpgrader{0: {StateUpgrader: upgrade}, 1: {StateUpgrader: upgrade, PriorSchema: &old}}
}

func (r thing) UpgradeIdentity(ctx context.Context) map[int64]resource.IdentityUpgrader {
	r.p.at(ctx, "resource.UpgradeIdentity", nil)
	old := identitySchema()
	return map[int64]resource.IdentityUpgrader{0: {
		PriorSchema: &old,
		IdentityUpgrader: func(ctx context.Context, req resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
			resp.Identity.Raw = req.Identity.Raw
			r.p.at(ctx, "resource.IdentityUpgrader", &resp.Diagnostics)
		},
	}}
}

func (r thing) MoveState(ctx context.Context) []resource.StateMover {
	r.p.at(ctx, "resource.MoveState", nil)
	return []resource.StateMover{{StateMover: func(ctx context.Context, _ resource.MoveStateRequest, resp *resource.MoveStateResponse) {
		r.p.at(ctx, "resource.StateMover", &resp.Diagnostics)
		if !resp.Diagnostics.HasError() {
			resp.TargetState.Raw = priorValue
		}
	}}}
}
