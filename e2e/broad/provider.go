// Package broad is a provider that uses every feature of terraform-plugin-framework, through that
// module's import paths. Tests build it on both frameworks and compare what it does.
//
// It has no API behind it: each computed value follows from the request, so that two builds can
// be given the same requests.
package broad

import (
	"cmp"
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/metaschema"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/statestore"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// Options chooses a variant of the provider.
type Options struct {
	Protocol5 bool // leave out what protocol 5 cannot carry
	Old       bool // serve the first version of broad_account's schema and identity
	Trace     bool // report each call of a probe as a warning

	Lists []func() list.ListResource // listings of resources that another server of a mux owns
}

// New returns the provider.
func New(o Options) provider.Provider { return broadProvider{o} }

type broadProvider struct{ Options }

const defaultRegion = "north"

func (broadProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName, resp.Version = "broad", "1.0.0"
}

func (broadProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{
		"region": providerschema.StringAttribute{Optional: true, Validators: []validator.String{stringvalidator.LengthAtLeast(1)}},
	}
}

func (broadProvider) MetaSchema(_ context.Context, _ provider.MetaSchemaRequest, resp *provider.MetaSchemaResponse) {
	resp.Schema.Attributes = map[string]metaschema.Attribute{"module": metaschema.StringAttribute{Optional: true}}
}

func (broadProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var configured types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("region"), &configured)...)
	if configured.IsUnknown() && req.ClientCapabilities.DeferralAllowed {
		resp.Deferred = &provider.Deferred{Reason: provider.DeferredReasonProviderConfigUnknown}
	}
	region := cmp.Or(configured.ValueString(), defaultRegion)
	resp.ResourceData, resp.DataSourceData, resp.EphemeralResourceData = region, region, region
	resp.ListResourceData, resp.ActionData, resp.StateStoreData = region, region, region
}

func (p broadProvider) Resources(context.Context) []func() resource.Resource {
	all := []func() resource.Resource{
		func() resource.Resource { return item{probe: probe{p.Trace}} },
		func() resource.Resource {
			if p.Old {
				return &oldAccount{}
			}
			return &account{}
		},
	}
	if p.Protocol5 {
		return all
	}
	return append(all,
		func() resource.Resource { return echoResource{"broad_nested", nestedSchema(probe{p.Trace})} },
		func() resource.Resource { return echoResource{"broad_quirk", quirkSchema()} },
	)
}

func (broadProvider) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return &lookup{} }}
}

func (broadProvider) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return []func() ephemeral.EphemeralResource{func() ephemeral.EphemeralResource { return &token{} }}
}

func (p broadProvider) ListResources(context.Context) []func() list.ListResource {
	if p.Old {
		return nil
	}
	return append(slices.Clip(p.Lists), func() list.ListResource { return &account{} })
}

func (broadProvider) Actions(context.Context) []func() action.Action {
	return []func() action.Action{func() action.Action { return &notify{} }}
}

func (p broadProvider) StateStores(context.Context) []func() statestore.StateStore {
	if p.Protocol5 {
		return nil
	}
	return []func() statestore.StateStore{func() statestore.StateStore { return &store{} }}
}
