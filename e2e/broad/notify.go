package broad

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	actionschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// notify is the action broad_notify. It reports progress for each recipient, and fails at an empty one.
type notify struct{ region string }

func (*notify) Metadata(_ context.Context, req action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_notify"
}

func (*notify) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema.Attributes = map[string]actionschema.Attribute{
		"names": actionschema.ListAttribute{Required: true, ElementType: types.StringType},
		"key":   actionschema.StringAttribute{Optional: true, WriteOnly: true},
	}
}

func (a *notify) Configure(_ context.Context, req action.ConfigureRequest, _ *action.ConfigureResponse) {
	a.region, _ = req.ProviderData.(string)
}

func (*notify) ModifyPlan(_ context.Context, req action.ModifyPlanRequest, resp *action.ModifyPlanResponse) {
	if !req.Config.Raw.IsFullyKnown() && req.ClientCapabilities.DeferralAllowed {
		resp.Deferred = &action.Deferred{Reason: action.DeferredReasonActionConfigUnknown}
	}
}

func (a *notify) Invoke(ctx context.Context, req action.InvokeRequest, resp *action.InvokeResponse) {
	var names []types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("names"), &names)...)
	for i, name := range names {
		if name.ValueString() == "" {
			resp.Diagnostics.AddAttributeError(path.Root("names").AtListIndex(i), "Nobody to Notify", "The name is empty.")
			return
		}
		resp.SendProgress(action.InvokeProgressEvent{Message: "notified " + name.ValueString() + " in " + a.region})
	}
}
