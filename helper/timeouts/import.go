package timeouts

import (
	"context"
	"slices"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/types"
)

// Import prepares an imported object for a configuration that sets the create or update timeout
// in an [Attribute]. Call it last in ImportState. For a [Block] it does nothing.
//
// It stores an object with no timeouts in place of null, as Terraform lets a plan keep the stored
// value against the configured one only if neither is null.
func Import(ctx context.Context, resp *resource.ImportStateResponse) {
	attribute, ok := resp.State.Schema.GetAttributes()[name].(schema.SingleNestedAttribute)
	if !ok || resp.Diagnostics.HasError() {
		return
	}
	for operation := range attribute.Attributes {
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(name).AtName(operation), types.StringNull())...)
	}
}

// keepImported plans the configured timeouts, unless the state has none and needs none.
type keepImported struct{}

func (keepImported) Description(context.Context) string {
	return "After import, only a read, delete or default timeout is a change."
}

func (k keepImported) MarkdownDescription(ctx context.Context) string { return k.Description(ctx) }

func (keepImported) PlanModifyObject(_ context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	resp.PlanValue = req.ConfigValue
	imported := !req.StateValue.IsNull() && !sets(req.StateValue, "create", "read", "update", "delete", defaultName)
	if imported && !req.ConfigValue.IsUnknown() && !sets(req.ConfigValue, "read", "delete", defaultName) {
		resp.PlanValue = req.StateValue
	}
}

func sets(timeouts types.Object, operations ...string) bool {
	return slices.ContainsFunc(operations, func(operation string) bool {
		value, offered := timeouts.Attributes()[operation]
		return offered && !value.IsNull()
	})
}
