package broad

import (
	"context"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// oldAccount is the first version of broad_account: size is a string, and identity is one key.
type oldAccount struct{ echoResource }

type oldIdentity struct {
	Key string `tfsdk:"key"` // REGION/NAME
}

type oldAccountModel struct {
	ID     types.String `tfsdk:"id"`
	Name   types.String `tfsdk:"name"`
	Size   types.String `tfsdk:"size"`
	Tags   types.Map    `tfsdk:"tags"`
	Grants types.Set    `tfsdk:"grant"`
}

func oldAccountSchema() *schema.Schema {
	s := accountSchema()
	s.Version = 0
	s.Attributes["size"] = schema.StringAttribute{Optional: true}
	for _, added := range []string{"password", "password_hash", "revision"} {
		delete(s.Attributes, added)
	}
	return &s
}

var oldIdentitySchema = identityschema.Schema{Attributes: map[string]identityschema.Attribute{
	"key": identityschema.StringAttribute{RequiredForImport: true},
}}

func (*oldAccount) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "broad_account"
}

func (*oldAccount) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = *oldAccountSchema()
}

func (*oldAccount) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema = oldIdentitySchema
}

func (*oldAccount) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var m oldAccountModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...)
	m.ID = m.Name
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, revisionKey, []byte("7"))...)
	resp.Diagnostics.Append(resp.Identity.Set(ctx, oldIdentity{defaultRegion + "/" + m.Name.ValueString()})...)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (*account) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: {
		PriorSchema: oldAccountSchema(),
		StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			upgradeAccount(ctx, req.State, &resp.State, &resp.Diagnostics)
		},
	}}
}

func (*account) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	return map[int64]resource.IdentityUpgrader{0: {
		PriorSchema: &oldIdentitySchema,
		IdentityUpgrader: func(ctx context.Context, req resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
			var old oldIdentity
			resp.Diagnostics.Append(req.Identity.Get(ctx, &old)...)
			region, name, _ := strings.Cut(old.Key, "/")
			resp.Diagnostics.Append(resp.Identity.Set(ctx, accountIdentity{types.StringValue(region), types.StringValue(name)})...)
		},
	}}
}

// MoveState takes over a broad_legacy, which has the shape of the first version.
func (*account) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{
		SourceSchema: oldAccountSchema(),
		StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
			if req.SourceTypeName != "broad_legacy" || req.SourceState == nil {
				return
			}
			name := upgradeAccount(ctx, req.SourceState, &resp.TargetState, &resp.Diagnostics)
			resp.Diagnostics.Append(resp.TargetIdentity.Set(ctx, accountIdentity{types.StringValue(defaultRegion), name})...)
			resp.Diagnostics.Append(resp.TargetPrivate.SetKey(ctx, revisionKey, []byte("9"))...)
		},
	}}
}

func upgradeAccount(ctx context.Context, from, to *tfsdk.State, diags *diag.Diagnostics) (name types.String) {
	var old oldAccountModel
	if diags.Append(from.Get(ctx, &old)...); diags.HasError() {
		return old.Name
	}
	m := accountModel{ID: old.ID, Name: old.Name, Tags: old.Tags, Grants: old.Grants, Password: types.StringValue("must be dropped")}
	if !old.Size.IsNull() {
		size, err := strconv.ParseInt(old.Size.ValueString(), 10, 64)
		if err != nil {
			diags.AddAttributeError(path.Root("size"), "Size Is No Number", err.Error())
			return old.Name
		}
		m.Size = types.Int64Value(size)
	}
	diags.Append(to.Set(ctx, m)...)
	return old.Name
}
