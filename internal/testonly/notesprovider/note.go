package notesprovider

import (
	"context"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/types"
)

// Note is the model of notes_note.
type Note struct {
	ID       types.String `tfsdk:"id"`
	Title    types.String `tfsdk:"title"`
	Text     types.String `tfsdk:"text"`
	Revision types.Int64  `tfsdk:"revision"`
}

type noteResource struct{ api *notes }

func (*noteResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "notes_note"
}

func (*noteResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"id":       schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{planmodifier.UseStateForUnknown()}},
		"title":    schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{planmodifier.RequiresReplace()}},
		"text":     schema.StringAttribute{Optional: true},
		"revision": schema.Int64Attribute{Computed: true},
	}}
}

func (r *noteResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var note Note
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &note)...); resp.Diagnostics.HasError() {
		return
	}
	note.ID, note.Revision = note.Title, types.Int64Value(1)
	if _, taken := r.api.get(note.ID.ValueString()); taken {
		resp.Diagnostics.AddAttributeError(path.Root("title"), "Title is taken", "Another note has this title.")
		return
	}
	r.api.put(note)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "shard", []byte("7"))...)
	resp.Diagnostics.Append(resp.State.Set(ctx, note)...)
}

func (r *noteResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var id string
	if resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...); resp.Diagnostics.HasError() {
		return
	}
	if note, ok := r.api.get(id); ok {
		resp.Diagnostics.Append(resp.State.Set(ctx, note)...)
	} else {
		resp.State.RemoveResource(ctx)
	}
}

func (r *noteResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var note Note
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &note)...); resp.Diagnostics.HasError() {
		return
	}
	old, _ := r.api.get(note.ID.ValueString())
	note.Revision = types.Int64Value(old.Revision.ValueInt64() + 1)
	r.api.put(note)
	resp.Diagnostics.Append(resp.State.Set(ctx, note)...)
}

func (r *noteResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	r.api.remove(id)
}

func (*noteResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}
