package timeouts

import (
	"context"
	"fmt"
	"time"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

// Create returns a context that ends after the configured create timeout, or else after fallback.
// Its [context.Cause] then names the timeout. A schema without "timeouts" adds an error to resp.
func Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse, fallback time.Duration) (context.Context, context.CancelFunc) {
	return limit(ctx, "create", req.Config, &resp.Diagnostics, fallback)
}

// Read is [Create] for the read timeout.
func Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse, fallback time.Duration) (context.Context, context.CancelFunc) {
	return limit(ctx, "read", tfsdk.Config(req.State), &resp.Diagnostics, fallback)
}

// Update is [Create] for the update timeout.
func Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse, fallback time.Duration) (context.Context, context.CancelFunc) {
	return limit(ctx, "update", req.Config, &resp.Diagnostics, fallback)
}

// Delete is [Create] for the delete timeout.
func Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse, fallback time.Duration) (context.Context, context.CancelFunc) {
	return limit(ctx, "delete", tfsdk.Config(req.State), &resp.Diagnostics, fallback)
}

func limit(ctx context.Context, operation string, source tfsdk.Config, diags *diag.Diagnostics, fallback time.Duration) (context.Context, context.CancelFunc) {
	var all types.Object
	diags.Append(source.GetAttribute(ctx, path.Root(name), &all)...)
	setting, offered := operation, all.AttributeTypes(ctx)
	if offered[operation] == nil && offered[defaultName] != nil {
		setting = defaultName
	}
	at := path.Root(name).AtName(setting)

	text, _ := all.Attributes()[setting].(types.String)
	timeout, ok := parse(text)
	if !ok {
		timeout = fallback
	}
	if !ok && !text.IsNull() {
		// Only old state can hold this, and an error would block the apply that mends it.
		diags.AddAttributeWarning(at, "Invalid Timeout", fmt.Sprintf("%s is %s, so %s is used. Set a duration %s.", at, text, fallback, examples))
	}
	return context.WithTimeoutCause(ctx, timeout, fmt.Errorf("%s of %s ran out: %w", at, timeout, context.DeadlineExceeded))
}
