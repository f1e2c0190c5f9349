package witness

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

// bareResource has no optional method, and fullResource has them all.
type (
	bareResource struct{ member }
	fullResource struct{ bareResource }
)

func (w bareResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = w.name
	resp.ResourceBehavior.MutableIdentity = w.Fault == "mutable identity"
	resp.ResourceBehavior.ProviderDeferred.EnablePlanModification = w.Fault == "planned deferral"
}

func (w bareResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]resourceschema.Attribute{w.attribute(&resp.Diagnostics): resourceschema.StringAttribute{Optional: true}}
}

func (w bareResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	w.act(ctx, "Create", req, resp)
}

func (w bareResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	w.act(ctx, "Read", req, resp)
}

func (w bareResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	w.act(ctx, "Update", req, resp)
}

func (w bareResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	w.act(ctx, "Delete", req, resp)
}

func (w fullResource) Configure(_ context.Context, req resource.ConfigureRequest, resp *resource.ConfigureResponse) {
	w.configure(req, &resp.Diagnostics)
}

func (w fullResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	w.act(ctx, "ValidateConfig", req, resp)
}

func (w fullResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	w.act(ctx, "ModifyPlan", req, resp)
}

func (w fullResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	w.act(ctx, "ImportState", req, resp)
}

func (w fullResource) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{w.attribute(&resp.Diagnostics): identityschema.StringAttribute{OptionalForImport: true}}
}

var (
	priorSchema   = &resourceschema.Schema{Attributes: map[string]resourceschema.Attribute{"name": resourceschema.StringAttribute{Optional: true}}}
	priorIdentity = &identityschema.Schema{Attributes: map[string]identityschema.Attribute{"name": identityschema.StringAttribute{OptionalForImport: true}}}
)

func (w fullResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	upgrade := func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
		w.act(ctx, "StateUpgrader", req, resp)
	}
	return map[int64]resource.StateUpgrader{1: {StateUpgrader: upgrade}, 2: {PriorSchema: priorSchema, StateUpgrader: upgrade}}
}

func (w fullResource) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	upgrade := func(ctx context.Context, req resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
		w.act(ctx, "IdentityUpgrader", req, resp)
	}
	return map[int64]resource.IdentityUpgrader{1: {IdentityUpgrader: upgrade}, 2: {PriorSchema: priorIdentity, IdentityUpgrader: upgrade}}
}

func (w fullResource) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{
		{SourceSchema: priorSchema, StateMover: func(_ context.Context, _ resource.MoveStateRequest, resp *resource.MoveStateResponse) {
			resp.Diagnostics.AddWarning("The first mover declines", "")
		}},
		{StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
			w.act(ctx, "StateMover", req, resp)
		}},
	}
}
