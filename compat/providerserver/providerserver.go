// Package providerserver serves a provider that was written for terraform-plugin-framework.
//
// It differs from [github.com/isoform-tf/isoform/providerserver] in one thing: the provider's
// own equality hooks, the shape of dynamic values and the narrowing of floats cancel no edit
// in a plan until EnableSemanticPlanning is set.
package providerserver

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/provider"
	native "github.com/isoform-tf/isoform/providerserver"
)

// switched marks a provider for the server, which unwraps it before any use.
type switched struct{ provider.Provider }

// SwitchedProvider returns the provider itself, with all of its optional methods.
func (s switched) SwitchedProvider() provider.Provider { return s.Provider }

func mark(p provider.Provider) provider.Provider {
	if p == nil {
		return nil
	}
	return switched{p}
}

// NewProtocol5 stands for [native.NewProtocol5].
func NewProtocol5(p provider.Provider) func() tfprotov5.ProviderServer {
	return native.NewProtocol5(mark(p))
}

// NewProtocol5WithError stands for [native.NewProtocol5WithError].
func NewProtocol5WithError(p provider.Provider) func() (tfprotov5.ProviderServer, error) {
	return native.NewProtocol5WithError(mark(p))
}

// NewProtocol6 stands for [native.NewProtocol6].
func NewProtocol6(p provider.Provider) func() tfprotov6.ProviderServer {
	return native.NewProtocol6(mark(p))
}

// NewProtocol6WithError stands for [native.NewProtocol6WithError].
func NewProtocol6WithError(p provider.Provider) func() (tfprotov6.ProviderServer, error) {
	return native.NewProtocol6WithError(mark(p))
}

// Serve stands for [native.Serve].
func Serve(ctx context.Context, providerFunc func() provider.Provider, opts ServeOpts) error {
	if providerFunc == nil {
		return native.Serve(ctx, nil, opts)
	}
	return native.Serve(ctx, func() provider.Provider { return mark(providerFunc()) }, opts)
}

// ServeOpts stands for [native.ServeOpts].
type ServeOpts = native.ServeOpts
