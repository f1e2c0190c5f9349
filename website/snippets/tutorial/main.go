// Terraform-provider-files manages JSON files on the local disk.
package main

import (
	"context"
	"log"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/resource"
)

func main() {
	opts := providerserver.ServeOpts{Address: "example.com/tutorial/files"}
	if err := providerserver.Serve(context.Background(), newProvider, opts); err != nil {
		log.Fatal(err)
	}
}

func newProvider() provider.Provider { return files{} }

type files struct{}

func (files) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "files"
}

// This provider has no settings, and no API client to make from them.
func (files) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)          {}
func (files) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

func (files) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return jsonFile{} },
	}
}

func (files) DataSources(context.Context) []func() datasource.DataSource { return nil }
