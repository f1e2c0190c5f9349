// Terraform-provider-demo is what install-check.sh builds. Its plan is quiet only on isoform: Read
// returns the configured 10.4 as a float64.
package main

import (
	"context"
	"log"
	"math/big"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func main() {
	err := providerserver.Serve(context.Background(), func() provider.Provider { return demo{} },
		providerserver.ServeOpts{Address: "example.com/test/demo"})
	if err != nil {
		log.Fatal(err)
	}
}

type demo struct{}

func (demo) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "demo"
}

func (demo) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)          {}
func (demo) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}
func (demo) DataSources(context.Context) []func() datasource.DataSource                        { return nil }

func (demo) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return limit{} }}
}

type limit struct{}

func (limit) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "demo_limit"
}

func (limit) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"percent": schema.NumberAttribute{Required: true},
		"etag":    schema.StringAttribute{Computed: true},
	}}
}

func (limit) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("etag"), "1")...)
}

func (limit) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("percent"), types.NumberValue(big.NewFloat(10.4)))...)
}

func (limit) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}
func (limit) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
