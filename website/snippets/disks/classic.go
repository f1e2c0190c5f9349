package disks

import (
	"cmp"
	"context"
	"os"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/typed"
	"github.com/isoform-tf/isoform/types"
)

// New returns a classic provider with a typed resource. All its configurations share the client.
func New(client *Client) provider.Provider { return cloud{client} }

type cloud struct{ client *Client }

func (cloud) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "cloud"
}

func (cloud) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema, resp.Diagnostics = schema.For[settings]()
}

func (p cloud) connect(token string) *Client {
	p.client.Token = token
	return p.client
}

// --8<-- [start:configure]

type settings struct {
	Token types.String `tfsdk:"token" schema:"optional,sensitive"`
}

func (p cloud) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var s settings
	if resp.Diagnostics.Append(req.Config.Get(ctx, &s)...); resp.Diagnostics.HasError() {
		return
	}
	// This comes first, or an unknown token would pass for an empty one and fall back.
	if s.Token.IsUnknown() {
		if req.ClientCapabilities.DeferralAllowed {
			resp.Deferred = &provider.Deferred{Reason: provider.DeferredReasonProviderConfigUnknown}
		}
		return
	}
	token := cmp.Or(s.Token.ValueString(), os.Getenv("CLOUD_TOKEN"))
	if token == "" {
		resp.Diagnostics.AddAttributeError(path.Root("token"), "Missing Token", "Set token, or the variable CLOUD_TOKEN.")
		return
	}
	resp.Secrets = []string{token}
	resp.ResourceData = p.connect(token)
}

// --8<-- [end:configure]

// --8<-- [start:resources]

func (cloud) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{typed.Resource[*Disk]("disk")}
}

// --8<-- [end:resources]

func (cloud) DataSources(context.Context) []func() datasource.DataSource { return nil }
