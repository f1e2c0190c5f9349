package witness

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/statestore"
	statestoreschema "github.com/hashicorp/terraform-plugin-framework/statestore/schema"
)

type store struct{ member }

func (w store) Metadata(_ context.Context, _ statestore.MetadataRequest, resp *statestore.MetadataResponse) {
	resp.TypeName = w.name
}

func (w store) Schema(_ context.Context, _ statestore.SchemaRequest, resp *statestore.SchemaResponse) {
	resp.Schema.Attributes = map[string]statestoreschema.Attribute{w.attribute(&resp.Diagnostics): statestoreschema.StringAttribute{Optional: true}}
}

func (w store) Configure(_ context.Context, req statestore.ConfigureRequest, resp *statestore.ConfigureResponse) {
	w.configure(req, &resp.Diagnostics)
}

func (w store) ValidateConfig(ctx context.Context, req statestore.ValidateConfigRequest, resp *statestore.ValidateConfigResponse) {
	w.act(ctx, "ValidateConfig", req, resp)
}

func (w store) Initialize(ctx context.Context, req statestore.InitializeRequest, resp *statestore.InitializeResponse) {
	w.act(ctx, "Initialize", req, resp)
}

func (w store) Write(ctx context.Context, req statestore.WriteRequest, resp *statestore.WriteResponse) {
	w.act(ctx, "Write", req, resp)
}

func (w store) DeleteState(ctx context.Context, req statestore.DeleteStateRequest, resp *statestore.DeleteStateResponse) {
	w.act(ctx, "DeleteState", req, resp)
}

func (w store) Unlock(ctx context.Context, req statestore.UnlockRequest, resp *statestore.UnlockResponse) {
	w.act(ctx, "Unlock", req, resp)
}

func (w store) GetStates(ctx context.Context, req statestore.GetStatesRequest, resp *statestore.GetStatesResponse) {
	w.act(ctx, "GetStates", req, resp)
	resp.StateIDs = []string{"a"}
}

func (w store) Lock(ctx context.Context, req statestore.LockRequest, resp *statestore.LockResponse) {
	w.act(ctx, "Lock", req, resp)
	resp.LockID = "a"
}

func (w store) Read(ctx context.Context, req statestore.ReadRequest, resp *statestore.ReadResponse) {
	w.act(ctx, "Read", req, resp)
	if req.StateID != "" {
		resp.StateBytes = []byte(req.StateID)
	}
}
