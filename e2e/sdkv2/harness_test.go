package sdkv2

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdkdiag "github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
)

const address = "demo_thing.a"

func thing(body string) string { return "resource \"demo_thing\" \"a\" {\n" + body + "\n}" }

type (
	fields     = map[string]*sdk.Schema
	attributes = map[string]schema.Attribute
	blocks     = map[string]schema.Block
)

// original returns a workspace with r as the only resource of an SDKv2 provider. An operation
// that r lacks does nothing.
func original(t *testing.T, r *sdk.Resource) *providertest.Workspace {
	t.Helper()
	return originalIn(t, &sdk.Provider{}, r)
}

func originalIn(t *testing.T, p *sdk.Provider, r *sdk.Resource) *providertest.Workspace {
	t.Helper()
	nothing := withData(func(*sdk.ResourceData) {})
	create := r.CreateContext
	r.CreateContext = func(ctx context.Context, d *sdk.ResourceData, meta any) sdkdiag.Diagnostics {
		if d.SetId("1"); create == nil {
			return nil
		}
		return create(ctx, d, meta)
	}
	if r.ReadContext == nil {
		r.ReadContext = nothing
	}
	if r.UpdateContext == nil {
		r.UpdateContext = nothing
	}
	if r.DeleteContext == nil {
		r.DeleteContext = nothing
	}
	r.Schema = with(r.Schema, "note", &sdk.Schema{Type: sdk.TypeString, Optional: true})
	p.ResourcesMap = map[string]*sdk.Resource{"demo_thing": r}
	must(t, p.InternalValidate())
	return providertest.New(t, providertest.Protocol5(func() tfprotov5.ProviderServer { return sdk.NewGRPCProviderServer(p) }))
}

func withData(f func(*sdk.ResourceData)) func(context.Context, *sdk.ResourceData, any) sdkdiag.Diagnostics {
	return func(_ context.Context, d *sdk.ResourceData, _ any) sdkdiag.Diagnostics { f(d); return nil }
}

func with[V any](m map[string]V, key string, value V) map[string]V {
	all := map[string]V{key: value}
	maps.Copy(all, m)
	return all
}

// port is a resource on isoform. It stores its plan, and then calls the hook if there is one.
// Like an original, it has an id, and a note to edit.
type port struct {
	attributes attributes
	blocks     blocks
	version    int64
	upgraders  map[int64]resource.StateUpgrader

	configure  func(resource.ConfigureRequest)
	modifyPlan func(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse)
	create     func(context.Context, resource.CreateRequest, *resource.CreateResponse)
	read       func(context.Context, resource.ReadRequest, *resource.ReadResponse)
	update     func(context.Context, resource.UpdateRequest, *resource.UpdateResponse)

	settings          attributes
	configureProvider func(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse)
}

var stable = []planmodifier.String{planmodifier.UseStateForUnknown()}

func ported(t *testing.T, p port) *providertest.Workspace {
	t.Helper()
	return providertest.New(t, providertest.Protocol5(providerserver.NewProtocol5(portProvider{p})))
}

func (port) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "demo_thing"
}

func (p port) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	all := attributes{"id": schema.StringAttribute{Computed: true, PlanModifiers: stable}, "note": schema.StringAttribute{Optional: true}}
	maps.Copy(all, p.attributes)
	resp.Schema = schema.Schema{Version: p.version, Attributes: all, Blocks: p.blocks}
}

func (p port) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	if p.configure != nil {
		p.configure(req)
	}
}

func (p port) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if p.modifyPlan != nil {
		p.modifyPlan(ctx, req, resp)
	}
}

func (p port) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), "1")...)
	if p.create != nil {
		p.create(ctx, req, resp)
	}
}

func (p port) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if p.read != nil {
		p.read(ctx, req, resp)
	}
}

func (p port) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if p.update != nil {
		p.update(ctx, req, resp)
	}
	if !resp.Diagnostics.HasError() {
		resp.State.Raw = req.Plan.Raw
	}
}

func (port) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (port) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

func (p port) UpgradeState(context.Context) map[int64]resource.StateUpgrader { return p.upgraders }

type portProvider struct{ port port }

func (portProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "demo"
}

func (p portProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = p.port.settings
}

func (p portProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	if p.port.configureProvider != nil {
		p.port.configureProvider(ctx, req, resp)
	}
}

func (portProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p portProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.port }}
}

// both puts an original and its port through the same steps.
func both(t *testing.T, r *sdk.Resource, p port, steps func(*testing.T, *providertest.Workspace)) {
	t.Helper()
	t.Run("SDKv2", func(t *testing.T) { steps(t, original(t, r)) })
	t.Run("isoform", func(t *testing.T) { steps(t, ported(t, p)) })
}

// edits applies one body, and checks what a change to each of the others would do.
func edits(from string, to map[string]providertest.Action) func(*testing.T, *providertest.Workspace) {
	return func(t *testing.T, w *providertest.Workspace) {
		w.Apply(thing(from))
		for body, want := range to {
			if got := w.Plan(thing(body)).Action(address); got != want {
				t.Errorf("%s: got %s, want %s", body, got, want)
			}
		}
	}
}

// verdicts checks which bodies pass validation.
func verdicts(valid, invalid []string) func(*testing.T, *providertest.Workspace) {
	return func(_ *testing.T, w *providertest.Workspace) {
		for _, body := range valid {
			w.Validate(thing(body))
		}
		for _, body := range invalid {
			w.ExpectError("").Validate(thing(body))
		}
	}
}

// journal collects what the operations of a resource have seen.
type journal []string

func (j *journal) note(values ...any) { *j = append(*j, fmt.Sprintf("%v", values)) }

// expect also empties the journal, for the other side's turn.
func (j *journal) expect(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(*j, want) {
		t.Errorf("saw %q, want %q", *j, want)
	}
	*j = nil
}

// get reads a value of a configuration, plan or state.
func get[V any](ctx context.Context, from interface {
	GetAttribute(context.Context, path.Path, any) diag.Diagnostics
}, name string, diags *diag.Diagnostics,
) (value V) {
	diags.Append(from.GetAttribute(ctx, path.Root(name), &value)...)
	return value
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
