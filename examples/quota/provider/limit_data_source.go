package provider

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/examples/quota/internal/api"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
)

// limitDataSource finds a limit by its bucket. It shares the resource's model.
type limitDataSource struct{ api *api.Client }

func (*limitDataSource) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_limit"
}

func (*limitDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	if resp.Schema, resp.Diagnostics = schema.For[limit](); !resp.Diagnostics.HasError() {
		resp.Schema, resp.Diagnostics = schema.ForDataSource(resp.Schema, schema.DataSourceOpts{Required: []string{"bucket"}})
	}
}

func (d *limitDataSource) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	d.api, _ = req.ProviderData.(*api.Client) // There is none during validation.
}

func (d *limitDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var m limit
	if resp.Diagnostics.Append(req.Config.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	stored, err := d.api.ForBucket(m.Bucket.ValueString())
	if err != nil {
		resp.Diagnostics.AddAttributeError(path.Root("bucket"), "Cannot Read Limit", fmt.Sprintf("Bucket %s: %v", m.Bucket, err))
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, limitFromAPI(stored))...)
}
