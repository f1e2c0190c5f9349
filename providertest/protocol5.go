package providertest

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/internal/proto5"
)

// Protocol5 adapts a protocol 5 server, of this framework or of another, for [New]:
//
//	w := providertest.New(t, providertest.Protocol5(providerserver.NewProtocol5(p)))
func Protocol5(server func() tfprotov5.ProviderServer) func() tfprotov6.ProviderServer {
	return func() tfprotov6.ProviderServer { return proto5.Upgrade(server()) }
}
