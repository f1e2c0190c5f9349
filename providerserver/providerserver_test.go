package providerserver_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
)

const address = "example.com/acme/cloud"

// cloud is a provider whose block has one attribute.
type cloud struct{ attribute schema.Attribute }

func (cloud) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "cloud"
}

func (c cloud) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"login": c.attribute}
}

func (cloud) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}
func (cloud) DataSources(context.Context) []func() datasource.DataSource                        { return nil }
func (cloud) Resources(context.Context) []func() resource.Resource                              { return nil }

func plain() provider.Provider { return cloud{schema.StringAttribute{Optional: true}} }

func TestFactories(t *testing.T) {
	nested := cloud{schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{"user": schema.StringAttribute{Optional: true}}}}
	for _, tt := range []struct {
		provider provider.Provider
		fits5    bool
	}{{plain(), true}, {nested, false}} {
		six, err := providerserver.NewProtocol6WithError(tt.provider)()
		if err != nil {
			t.Fatal(err)
		}
		got6, err := six.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
		if err != nil || len(got6.Diagnostics) > 0 || got6.Provider.Block.Attributes[0].Name != "login" {
			t.Errorf("protocol 6 gives %+v, %v", got6, err)
		}

		five, err := providerserver.NewProtocol5WithError(tt.provider)()
		if err != nil {
			t.Fatal(err)
		}
		switch got5, err := five.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{}); {
		case err != nil:
			t.Error(err)
		case tt.fits5 && (len(got5.Diagnostics) > 0 || got5.Provider.Block.Attributes[0].Name != "login"):
			t.Errorf("protocol 5 gives %+v", got5)
		case !tt.fits5 && (len(got5.Diagnostics) != 1 || !strings.Contains(got5.Diagnostics[0].Detail, "login is a nested attribute")):
			t.Errorf("protocol 5 gives %+v for a nested attribute", got5)
		}
	}
}

func TestNilProvider(t *testing.T) {
	opts := providerserver.ServeOpts{Address: address}
	_, err5 := providerserver.NewProtocol5WithError(nil)()
	_, err6 := providerserver.NewProtocol6WithError(nil)()
	for i, err := range []error{
		err5, err6, providerserver.Serve(t.Context(), nil, opts), providerserver.Serve(t.Context(), func() provider.Provider { return nil }, opts),
	} {
		if err == nil || !strings.Contains(err.Error(), "provider is nil") {
			t.Errorf("case %d gives %v", i, err)
		}
	}
}

func TestServeRefusesBadOptions(t *testing.T) {
	for opts, want := range map[providerserver.ServeOpts]string{
		{}:                                     "hostname/namespace/type",
		{Address: "acme/cloud"}:                "hostname/namespace/type",
		{Address: "example.com//cloud"}:        "hostname/namespace/type",
		{Address: "https://" + address}:        "no scheme",
		{Address: address + "\n"}:              `cloud\n"`,
		{Address: "\uFEFF" + address}:          `"\ufeffexample`,
		{Address: address, ProtocolVersion: 4}: "ProtocolVersion is 4",
	} {
		if err := providerserver.Serve(t.Context(), plain, opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", opts, err, want)
		}
	}
}

// Serve takes over the process, so the test binary runs again as the plugin.
const serveVariable = "ISOFORM_TEST_SERVE"

func TestMain(m *testing.M) {
	opts := providerserver.ServeOpts{Address: address}
	if _, err := fmt.Sscan(os.Getenv(serveVariable), &opts.ProtocolVersion, &opts.Debug); err != nil {
		os.Exit(m.Run())
	}
	fmt.Println(providerserver.Serve(context.Background(), plain, opts))
}

func TestServeAnnouncesItsProtocol(t *testing.T) {
	reattach := `TF_REATTACH_PROVIDERS='{"` + address + `":{"Protocol":"grpc","ProtocolVersion":`
	for options, want := range map[string]string{
		"0 false": "1|6|", "5 false": "1|5|", "6 false": "1|6|",
		"0 true": reattach + "6", "5 true": reattach + "5",
	} {
		t.Run(options, func(t *testing.T) {
			ctx, stop := context.WithTimeout(t.Context(), time.Minute)
			defer stop()
			// Unlike t.TempDir, this is short enough for the path of a socket.
			sockets, err := os.MkdirTemp("", "serve") //nolint:usetesting // see above
			if err != nil {
				t.Fatal(err)
			}
			defer os.RemoveAll(sockets)

			plugin := exec.CommandContext(ctx, os.Args[0])
			plugin.Env = append(os.Environ(), serveVariable+"="+options, "PLUGIN_UNIX_SOCKET_DIR="+sockets,
				"TF_PLUGIN_MAGIC_COOKIE=d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2")
			stdout, err := plugin.StdoutPipe()
			if err != nil {
				t.Fatal(err)
			}
			if err := plugin.Start(); err != nil {
				t.Fatal(err)
			}
			var output string
			for lines := bufio.NewScanner(stdout); !strings.Contains(output, "grpc") && lines.Scan(); {
				output = lines.Text()
			}
			stop()
			_ = plugin.Wait() // it was killed
			if !strings.Contains(output, want) {
				t.Errorf("the plugin printed %q, want %q", output, want)
			}
		})
	}
}
