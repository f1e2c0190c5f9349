package provider_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/types"
)

type acme struct{}

type settings struct {
	Token types.String `tfsdk:"token" schema:"required,sensitive"`
}

func (acme) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "acme"
}

func (acme) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema, resp.Diagnostics = schema.For[settings]()
}

func (acme) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var s settings
	resp.Diagnostics.Append(req.Config.Get(ctx, &s)...)
	resp.ResourceData = s // Most providers pass on an API client.
}

func (acme) Resources(context.Context) []func() resource.Resource       { return nil }
func (acme) DataSources(context.Context) []func() datasource.DataSource { return nil }

// A provider with one setting, asked for its schema as Terraform would.
// A main function passes it to providerserver.Serve instead.
func Example() {
	server := providerserver.NewProtocol6(acme{})()
	resp, err := server.GetProviderSchema(context.Background(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, a := range resp.Provider.Block.Attributes {
		fmt.Println(a.Name, a.Type, a.Sensitive)
	}
	// Output: token tftypes.String true
}
