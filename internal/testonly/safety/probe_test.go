package safety_test

import (
	"context"

	"github.com/isoform-tf/isoform/action"
	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/ephemeral"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/list"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/statestore"
)

// typeName names the probe's one implementation of each kind.
const typeName = "probe_thing"

// probe is a provider that tells a test whenever any of its code runs.
type probe struct {
	// on may panic, block or report. ctx and diags are nil where the code has none.
	on func(ctx context.Context, site string, diags *diag.Diagnostics)
	// created runs at the end of a successful Create.
	created func(context.Context, resource.CreateRequest, *resource.CreateResponse)
	// edit changes the resource's schema.
	edit func(*schema.Schema)
	// results is how many results a list has after its first.
	results int
	// suffix ends each name that a state store or list makes up.
	suffix string
}

func (p *probe) at(ctx context.Context, site string, diags *diag.Diagnostics) {
	if p.on != nil {
		p.on(ctx, site, diags)
	}
}

// bare is at for code that gets no context.
func (p *probe) bare(site string) {
	var none context.Context
	p.at(none, site, nil)
}

func (p *probe) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	p.bare("provider.Metadata")
	resp.TypeName = "probe"
}

func (p *probe) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = p.schema("provider")
}

func (p *probe) MetaSchema(_ context.Context, _ provider.MetaSchemaRequest, resp *provider.MetaSchemaResponse) {
	p.bare("provider.MetaSchema")
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{"module": schema.StringAttribute{Optional: true}}}
}

func (p *probe) ValidateConfig(ctx context.Context, _ provider.ValidateConfigRequest, resp *provider.ValidateConfigResponse) {
	p.at(ctx, "provider.ValidateConfig", &resp.Diagnostics)
}

func (p *probe) Configure(ctx context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	p.at(ctx, "provider.Configure", &resp.Diagnostics)
}

func offer[T any](p *probe, kind string, impl T) []func() T {
	p.bare(kind + ".offer")
	return []func() T{func() T { p.bare(kind + ".factory"); return impl }}
}

func (p *probe) Resources(context.Context) []func() resource.Resource {
	return offer[resource.Resource](p, "resource", thing{p})
}

func (p *probe) DataSources(context.Context) []func() datasource.DataSource {
	return offer[datasource.DataSource](p, "datasource", source{p})
}

func (p *probe) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return offer[ephemeral.EphemeralResource](p, "ephemeral", lease{p})
}

func (p *probe) Functions(context.Context) []func() function.Function {
	return offer[function.Function](p, "function", echo{p})
}

func (p *probe) ListResources(context.Context) []func() list.ListResource {
	return offer[list.ListResource](p, "list", search{p})
}

func (p *probe) Actions(context.Context) []func() action.Action {
	return offer[action.Action](p, "action", deed{p})
}

func (p *probe) StateStores(context.Context) []func() statestore.StateStore {
	return offer[statestore.StateStore](p, "statestore", store{p})
}
