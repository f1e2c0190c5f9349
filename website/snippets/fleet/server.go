package fleet

import (
	"context"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/types"
)

type server struct {
	Name   types.String `tfsdk:"name" schema:"required,replace"`
	Memory types.Int64  `tfsdk:"memory_mib" schema:"required"`
}

func newServer(name string, mib int64) server {
	return server{Name: types.StringValue(name), Memory: types.Int64Value(mib)}
}

type servers struct{ api *api }

func (servers) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_server"
}

func (r servers) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var m server
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	r.api.put(m.Name.ValueString(), m.Memory.ValueInt64())
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
	resp.Diagnostics.Append(resp.Identity.Set(ctx, identity{Name: m.Name})...)
}

// --8<-- [start:read]
func (r servers) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m server
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	mib, found := r.api.get(m.Name.ValueString())
	if !found {
		resp.State.RemoveResource(ctx)
		return
	}
	m.Memory = types.Int64Value(mib)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
	resp.Diagnostics.Append(resp.Identity.Set(ctx, identity{Name: m.Name})...)
}

// --8<-- [end:read]

// --8<-- [start:update]
func (r servers) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var m server
	resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...)
	resized, diags := req.HasChange(ctx, path.Root("memory_mib"))
	if resp.Diagnostics.Append(diags...); resp.Diagnostics.HasError() {
		return
	}
	if resized {
		r.api.put(m.Name.ValueString(), m.Memory.ValueInt64())
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

// --8<-- [end:update]

func (r servers) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m server
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); !resp.Diagnostics.HasError() {
		r.api.remove(m.Name.ValueString())
	}
}

// --8<-- [start:modifyplan]
func (servers) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() {
		return // A create or a destroy.
	}
	resized, diags := req.HasChange(ctx, path.Root("memory_mib"))
	if resp.Diagnostics.Append(diags...); resized {
		resp.Diagnostics.AddWarning("Server Will Restart", "Its memory changes.")
	}
}

// --8<-- [end:modifyplan]
