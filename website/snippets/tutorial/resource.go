package main

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

type jsonFile struct{}

func (jsonFile) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_json"
}

func (jsonFile) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema, resp.Diagnostics = schema.For[model]()
}

func (jsonFile) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	apply(ctx, req.Plan, &resp.State, &resp.Diagnostics)
}

func (jsonFile) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	apply(ctx, req.Plan, &resp.State, &resp.Diagnostics)
}

func apply(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State, diags *diag.Diagnostics) {
	var m model
	if diags.Append(plan.Get(ctx, &m)...); diags.HasError() {
		return
	}
	if err := m.write(); err != nil {
		diags.AddError("Cannot Write File", err.Error())
		return
	}
	diags.Append(state.Set(ctx, m)...)
}

func (jsonFile) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m model
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	switch err := m.read(); {
	case errors.Is(err, fs.ErrNotExist):
		resp.State.RemoveResource(ctx) // The next plan creates it again.
	case err != nil:
		resp.Diagnostics.AddError("Cannot Read File", err.Error())
	default:
		resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
	}
}

func (jsonFile) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m model
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	if err := os.Remove(m.Path.ValueString()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		resp.Diagnostics.AddError("Cannot Delete File", err.Error())
	}
}
