package bench

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
)

// typeName names the first resource of every benchProvider.
const typeName = "bench_r0"

// Provider returns a provider whose one resource, bench_r0, has a set of objects named items.
func Provider() provider.Provider { return benchProvider{plainSet, 1} }

// benchProvider serves count resources of one shape.
type benchProvider struct {
	shape *shape
	count int
}

func (p benchProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "bench"
	if p.shape.semanticPlanning {
		setIfOffered(resp, "EnableSemanticPlanning", true)
	}
}

func (benchProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (benchProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (benchProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p benchProvider) Resources(context.Context) []func() resource.Resource {
	out := make([]func() resource.Resource, p.count)
	for i := range out {
		out[i] = func() resource.Resource { return &benchResource{p.shape, i} }
	}
	return out
}

// benchResource follows the usual pattern: Get, call the API, Set.
type benchResource struct {
	shape *shape
	index int
}

func (r *benchResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = fmt.Sprint("bench_r", r.index)
}

func (r *benchResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.shape.schema()
}

func (r *benchResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(r.sync(ctx, req.Plan.Get, &resp.State)...)
}

func (r *benchResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics.Append(r.sync(ctx, req.State.Get, &resp.State)...)
}

func (r *benchResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(r.sync(ctx, req.Plan.Get, &resp.State)...)
}

func (r *benchResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (r *benchResource) sync(ctx context.Context, get func(context.Context, any) diag.Diagnostics, to *tfsdk.State) diag.Diagnostics {
	m := r.shape.model()
	if diags := get(ctx, m); diags.HasError() {
		return diags
	}
	if diags := m.refresh(ctx); diags.HasError() {
		return diags
	}
	return to.Set(ctx, m)
}

// hookCalls counts validator and plan modifier calls, so that skipping any is
// detected.
var hookCalls atomic.Int64

type countedModifier struct{ planmodifier.String }

func (m countedModifier) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	hookCalls.Add(1)
	m.String.PlanModifyString(ctx, req, resp)
}

type nameValidator struct{}

func (nameValidator) Description(context.Context) string         { return "must not contain spaces" }
func (nameValidator) MarkdownDescription(context.Context) string { return "must not contain spaces" }

func (v nameValidator) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	hookCalls.Add(1)
	if s := req.ConfigValue.ValueString(); s == "" || strings.Contains(s, " ") {
		resp.Diagnostics.AddAttributeError(req.Path, "Invalid name", v.Description(ctx))
	}
}
