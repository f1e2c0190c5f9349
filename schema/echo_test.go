package schema_test

import (
	"context"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

const address = "test_object.a"

func object(lines ...string) string {
	return "resource \"test_object\" \"a\" {\n" + strings.Join(lines, "\n") + "\n}"
}

// serve offers one resource, whose API does to each object what respell does.
func serve[Model any](t *testing.T, s schema.Schema, respell func(*Model)) *providertest.Workspace {
	t.Helper()
	return providertest.New(t, providerserver.NewProtocol6(single{echo[Model]{s, respell}}))
}

type single struct{ resource resource.Resource }

func (single) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "test"
}

func (single) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)          {}
func (single) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}
func (single) DataSources(context.Context) []func() datasource.DataSource                        { return nil }

func (p single) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.resource }}
}

type echo[Model any] struct {
	schema  schema.Schema
	respell func(*Model)
}

func (echo[Model]) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "test_object"
}

func (e echo[Model]) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = e.schema
}

func (e echo[Model]) answer(ctx context.Context, from tfsdk.Plan, to *tfsdk.State) diag.Diagnostics {
	var m Model
	if diags := from.Get(ctx, &m); diags.HasError() {
		return diags
	}
	e.respell(&m)
	return to.Set(ctx, m)
}

func (e echo[Model]) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = e.answer(ctx, req.Plan, &resp.State)
}

func (e echo[Model]) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics = e.answer(ctx, tfsdk.Plan(req.State), &resp.State)
}

func (e echo[Model]) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics = e.answer(ctx, req.Plan, &resp.State)
}

func (echo[Model]) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
