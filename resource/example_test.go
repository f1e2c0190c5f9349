package resource_test

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/tfsdk"
)

// An Update that sends only what has changed.
func ExampleUpdateRequest_ChangedPaths() {
	ctx := context.Background()
	type disk struct {
		Zone string `tfsdk:"zone"`
		Size int    `tfsdk:"size"`
	}
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"zone": schema.StringAttribute{Required: true, Semantic: semantic.IgnoreCase{}},
		"size": schema.Int64Attribute{Required: true},
	}}

	// The framework builds this request.
	req := resource.UpdateRequest{State: tfsdk.State{Schema: s}, Plan: tfsdk.Plan{Schema: s}}
	diags := req.State.Set(ctx, disk{Zone: "north", Size: 10})
	diags.Append(req.Plan.Set(ctx, disk{Zone: "NORTH", Size: 20})...)

	changed, more := req.ChangedPaths(ctx)
	diags.Append(more...)
	fmt.Println(changed, diags.HasError())
	// Output: [size] false
}

func ExampleImportStatePassthroughID() {
	ctx := context.Background()
	resp := resource.ImportStateResponse{State: tfsdk.State{Schema: schema.Schema{
		Attributes: map[string]schema.Attribute{"id": schema.StringAttribute{Computed: true}},
	}}}

	// This call is the whole body of an ImportState method.
	resource.ImportStatePassthroughID(ctx, path.Root("id"), resource.ImportStateRequest{ID: "disk-7"}, &resp)

	var id string
	resp.Diagnostics.Append(resp.State.GetAttribute(ctx, path.Root("id"), &id)...)
	fmt.Println(id, resp.Diagnostics.HasError())
	// Output: disk-7 false
}
