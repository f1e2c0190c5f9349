package broad

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// lookup is the data source broad_lookup.
type lookup struct{ region string }

func (*lookup) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_lookup"
}

func (*lookup) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]datasourceschema.Attribute{
		"name":    datasourceschema.StringAttribute{Required: true},
		"json":    datasourceschema.StringAttribute{Optional: true, CustomType: jsontypes.NormalizedType{}},
		"regions": datasourceschema.MapAttribute{Computed: true, ElementType: types.StringType},
	}
	resp.Schema.Blocks = map[string]datasourceschema.Block{
		"filter": datasourceschema.ListNestedBlock{NestedObject: datasourceschema.NestedBlockObject{
			Attributes: map[string]datasourceschema.Attribute{"field": datasourceschema.StringAttribute{Required: true}},
		}},
	}
}

func (d *lookup) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	d.region, _ = req.ProviderData.(string)
}

func (d *lookup) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var name types.String
	var doc jsontypes.Normalized
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("name"), &name)...)
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("json"), &doc)...)
	if name.IsUnknown() && req.ClientCapabilities.DeferralAllowed {
		resp.Deferred = &datasource.Deferred{Reason: datasource.DeferredReasonDataSourceConfigUnknown}
		return
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("json"), compact(doc))...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("regions").AtMapKey(name.ValueString()), d.region)...)
}
