package providerserver_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/isoform-tf/isoform/action"
	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/ephemeral"
	"github.com/isoform-tf/isoform/list"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/statestore"
)

// The protocol_*_test.go files play the client, for what no released CLI asks of a provider.

// typeName is that of every member of a catalog.
const typeName = "cloud_thing"

// catalog is a provider with at most one member of each kind.
type catalog struct {
	cloud
	defers     bool
	resource   resource.Resource
	dataSource datasource.DataSource
	ephemeral  ephemeral.EphemeralResource
	action     action.Action
	list       list.ListResource
	store      statestore.StateStore
}

func (catalog) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (c catalog) Configure(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	if c.defers {
		resp.Deferred = &provider.Deferred{Reason: provider.DeferredReasonProviderConfigUnknown}
	}
}

func only[T comparable](member T) []func() T {
	if member == *new(T) {
		return nil
	}
	return []func() T{func() T { return member }}
}

func (c catalog) Resources(context.Context) []func() resource.Resource { return only(c.resource) }
func (c catalog) DataSources(context.Context) []func() datasource.DataSource {
	return only(c.dataSource)
}
func (c catalog) Actions(context.Context) []func() action.Action             { return only(c.action) }
func (c catalog) ListResources(context.Context) []func() list.ListResource   { return only(c.list) }
func (c catalog) StateStores(context.Context) []func() statestore.StateStore { return only(c.store) }
func (c catalog) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return only(c.ephemeral)
}

// thing is a resource whose operations must not be called.
type thing struct {
	resource.Resource
	schema   schema.Schema
	behavior resource.ResourceBehavior
}

func (r thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName, resp.ResourceBehavior = typeName, r.behavior
}

func (r thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema
}

// stringsNamed is a schema of optional strings.
func stringsNamed(version int64, names ...string) schema.Schema {
	s := schema.Schema{Version: version, Attributes: map[string]schema.Attribute{}}
	for _, name := range names {
		s.Attributes[name] = schema.StringAttribute{Optional: true}
	}
	return s
}

// server has the RPCs of both protocols.
type server interface {
	tfprotov6.ProviderServer
	tfprotov6.ListResourceServer
	tfprotov6.ActionServer
}

func eachProtocol(t *testing.T, p provider.Provider, test func(t *testing.T, s server)) {
	t.Helper()
	t.Run("protocol5", func(t *testing.T) { test(t, as[server](t, providertest.Protocol5(providerserver.NewProtocol5(p))())) })
	t.Run("protocol6", func(t *testing.T) { test(t, as[server](t, providerserver.NewProtocol6(p)())) })
}

func as[T any](t *testing.T, s tfprotov6.ProviderServer) T {
	t.Helper()
	narrowed, ok := s.(T)
	if !ok {
		t.Fatalf("%T lacks some RPCs", s)
	}
	return narrowed
}

// must is for steps that fail only if the test itself is wrong.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func fromJSON(text string) *tfprotov6.DynamicValue {
	return &tfprotov6.DynamicValue{JSON: []byte(text)}
}

// shown is v as a state file would hold it, or "unknown", or "" if it is absent.
func shown(v *tfprotov6.DynamicValue, typ tftypes.Type) string {
	if v == nil {
		return ""
	}
	if len(v.JSON) > 0 {
		return string(v.JSON)
	}
	ctyType := must(ctyjson.UnmarshalType(must(json.Marshal(typ))))
	value := must(ctymsgpack.Unmarshal(v.MsgPack, ctyType))
	if !value.IsKnown() {
		return "unknown"
	}
	return string(must(ctyjson.Marshal(value, ctyType)))
}

func typeOf(s schema.Schema) tftypes.Type { return s.Type().TerraformType(context.Background()) }

func want[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// wantTitle demands one diagnostic with that summary, or none if it is empty.
func wantTitle(t *testing.T, diags []*tfprotov6.Diagnostic, title string) {
	t.Helper()
	if title == "" && len(diags) == 0 || len(diags) == 1 && diags[0].Summary == title {
		return
	}
	t.Errorf("got the diagnostics %s, want %q", must(json.Marshal(diags)), title)
}
