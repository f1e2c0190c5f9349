package tfsdk_test

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

func ExampleState() {
	ctx := context.Background()
	type Bucket struct {
		Name types.String      `tfsdk:"name"`
		Tags map[string]string `tfsdk:"tags"`
	}
	// In a resource, the request and the response hold the state.
	state := tfsdk.State{Schema: schema.Schema{Attributes: map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
		"tags": schema.MapAttribute{Optional: true, ElementType: types.StringType},
	}}}

	diags := state.Set(ctx, Bucket{Name: types.StringValue("logs")})
	diags.Append(state.SetAttribute(ctx, path.Root("tags").AtMapKey("team"), "storage")...)

	var bucket Bucket
	diags.Append(state.Get(ctx, &bucket)...)
	fmt.Println(bucket.Name, bucket.Tags, diags.HasError())
	// Output: "logs" map[team:storage] false
}

func ExampleValueAs() {
	var ports []int
	diags := tfsdk.ValueAs(context.Background(), types.ListUnknown(types.Int64Type), &ports)
	fmt.Println(diags[0].Detail())
	// Output: The value is unknown, but the Go value is of type []int, which cannot hold an unknown value. Use types.ListOf[int].
}
