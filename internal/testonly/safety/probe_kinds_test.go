package safety_test

import (
	"context"

	"github.com/isoform-tf/isoform/action"
	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/ephemeral"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/list"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/statestore"
)

// The probe's other kinds.
type (
	source struct{ p *probe }
	lease  struct{ p *probe }
	deed   struct{ p *probe }
	store  struct{ p *probe }
	search struct{ p *probe }
	echo   struct{ p *probe }
)

func (k source) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	k.p.bare("datasource.Metadata")
	resp.TypeName = typeName
}

func (k source) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = k.p.schema("datasource")
}

func (k source) Configure(ctx context.Context, _ datasource.ConfigureRequest, resp *datasource.ConfigureResponse) {
	k.p.at(ctx, "datasource.Configure", &resp.Diagnostics)
}

func (k source) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	k.p.at(ctx, "datasource.Read", &resp.Diagnostics)
}

func (k lease) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	k.p.bare("ephemeral.Metadata")
	resp.TypeName = typeName
}

func (k lease) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema = k.p.schema("ephemeral")
}

func (k lease) Configure(ctx context.Context, _ ephemeral.ConfigureRequest, resp *ephemeral.ConfigureResponse) {
	k.p.at(ctx, "ephemeral.Configure", &resp.Diagnostics)
}

func (k lease) Open(ctx context.Context, _ ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	k.p.at(ctx, "ephemeral.Open", &resp.Diagnostics)
}

func (k lease) Renew(ctx context.Context, _ ephemeral.RenewRequest, resp *ephemeral.RenewResponse) {
	k.p.at(ctx, "ephemeral.Renew", &resp.Diagnostics)
}

func (k lease) Close(ctx context.Context, _ ephemeral.CloseRequest, resp *ephemeral.CloseResponse) {
	k.p.at(ctx, "ephemeral.Close", &resp.Diagnostics)
}

func (k deed) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	k.p.bare("action.Metadata")
	resp.TypeName = typeName
}

func (k deed) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema = k.p.schema("action")
}

func (k deed) Configure(ctx context.Context, _ action.ConfigureRequest, resp *action.ConfigureResponse) {
	k.p.at(ctx, "action.Configure", &resp.Diagnostics)
}

func (k deed) ModifyPlan(ctx context.Context, _ action.ModifyPlanRequest, resp *action.ModifyPlanResponse) {
	k.p.at(ctx, "action.ModifyPlan", &resp.Diagnostics)
}

func (k deed) Invoke(ctx context.Context, _ action.InvokeRequest, resp *action.InvokeResponse) {
	resp.SendProgress(action.InvokeProgressEvent{Message: "started" + k.p.suffix})
	k.p.at(ctx, "action.Invoke", &resp.Diagnostics)
	for _, d := range resp.Diagnostics {
		resp.SendProgress(action.InvokeProgressEvent{Message: d.Detail()})
	}
}

func (k store) Metadata(_ context.Context, _ statestore.MetadataRequest, resp *statestore.MetadataResponse) {
	k.p.bare("statestore.Metadata")
	resp.TypeName = typeName
}

func (k store) Schema(_ context.Context, _ statestore.SchemaRequest, resp *statestore.SchemaResponse) {
	resp.Schema = k.p.schema("statestore")
}

func (k store) Configure(ctx context.Context, _ statestore.ConfigureRequest, resp *statestore.ConfigureResponse) {
	k.p.at(ctx, "statestore.Configure", &resp.Diagnostics)
}

func (k store) Initialize(ctx context.Context, _ statestore.InitializeRequest, resp *statestore.InitializeResponse) {
	k.p.at(ctx, "statestore.Initialize", &resp.Diagnostics)
}

func (k store) GetStates(ctx context.Context, _ statestore.GetStatesRequest, resp *statestore.GetStatesResponse) {
	resp.StateIDs = []string{"default" + k.p.suffix}
	k.p.at(ctx, "statestore.GetStates", &resp.Diagnostics)
}

func (k store) DeleteState(ctx context.Context, _ statestore.DeleteStateRequest, resp *statestore.DeleteStateResponse) {
	k.p.at(ctx, "statestore.DeleteState", &resp.Diagnostics)
}

func (k store) Lock(ctx context.Context, _ statestore.LockRequest, resp *statestore.LockResponse) {
	resp.LockID = "lock" + k.p.suffix
	k.p.at(ctx, "statestore.Lock", &resp.Diagnostics)
}

func (k store) Unlock(ctx context.Context, _ statestore.UnlockRequest, resp *statestore.UnlockResponse) {
	k.p.at(ctx, "statestore.Unlock", &resp.Diagnostics)
}

func (k store) Read(ctx context.Context, _ statestore.ReadRequest, resp *statestore.ReadResponse) {
	resp.StateBytes = []byte("{}")
	k.p.at(ctx, "statestore.Read", &resp.Diagnostics)
}

func (k store) Write(ctx context.Context, _ statestore.WriteRequest, resp *statestore.WriteResponse) {
	k.p.at(ctx, "statestore.Write", &resp.Diagnostics)
}

func (k search) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	k.p.bare("list.Metadata")
	resp.TypeName = typeName
}

func (k search) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema = k.p.schema("list")
}

func (k search) Configure(ctx context.Context, _ resource.ConfigureRequest, resp *resource.ConfigureResponse) {
	k.p.at(ctx, "list.Configure", &resp.Diagnostics)
}

func (k search) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	k.p.at(ctx, "list.List", nil)
	stream.Results = func(yield func(list.ListResult) bool) {
		for range k.p.results + 1 {
			result := req.NewListResult(ctx)
			result.DisplayName = "found" + k.p.suffix
			result.Diagnostics = result.Identity.SetAttribute(ctx, path.Root("id"), thingID)
			k.p.at(ctx, "list.Results", &result.Diagnostics)
			if !yield(result) {
				return
			}
		}
	}
}

func (k echo) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	k.p.bare("function.Metadata")
	resp.Name = typeName
}

func (k echo) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	k.p.bare("function.Definition")
	resp.Definition = function.Definition{Return: function.StringReturn{}, Parameters: []function.Parameter{
		function.StringParameter{Name: "text", AllowNullValue: true, Validators: []function.StringParameterValidator{hook(k)}},
	}}
}

func (k echo) Run(ctx context.Context, _ function.RunRequest, resp *function.RunResponse) {
	var diags diag.Diagnostics
	k.p.at(ctx, "function.Run", &diags)
	resp.Error = function.ConcatFuncErrors(function.FuncErrorFromDiags(ctx, diags), resp.Result.Set(ctx, "result"))
}
