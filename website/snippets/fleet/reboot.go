package fleet

import (
	"context"

	"github.com/isoform-tf/isoform/action"
	"github.com/isoform-tf/isoform/schema"
)

// --8<-- [start:action]
type reboot struct{ api *api }

type rebootConfig struct {
	Server string `tfsdk:"server" schema:"required"`
}

func (reboot) Metadata(_ context.Context, req action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_reboot"
}

func (reboot) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema, resp.Diagnostics = schema.For[rebootConfig]()
}

func (a reboot) Invoke(ctx context.Context, req action.InvokeRequest, resp *action.InvokeResponse) {
	var c rebootConfig
	if resp.Diagnostics.Append(req.Config.Get(ctx, &c)...); resp.Diagnostics.HasError() {
		return
	}
	if _, found := a.api.get(c.Server); !found {
		resp.Diagnostics.AddError("No Such Server", "Create "+c.Server+" first.")
		return
	}
	resp.SendProgress(action.InvokeProgressEvent{Message: "Rebooting " + c.Server})
}

// --8<-- [end:action]
