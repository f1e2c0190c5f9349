package cli

import (
	"context"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
)

// namespace is the one that both CLIs assume, so configurations need no required_providers block.
const namespace = "hashicorp"

// Provider is a provider that a [Dir] offers to its CLI.
type Provider struct {
	name   string
	folder string
	serve  func(ctx context.Context, t *testing.T, started chan *plugin.ReattachConfig) error
}

// Binary is the program terraform-provider-NAME in folder. The CLI starts it afresh for each phase.
func Binary(name, folder string) Provider {
	return Provider{name: name, folder: folder}
}

// Protocol6 is a protocol 6 server that runs inside the test, as providerserver.NewProtocol6 returns it.
func Protocol6(name string, server func() tfprotov6.ProviderServer) Provider {
	return Provider{name: name, serve: func(ctx context.Context, t *testing.T, started chan *plugin.ReattachConfig) error {
		t.Helper()
		return tf6server.Serve(namespace+"/"+name, server, tf6server.WithDebug(ctx, started, nil),
			tf6server.WithGoPluginLogger(hclog.NewNullLogger()), tf6server.WithLoggingSink(t), tf6server.WithoutLogStderrOverride())
	}}
}

// Protocol5 is [Protocol6] for protocol 5.
func Protocol5(name string, server func() tfprotov5.ProviderServer) Provider {
	return Provider{name: name, serve: func(ctx context.Context, t *testing.T, started chan *plugin.ReattachConfig) error {
		t.Helper()
		return tf5server.Serve(namespace+"/"+name, server, tf5server.WithDebug(ctx, started, nil),
			tf5server.WithGoPluginLogger(hclog.NewNullLogger()), tf5server.WithLoggingSink(t), tf5server.WithoutLogStderrOverride())
	}}
}

// attachment is one entry of TF_REATTACH_PROVIDERS.
type attachment struct {
	Protocol        plugin.Protocol
	ProtocolVersion int
	Pid             int
	Test            bool
	Addr            struct{ Network, String string }
}

// start serves p until the test ends.
func (p Provider) start(t *testing.T) attachment {
	t.Helper()
	started, stopped := make(chan *plugin.ReattachConfig), make(chan error, 1)
	go func() { stopped <- p.serve(t.Context(), t, started) }()
	var a attachment
	select {
	case c := <-started:
		t.Cleanup(func() { <-stopped })
		a = attachment{Protocol: c.Protocol, ProtocolVersion: c.ProtocolVersion, Pid: c.Pid, Test: c.Test}
		a.Addr.Network, a.Addr.String = c.Addr.Network(), c.Addr.String()
	case err := <-stopped:
		t.Fatalf("provider %s did not start: %v", p.name, err)
	}
	return a
}
