package ephemeral_test

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/isoform-tf/isoform/ephemeral"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

// passwords makes a password that Terraform writes to neither plan nor state.
type passwords struct{}

type password struct {
	Value types.String `tfsdk:"value" schema:"computed,sensitive"`
}

func (passwords) Metadata(_ context.Context, req ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_password"
}

func (passwords) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema, resp.Diagnostics = schema.For[password]()
}

func (passwords) Open(ctx context.Context, _ ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	resp.Diagnostics.Append(resp.Result.Set(ctx, password{Value: types.StringValue(rand.Text())})...)
}

func ExampleEphemeralResource() {
	var r ephemeral.EphemeralResource = passwords{}

	// The rest is the framework's part.
	ctx := context.Background()
	var declared ephemeral.SchemaResponse
	r.Schema(ctx, ephemeral.SchemaRequest{}, &declared)
	resp := ephemeral.OpenResponse{Result: tfsdk.EphemeralResultData{Schema: declared.Schema}}
	r.Open(ctx, ephemeral.OpenRequest{}, &resp)

	var m password
	resp.Diagnostics.Append(resp.Result.Get(ctx, &m)...)
	fmt.Println(len(m.Value.ValueString()) >= 26, resp.Diagnostics)
	// Output: true []
}
