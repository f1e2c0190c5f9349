// Package provider is the quota provider: an example to copy.
//
// The resource quota_limit, in limit.go, is a model and its methods, for package typed. The
// resource quota_classic_limit, in classic_limit.go and classic_size.go, is the same one with
// requests and responses, a hand-written schema, untyped collections and a hand-written custom type.
package provider

import (
	"context"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/examples/quota/internal/api"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/typed"
	"github.com/isoform-tf/isoform/types"
)

// New returns the provider.
func New() provider.Provider { return quota{} }

type quota struct{}

type settings struct {
	File types.String `tfsdk:"file" schema:"required" doc:"The JSON file in which the API keeps its data."`
}

func (quota) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "quota"
}

func (quota) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema, resp.Diagnostics = schema.For[settings]()
}

func (quota) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var s settings
	if resp.Diagnostics.Append(req.Config.Get(ctx, &s)...); resp.Diagnostics.HasError() {
		return
	}
	if s.File.ValueString() == "" {
		resp.Diagnostics.AddAttributeError(path.Root("file"), "Missing Data File", "file is empty, or not known until apply. Set it to a fixed path.")
		return
	}
	client := api.New(s.File.ValueString())
	resp.ResourceData, resp.DataSourceData = client, client
}

// limitResource derives its schema on first use, and keeps it for every server that a test starts.
var limitResource = typed.Resource[*limit]("limit")

func (quota) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		limitResource,
		func() resource.Resource { return new(classicResource) },
	}
}

func (quota) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{
		func() datasource.DataSource { return new(limitDataSource) },
	}
}
