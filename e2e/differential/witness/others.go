package witness

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	actionschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	ephemeralschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
)

type dataSource struct{ member }

func (w dataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = w.name
}

func (w dataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]datasourceschema.Attribute{w.attribute(&resp.Diagnostics): datasourceschema.StringAttribute{Optional: true}}
}

func (w dataSource) Configure(_ context.Context, req datasource.ConfigureRequest, resp *datasource.ConfigureResponse) {
	w.configure(req, &resp.Diagnostics)
}

func (w dataSource) ValidateConfig(ctx context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse) {
	w.act(ctx, "ValidateConfig", req, resp)
}

func (w dataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	w.act(ctx, "Read", req, resp)
}

type (
	bareEphemeral struct{ member }
	fullEphemeral struct{ bareEphemeral }
)

func (w bareEphemeral) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = w.name
}

func (w bareEphemeral) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema.Attributes = map[string]ephemeralschema.Attribute{w.attribute(&resp.Diagnostics): ephemeralschema.StringAttribute{Optional: true}}
}

func (w bareEphemeral) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	w.act(ctx, "Open", req, resp)
}

func (w fullEphemeral) Configure(_ context.Context, req ephemeral.ConfigureRequest, resp *ephemeral.ConfigureResponse) {
	w.configure(req, &resp.Diagnostics)
}

func (w fullEphemeral) ValidateConfig(ctx context.Context, req ephemeral.ValidateConfigRequest, resp *ephemeral.ValidateConfigResponse) {
	w.act(ctx, "ValidateConfig", req, resp)
}

func (w fullEphemeral) Renew(ctx context.Context, req ephemeral.RenewRequest, resp *ephemeral.RenewResponse) {
	w.act(ctx, "Renew", req, resp)
}

func (w fullEphemeral) Close(ctx context.Context, req ephemeral.CloseRequest, resp *ephemeral.CloseResponse) {
	w.act(ctx, "Close", req, resp)
}

type invocable struct{ member }

func (w invocable) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = w.name
}

func (w invocable) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema.Attributes = map[string]actionschema.Attribute{w.attribute(&resp.Diagnostics): actionschema.StringAttribute{Optional: true}}
}

func (w invocable) Configure(_ context.Context, req action.ConfigureRequest, resp *action.ConfigureResponse) {
	w.configure(req, &resp.Diagnostics)
}

func (w invocable) ValidateConfig(ctx context.Context, req action.ValidateConfigRequest, resp *action.ValidateConfigResponse) {
	w.act(ctx, "ValidateConfig", req, resp)
}

func (w invocable) ModifyPlan(ctx context.Context, req action.ModifyPlanRequest, resp *action.ModifyPlanResponse) {
	w.act(ctx, "ModifyPlan", req, resp)
}

func (w invocable) Invoke(ctx context.Context, req action.InvokeRequest, resp *action.InvokeResponse) {
	w.act(ctx, "Invoke", req, resp)
}
