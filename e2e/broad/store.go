package broad

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/statestore"
	statestoreschema "github.com/hashicorp/terraform-plugin-framework/statestore/schema"
)

// store is the state store broad_store. It keeps states in memory, and expects one request at a time.
type store struct{ *shelf }

type shelf struct {
	states map[string][]byte
	locks  map[string]string
}

func (*store) Metadata(_ context.Context, req statestore.MetadataRequest, resp *statestore.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_store"
}

func (*store) Schema(_ context.Context, _ statestore.SchemaRequest, resp *statestore.SchemaResponse) {
	resp.Schema.Attributes = map[string]statestoreschema.Attribute{
		"name": statestoreschema.StringAttribute{Required: true, Validators: []validator.String{stringvalidator.LengthAtLeast(1)}},
	}
}

func (*store) Initialize(_ context.Context, req statestore.InitializeRequest, resp *statestore.InitializeResponse) {
	resp.StateStoreData = &shelf{states: map[string][]byte{fmt.Sprint(req.ProviderData): nil}, locks: map[string]string{}}
}

func (s *store) Configure(_ context.Context, req statestore.ConfigureRequest, _ *statestore.ConfigureResponse) {
	s.shelf, _ = req.StateStoreData.(*shelf)
}

func (s *store) GetStates(_ context.Context, _ statestore.GetStatesRequest, resp *statestore.GetStatesResponse) {
	resp.StateIDs = slices.Sorted(maps.Keys(s.states))
}

func (s *store) Read(_ context.Context, req statestore.ReadRequest, resp *statestore.ReadResponse) {
	resp.StateBytes = s.states[req.StateID]
}

func (s *store) Write(_ context.Context, req statestore.WriteRequest, _ *statestore.WriteResponse) {
	s.states[req.StateID] = req.StateBytes
}

func (s *store) DeleteState(_ context.Context, req statestore.DeleteStateRequest, _ *statestore.DeleteStateResponse) {
	delete(s.states, req.StateID)
}

func (s *store) Lock(_ context.Context, req statestore.LockRequest, resp *statestore.LockResponse) {
	if held, ok := s.locks[req.StateID]; ok {
		resp.Diagnostics.Append(statestore.WorkspaceAlreadyLockedDiagnostic(req, statestore.LockInfo{ID: held}))
		return
	}
	resp.LockID = req.Operation + "-" + req.StateID
	s.locks[req.StateID] = resp.LockID
}

func (s *store) Unlock(_ context.Context, req statestore.UnlockRequest, resp *statestore.UnlockResponse) {
	if s.locks[req.StateID] != req.LockID {
		resp.Diagnostics.AddError("Wrong Lock", "Another lock is held.")
		return
	}
	delete(s.locks, req.StateID)
}
