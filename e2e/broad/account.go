package broad

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// account is broad_account, which has identity, private data, a write-only attribute, import,
// upgrades, a mover and a listing.
type account struct{ region string }

type accountModel struct {
	ID           types.String `tfsdk:"id"`
	Name         types.String `tfsdk:"name"`
	Size         types.Int64  `tfsdk:"size"`
	Tags         types.Map    `tfsdk:"tags"`
	Grants       types.Set    `tfsdk:"grant"`
	Password     types.String `tfsdk:"password"`
	PasswordHash types.String `tfsdk:"password_hash"`
	Revision     types.String `tfsdk:"revision"` // shows the private data, so that its loss is drift
}

type accountIdentity struct {
	Region types.String `tfsdk:"region"`
	Name   types.String `tfsdk:"name"`
}

const revisionKey = "revision"

func accountSchema() schema.Schema {
	return schema.Schema{
		Version: 1,
		Attributes: map[string]schema.Attribute{
			"id":            schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
			"name":          schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
			"size":          schema.Int64Attribute{Optional: true},
			"tags":          schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"password":      schema.StringAttribute{Optional: true, WriteOnly: true},
			"password_hash": schema.StringAttribute{Computed: true},
			"revision":      schema.StringAttribute{Computed: true},
		},
		Blocks: map[string]schema.Block{
			"grant": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{
				Attributes: map[string]schema.Attribute{"role": schema.StringAttribute{Required: true}},
			}},
		},
	}
}

func (*account) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "broad_account"
}

func (*account) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = accountSchema()
}

func (*account) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema = identityschema.Schema{Version: 1, Attributes: map[string]identityschema.Attribute{
		"region": identityschema.StringAttribute{OptionalForImport: true, Description: "The provider's, if unset."},
		"name":   identityschema.StringAttribute{RequiredForImport: true},
	}}
}

func (r *account) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.region, _ = req.ProviderData.(string)
}

func (r *account) identity(name types.String) accountIdentity {
	return accountIdentity{Region: types.StringValue(r.region), Name: name}
}

func (r *account) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	m := r.planned(ctx, req.Plan, req.Config, "1", &resp.Diagnostics)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, revisionKey, []byte("1"))...)
	resp.Diagnostics.Append(resp.Identity.Set(ctx, r.identity(m.Name))...)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (r *account) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	revision, diags := req.Private.GetKey(ctx, revisionKey)
	resp.Diagnostics.Append(diags...)
	next := string(revision) + "1"
	m := r.planned(ctx, req.Plan, req.Config, next, &resp.Diagnostics)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, revisionKey, []byte(next))...)
	resp.Diagnostics.Append(resp.Identity.Set(ctx, r.identity(m.Name))...)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

// planned leaves the password in the model: the framework must keep it out of state.
func (r *account) planned(ctx context.Context, plan tfsdk.Plan, config tfsdk.Config, revision string, diags *diag.Diagnostics) accountModel {
	var m accountModel
	diags.Append(plan.Get(ctx, &m)...)
	diags.Append(config.GetAttribute(ctx, path.Root("password"), &m.Password)...)
	fill(&m.ID, m.Name.ValueString())
	fill(&m.PasswordHash, digest(m.Password.ValueString()))
	fill(&m.Revision, revision)
	return m
}

func (r *account) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var id types.String
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if id.ValueString() == "gone" {
		resp.State.RemoveResource(ctx)
		return
	}
	revision, diags := req.Private.GetKey(ctx, revisionKey)
	resp.Diagnostics.Append(diags...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("name"), id)...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("revision"), string(revision))...)
	resp.Diagnostics.Append(resp.Identity.Set(ctx, r.identity(id))...)
}

func (*account) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (*account) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughWithIdentity(ctx, path.Root("id"), path.Root("name"), req, resp)
}
