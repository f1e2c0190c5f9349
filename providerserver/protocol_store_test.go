package providerserver_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/statestore"
)

// shelf keeps states in the map that Initialize has made.
type shelf struct{ states map[string][]byte }

func (*shelf) Metadata(_ context.Context, _ statestore.MetadataRequest, resp *statestore.MetadataResponse) {
	resp.TypeName = typeName
}

func (*shelf) Schema(context.Context, statestore.SchemaRequest, *statestore.SchemaResponse) {}

func (*shelf) Initialize(_ context.Context, _ statestore.InitializeRequest, resp *statestore.InitializeResponse) {
	resp.StateStoreData = map[string][]byte{}
}

func (s *shelf) Configure(_ context.Context, req statestore.ConfigureRequest, _ *statestore.ConfigureResponse) {
	s.states, _ = req.StateStoreData.(map[string][]byte)
}

func (s *shelf) GetStates(_ context.Context, _ statestore.GetStatesRequest, resp *statestore.GetStatesResponse) {
	resp.StateIDs = slices.Sorted(maps.Keys(s.states))
}

func (s *shelf) Read(_ context.Context, req statestore.ReadRequest, resp *statestore.ReadResponse) {
	resp.StateBytes = s.states[req.StateID]
}

func (s *shelf) Write(_ context.Context, req statestore.WriteRequest, _ *statestore.WriteResponse) {
	s.states[req.StateID] = req.StateBytes
}

func (s *shelf) DeleteState(_ context.Context, req statestore.DeleteStateRequest, _ *statestore.DeleteStateResponse) {
	delete(s.states, req.StateID)
}

func (*shelf) Lock(_ context.Context, req statestore.LockRequest, resp *statestore.LockResponse) {
	resp.LockID = req.Operation + " " + req.StateID
}

func (*shelf) Unlock(_ context.Context, req statestore.UnlockRequest, resp *statestore.UnlockResponse) {
	resp.Diagnostics.AddWarning("Released "+req.LockID+" of "+req.StateID, "")
}

// newShelf returns a store that is configured for chunks of four bytes.
func newShelf(t *testing.T) tfprotov6.StateStoreServer {
	t.Helper()
	s := as[tfprotov6.StateStoreServer](t, providerserver.NewProtocol6(catalog{store: new(shelf)})())
	resp := must(s.ConfigureStateStore(t.Context(), &tfprotov6.ConfigureStateStoreRequest{
		TypeName: typeName, Config: fromJSON("{}"), Capabilities: &tfprotov6.ConfigureStateStoreClientCapabilities{ChunkSize: 4},
	}))
	wantTitle(t, resp.Diagnostics, "")
	want(t, "chunk size", resp.Capabilities.ChunkSize, 4)
	return s
}

// writeState sends the state "main". An empty part stands for a broken connection.
func writeState(t *testing.T, s tfprotov6.StateStoreServer, total int64, parts ...string) []*tfprotov6.Diagnostic {
	t.Helper()
	return must(s.WriteStateBytes(t.Context(), &tfprotov6.WriteStateBytesStream{
		Chunks: func(yield func(*tfprotov6.WriteStateBytesChunk, []*tfprotov6.Diagnostic) bool) {
			meta := &tfprotov6.WriteStateChunkMeta{TypeName: typeName, StateID: "main"}
			for _, part := range parts {
				if part == "" {
					yield(nil, []*tfprotov6.Diagnostic{{Severity: tfprotov6.DiagnosticSeverityError, Summary: "Broken"}})
					return
				}
				if !yield(&tfprotov6.WriteStateBytesChunk{Meta: meta, StateByteChunk: tfprotov6.StateByteChunk{Bytes: []byte(part), TotalLength: total}}, nil) {
					return
				}
				meta = nil
			}
		},
	})).Diagnostics
}

func TestStatesTravelInChunks(t *testing.T) {
	for _, tc := range []struct {
		name  string
		total int64
		parts []string
		title string
		want  []string
	}{
		{"short", 2, []string{"ab"}, "", []string{"ab 0-1/2"}},
		{"whole chunks", 8, []string{"abcd", "efgh"}, "", []string{"abcd 0-3/8", "efgh 4-7/8"}},
		{"a remainder", 5, []string{"abcd", "e"}, "", []string{"abcd 0-3/5", "e 4-4/5"}},
		{"cut short", 8, []string{"abcd"}, "Error Writing State", nil},
		{"nothing", 0, nil, "Error Writing State", nil},
		{"a broken connection", 8, []string{"abcd", ""}, "Broken", nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s := newShelf(t)
			wantTitle(t, writeState(t, s, tc.total, tc.parts...), tc.title)
			var got []string
			for c := range must(s.ReadStateBytes(t.Context(), &tfprotov6.ReadStateBytesRequest{TypeName: typeName, StateID: "main"})).Chunks {
				got = append(got, fmt.Sprintf("%s %d-%d/%d", c.Bytes, c.Range.Start, c.Range.End, c.TotalLength))
			}
			want(t, "chunks", got, tc.want)
		})
	}
}

func TestStatesAreLockedListedAndDeleted(t *testing.T) {
	s, ctx := newShelf(t), t.Context()
	lock := must(s.LockState(ctx, &tfprotov6.LockStateRequest{TypeName: typeName, StateID: "main", Operation: "apply"}))
	wantTitle(t, writeState(t, s, 2, "ab"), "")
	wantTitle(t, must(s.UnlockState(ctx, &tfprotov6.UnlockStateRequest{TypeName: typeName, StateID: "main", LockID: lock.LockID})).Diagnostics,
		"Released apply main of main")
	want(t, "states", must(s.GetStates(ctx, &tfprotov6.GetStatesRequest{TypeName: typeName})).StateIDs, []string{"main"})
	wantTitle(t, must(s.DeleteState(ctx, &tfprotov6.DeleteStateRequest{TypeName: typeName, StateID: "main"})).Diagnostics, "")
	want(t, "states", must(s.GetStates(ctx, &tfprotov6.GetStatesRequest{TypeName: typeName})).StateIDs, nil)
}
