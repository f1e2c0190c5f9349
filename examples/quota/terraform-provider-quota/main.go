// Terraform-provider-quota is the plugin that Terraform and OpenTofu load.
package main

import (
	"context"
	"flag"
	"log"

	"github.com/isoform-tf/isoform/examples/quota/provider"
	"github.com/isoform-tf/isoform/providerserver"
)

func main() {
	debug := flag.Bool("debug", false, "serve until interrupted, as under a debugger")
	flag.Parse()
	opts := providerserver.ServeOpts{Address: "example.com/isoform/quota", Debug: *debug}
	if err := providerserver.Serve(context.Background(), provider.New, opts); err != nil {
		log.Fatal(err)
	}
}
