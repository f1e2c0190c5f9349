package trial

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
)

type thingProvider struct{ api *api }

func (thingProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "lifecycle"
}

func (thingProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (thingProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (thingProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p thingProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return thing(p) },
		func() resource.Resource { return source{} },
	}
}

// thing is the resource on trial. It sends its plan to the API, and stores the answer.
type thing struct{ api *api }

func (thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "lifecycle_thing"
}

func (r thing) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes, resp.Schema.Blocks = r.api.schema.members(ctx)
}

func (r thing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.api.write(r.api.schema.read(req.Plan.Raw))
	r.store(ctx, &resp.State)
}

func (r thing) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	r.store(ctx, &resp.State)
}

func (r thing) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.api.write(r.api.schema.read(req.Plan.Raw))
	r.store(ctx, &resp.State)
}

func (thing) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (thing) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root(Etag), req, resp)
}

func (r thing) store(ctx context.Context, state *tfsdk.State) {
	state.Raw = r.api.schema.raw(r.api.answer(), state.Schema.Type().TerraformType(ctx))
}

// source is where unknown values come from. Once it is created, its index is zero.
type source struct{}

func (source) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "lifecycle_source"
}

func (source) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"index": schema.Int64Attribute{Computed: true}}
}

func (source) Create(ctx context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = resp.State.SetAttribute(ctx, path.Root("index"), 0)
}

func (source) Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {}
func (source) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}
func (source) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
