// Terraform-provider-broad serves the broad test provider. BROAD_VARIANT is a list of words that
// choose how:
//
//	5     protocol 5 instead of 6
//	old   the first version of broad_account
//	mux   together with the SDKv2 resource broad_legacy
//	sdk   the first version of broad_account alone, written with SDKv2
package main

import (
	"context"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"

	"github.com/isoform-tf/isoform/e2e/broad"
)

const address = "example.com/test/broad"

func main() {
	if err := serve(context.Background(), strings.Fields(os.Getenv("BROAD_VARIANT"))); err != nil {
		log.Fatal(err)
	}
}

func serve(ctx context.Context, variant []string) error {
	options := broad.Options{Protocol5: slices.Contains(variant, "5"), Old: slices.Contains(variant, "old")}
	switch {
	case slices.Contains(variant, "sdk"):
		return tf5server.Serve(address, sdkProvider("broad_account").GRPCProvider)
	case slices.Contains(variant, "mux") && options.Protocol5:
		return serveMux5(ctx, options)
	case slices.Contains(variant, "mux"):
		return serveMux6(ctx, options)
	}
	serving := providerserver.ServeOpts{Address: address}
	if options.Protocol5 {
		serving.ProtocolVersion = 5
	}
	return providerserver.Serve(ctx, func() provider.Provider { return broad.New(options) }, serving)
}
