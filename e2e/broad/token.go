package broad

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	ephemeralschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// token is the ephemeral resource broad_token.
type token struct{ region string }

const leaseKey = "lease"

// farFuture is fixed so that answers can be compared, and late so that no CLI renews.
var farFuture = time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)

func (*token) Metadata(_ context.Context, req ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_token"
}

func (*token) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema.Attributes = map[string]ephemeralschema.Attribute{
		"name":  ephemeralschema.StringAttribute{Required: true, Validators: []validator.String{stringvalidator.LengthAtLeast(1)}},
		"value": ephemeralschema.StringAttribute{Computed: true, Sensitive: true},
	}
}

func (e *token) Configure(_ context.Context, req ephemeral.ConfigureRequest, _ *ephemeral.ConfigureResponse) {
	e.region, _ = req.ProviderData.(string)
}

func (e *token) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	var name types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("name"), &name)...)
	if name.IsUnknown() && req.ClientCapabilities.DeferralAllowed {
		resp.Deferred = &ephemeral.Deferred{Reason: ephemeral.DeferredReasonEphemeralResourceConfigUnknown}
		return
	}
	resp.RenewAt = farFuture
	resp.Diagnostics.Append(resp.Result.SetAttribute(ctx, path.Root("value"), e.region+"-token-"+name.ValueString())...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, leaseKey, []byte("41"))...)
}

func (*token) Renew(ctx context.Context, _ ephemeral.RenewRequest, resp *ephemeral.RenewResponse) {
	resp.RenewAt = farFuture.Add(time.Hour)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "renewed", []byte("true"))...)
}

func (*token) Close(ctx context.Context, req ephemeral.CloseRequest, resp *ephemeral.CloseResponse) {
	lease, diags := req.Private.GetKey(ctx, leaseKey)
	resp.Diagnostics.Append(diags...)
	resp.Diagnostics.AddWarning("Closed lease "+string(lease), "")
}
