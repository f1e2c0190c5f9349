package native

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

// serve returns a provider of one resource with the model M. api stands in for the remote API.
func serve[M any](name string, declare func() (schema.Schema, diag.Diagnostics), api func(*M)) tfprotov6.ProviderServer {
	return providerserver.NewProtocol6(single{modelled[M]{name, declare, api}})()
}

type single struct{ resource resource.Resource }

func (single) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "bench"
}

func (single) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)          {}
func (single) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}
func (single) DataSources(context.Context) []func() datasource.DataSource                        { return nil }

func (p single) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.resource }}
}

type modelled[M any] struct {
	name    string
	declare func() (schema.Schema, diag.Diagnostics)
	api     func(*M)
}

func (r modelled[M]) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.name
}

func (r modelled[M]) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema, resp.Diagnostics = r.declare()
}

func (r modelled[M]) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = r.sync(ctx, tfsdk.State(req.Plan), &resp.State)
}

func (r modelled[M]) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics = r.sync(ctx, req.State, &resp.State)
}

func (r modelled[M]) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics = r.sync(ctx, tfsdk.State(req.Plan), &resp.State)
}

func (modelled[M]) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (r modelled[M]) sync(ctx context.Context, from tfsdk.State, to *tfsdk.State) diag.Diagnostics {
	var m M
	if diags := from.Get(ctx, &m); diags.HasError() {
		return diags
	}
	r.api(&m)
	return to.Set(ctx, &m)
}
