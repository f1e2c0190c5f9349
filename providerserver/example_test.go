package providerserver_test

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
)

// acme is the least that a provider must have.
type acme struct{}

func (acme) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "acme"
}

func (acme) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"endpoint": schema.StringAttribute{Optional: true}}
}

func (acme) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}
func (acme) Resources(context.Context) []func() resource.Resource                              { return nil }
func (acme) DataSources(context.Context) []func() datasource.DataSource                        { return nil }

// This is the whole of a provider's main function.
func ExampleServe() {
	debug := flag.Bool("debug", false, "run on its own, for a debugger to attach to")
	flag.Parse()

	opts := providerserver.ServeOpts{Address: "example.com/acme/acme", Debug: *debug}
	if err := providerserver.Serve(context.Background(), func() provider.Provider { return acme{} }, opts); err != nil {
		log.Fatal(err)
	}
}

// Tests and muxes take the server itself, without a process around it.
func ExampleNewProtocol6() {
	server := providerserver.NewProtocol6(acme{})()
	resp, err := server.GetProviderSchema(context.Background(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(resp.Provider.Block.Attributes[0].Name)
	// Output: endpoint
}
