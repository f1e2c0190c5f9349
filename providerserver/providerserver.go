// Package providerserver connects a provider to Terraform or OpenTofu.
//
// A provider's main function calls [Serve]. Tests and terraform-plugin-mux take the
// factories that [NewProtocol6] and its siblings return.
package providerserver

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/internal/fwserver"
	"github.com/isoform-tf/isoform/internal/proto5"
	"github.com/isoform-tf/isoform/provider"
)

// NewProtocol6 returns a factory of protocol 6 servers for p. Each call makes a new
// server that has not been configured.
func NewProtocol6(p provider.Provider) func() tfprotov6.ProviderServer {
	return func() tfprotov6.ProviderServer { return fwserver.New(p) }
}

// NewProtocol5 is [NewProtocol6] for protocol 5, which is what SDKv2 speaks. It has no
// state stores, and a schema with a nested attribute is an error.
func NewProtocol5(p provider.Provider) func() tfprotov5.ProviderServer {
	return func() tfprotov5.ProviderServer { return proto5.Downgrade(fwserver.New(p)) }
}

// NewProtocol6WithError is [NewProtocol6] in the form that terraform-plugin-testing takes
// as ProtoV6ProviderFactories. The factory fails only if p is nil.
func NewProtocol6WithError(p provider.Provider) func() (tfprotov6.ProviderServer, error) {
	return withError(p, NewProtocol6(p))
}

// NewProtocol5WithError is [NewProtocol5] in the form that terraform-plugin-testing takes
// as ProtoV5ProviderFactories. The factory fails only if p is nil.
func NewProtocol5WithError(p provider.Provider) func() (tfprotov5.ProviderServer, error) {
	return withError(p, NewProtocol5(p))
}

var errNoProvider = errors.New("the provider is nil; pass an implementation of provider.Provider")

func withError[Server any](p provider.Provider, factory func() Server) func() (Server, error) {
	return func() (server Server, err error) {
		if p == nil {
			return server, errNoProvider
		}
		return factory(), nil
	}
}
