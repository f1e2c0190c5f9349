package fleet

import (
	"context"
	"crypto/rand"

	"github.com/isoform-tf/isoform/ephemeral"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
)

// --8<-- [start:ephemeral]
type password struct{}

func (password) Metadata(_ context.Context, req ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_password"
}

func (password) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"value": schema.StringAttribute{Computed: true, Sensitive: true},
	}
}

func (password) Open(ctx context.Context, _ ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	resp.Diagnostics.Append(resp.Result.SetAttribute(ctx, path.Root("value"), rand.Text())...)
}

// --8<-- [end:ephemeral]
