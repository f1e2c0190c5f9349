package action_test

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/action"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

// reboot restarts servers. Unlike a resource, it leaves nothing in the state.
type reboot struct{}

type rebootConfig struct {
	Servers []string `tfsdk:"servers" schema:"required"`
}

func (reboot) Metadata(_ context.Context, req action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_reboot"
}

func (reboot) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema, resp.Diagnostics = schema.For[rebootConfig]()
}

func (reboot) Invoke(ctx context.Context, req action.InvokeRequest, resp *action.InvokeResponse) {
	var c rebootConfig
	if resp.Diagnostics.Append(req.Config.Get(ctx, &c)...); resp.Diagnostics.HasError() {
		return
	}
	for _, server := range c.Servers {
		resp.SendProgress(action.InvokeProgressEvent{Message: "Rebooting " + server})
	}
}

func ExampleAction() {
	var a action.Action = reboot{}

	// The rest is the framework's part.
	ctx := context.Background()
	var declared action.SchemaResponse
	a.Schema(ctx, action.SchemaRequest{}, &declared)
	config := tfsdk.State{Schema: declared.Schema}
	resp := action.InvokeResponse{
		Diagnostics:  config.Set(ctx, rebootConfig{Servers: []string{"web", "db"}}),
		SendProgress: func(event action.InvokeProgressEvent) { fmt.Println(event.Message) },
	}
	a.Invoke(ctx, action.InvokeRequest{Config: tfsdk.Config(config)}, &resp)
	// Output:
	// Rebooting web
	// Rebooting db
}
