package witness

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type callable struct{ member }

func (w callable) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = w.name
}

func (w callable) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition.Parameters = []function.Parameter{function.StringParameter{Name: w.attribute(&resp.Diagnostics)}}
	resp.Definition.Return = function.StringReturn{}
}

func (w callable) Run(ctx context.Context, _ function.RunRequest, resp *function.RunResponse) {
	w.Seen["Run response.Result"] = resp.Result.Value().String()
	switch w.Fault {
	case "idle", "idle error":
	case "null state":
		resp.Error = resp.Result.Set(ctx, types.StringNull())
	default:
		resp.Error = resp.Result.Set(ctx, "a")
	}
	resp.Error = function.ConcatFuncErrors(resp.Error, function.FuncErrorFromDiags(ctx, w.diagnostics("Run")))
}
