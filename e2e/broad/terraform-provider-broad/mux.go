package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"

	"github.com/isoform-tf/isoform/e2e/broad"
)

const legacy = "broad_legacy"

func serveMux5(ctx context.Context, options broad.Options) error {
	options.Lists = append(options.Lists, func() list.ListResource { return legacyList5{} })
	mux, err := tf5muxserver.NewMuxServer(ctx, providerserver.NewProtocol5(broad.New(options)), sdkProvider(legacy).GRPCProvider)
	if err != nil {
		return err
	}
	return tf5server.Serve(address, mux.ProviderServer)
}

func serveMux6(ctx context.Context, options broad.Options) error {
	sdk, err := tf5to6server.UpgradeServer(ctx, sdkProvider(legacy).GRPCProvider)
	if err != nil {
		return err
	}
	schemas, err := sdk.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		return err
	}
	identities, err := sdk.GetResourceIdentitySchemas(ctx, &tfprotov6.GetResourceIdentitySchemasRequest{})
	if err != nil {
		return err
	}
	options.Lists = append(options.Lists, func() list.ListResource {
		return legacyList6{schema: schemas.ResourceSchemas[legacy], identity: identities.IdentitySchemas[legacy]}
	})
	mux, err := tf6muxserver.NewMuxServer(ctx, providerserver.NewProtocol6(broad.New(options)), func() tfprotov6.ProviderServer { return sdk })
	if err != nil {
		return err
	}
	return tf6server.Serve(address, mux.ProviderServer)
}
