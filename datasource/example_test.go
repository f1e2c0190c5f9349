package datasource_test

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

// regions looks up a region by its name. The map stands in for an API's client.
type regions struct{ zones map[string][]string }

type region struct {
	Name  types.String         `tfsdk:"name" schema:"required"`
	Zones types.ListOf[string] `tfsdk:"zones" schema:"computed"`
}

func (regions) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_region"
}

func (regions) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema, resp.Diagnostics = schema.For[region]()
}

func (d regions) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var m region
	if resp.Diagnostics.Append(req.Config.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	zones, found := d.zones[m.Name.ValueString()]
	if !found {
		resp.Diagnostics.AddAttributeError(path.Root("name"), "No Such Region", "Check the spelling of "+m.Name.String()+".")
		return
	}
	m.Zones = types.NewList(zones)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func ExampleDataSource() {
	var d datasource.DataSource = regions{map[string][]string{"north": {"north-a", "north-b"}}}

	// The rest is the framework's part.
	ctx := context.Background()
	var declared datasource.SchemaResponse
	d.Schema(ctx, datasource.SchemaRequest{}, &declared)
	resp := datasource.ReadResponse{State: tfsdk.State{Schema: declared.Schema}}
	diags := resp.State.Set(ctx, region{Name: types.StringValue("north")})
	d.Read(ctx, datasource.ReadRequest{Config: tfsdk.Config(resp.State)}, &resp)

	var m region
	diags.Append(resp.State.Get(ctx, &m)...)
	fmt.Println(m.Zones, diags, resp.Diagnostics)
	// Output: ["north-a","north-b"] [] []
}
