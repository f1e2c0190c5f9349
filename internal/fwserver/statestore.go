package fwserver

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/internal/fwserver/secret"
	"github.com/isoform-tf/isoform/statestore"
)

// defaultChunkSize applies if the client names none.
const defaultChunkSize = 8 << 20

// storeSetup is what configuring a state store has left.
type storeSetup struct {
	data      any
	chunkSize int64
	secrets   secret.Set
}

// store also keeps the secrets of the store's configuration out of this call's messages.
func (c *call) store(name string) storeSetup {
	stored, ok := c.server.stores.Load(name)
	if !ok {
		return storeSetup{}
	}
	s, _ := stored.(storeSetup)
	if s.secrets != nil {
		c.watched = append(c.watched, watch{secrets: s.secrets})
	}
	return s
}

// ConfigureStateStore runs Initialize, and keeps what it returns for later calls.
func (s *Server) ConfigureStateStore(ctx context.Context, req *tfprotov6.ConfigureStateStoreRequest) (resp *tfprotov6.ConfigureStateStoreResponse, _ error) {
	resp = new(tfprotov6.ConfigureStateStoreResponse)
	c := s.begin(ctx)
	defer c.end(&resp.Diagnostics)

	t := stateStores.open(c, req.TypeName)
	if t == nil {
		return resp, nil
	}
	config := c.decode(t.layout, "Configuration", req.Config)
	if c.failed() {
		return resp, nil
	}
	secrets := secret.In(t.root, config)
	var out statestore.InitializeResponse
	in := statestore.InitializeRequest{Config: t.config(config), ProviderData: c.setup.StateStoreData}
	if invoke(c, "Initialize", t.create().Initialize, in, &out, &out.Diagnostics); c.failed() {
		return resp, nil
	}
	size := orZero(req.Capabilities).ChunkSize
	if size <= 0 {
		size = defaultChunkSize
	}
	s.stores.Store(t.name, storeSetup{out.StateStoreData, size, secrets})
	resp.Capabilities = &tfprotov6.StateStoreServerCapabilities{ChunkSize: size}
	return resp, nil
}

// useStore runs a call on a configured instance.
func (s *Server) useStore(ctx context.Context, name string, use func(*call, statestore.StateStore)) []*tfprotov6.Diagnostic {
	return s.serve(ctx, func(c *call) {
		if impl, ok := stateStores.instance(c, name); ok {
			use(c, impl)
		}
	})
}

// sendableID reports an ID that has to be mended, as it then names nothing.
func (c *call) sendableID(what, id string) string {
	mended := sendable(id)
	if mended != id {
		c.fail("UTF-8 Invalid", "The %s, %q, is not valid UTF-8, so Terraform cannot use it. The provider must encode it as text.", what, id)
	}
	return mended
}

// GetStates names the workspaces.
func (s *Server) GetStates(ctx context.Context, req *tfprotov6.GetStatesRequest) (*tfprotov6.GetStatesResponse, error) {
	var out statestore.GetStatesResponse
	diags := s.useStore(ctx, req.TypeName, func(c *call, impl statestore.StateStore) {
		invoke(c, "GetStates", impl.GetStates, statestore.GetStatesRequest{}, &out, &out.Diagnostics)
		out.StateIDs = slices.Clone(out.StateIDs)
		for i, id := range out.StateIDs {
			out.StateIDs[i] = c.sendableID("name of a state", id)
		}
	})
	return &tfprotov6.GetStatesResponse{StateIDs: out.StateIDs, Diagnostics: diags}, nil
}

// DeleteState removes a workspace.
func (s *Server) DeleteState(ctx context.Context, req *tfprotov6.DeleteStateRequest) (*tfprotov6.DeleteStateResponse, error) {
	diags := s.useStore(ctx, req.TypeName, func(c *call, impl statestore.StateStore) {
		consult(c, impl, statestore.StateStore.DeleteState, statestore.DeleteStateRequest{StateID: req.StateID})
	})
	return &tfprotov6.DeleteStateResponse{Diagnostics: diags}, nil
}

// LockState takes a workspace's lock.
func (s *Server) LockState(ctx context.Context, req *tfprotov6.LockStateRequest) (*tfprotov6.LockStateResponse, error) {
	var out statestore.LockResponse
	diags := s.useStore(ctx, req.TypeName, func(c *call, impl statestore.StateStore) {
		invoke(c, "Lock", impl.Lock, statestore.LockRequest{StateID: req.StateID, Operation: req.Operation}, &out, &out.Diagnostics)
		out.LockID = c.sendableID("ID of the lock", out.LockID)
	})
	return &tfprotov6.LockStateResponse{LockID: out.LockID, Diagnostics: diags}, nil
}

// UnlockState releases a workspace's lock.
func (s *Server) UnlockState(ctx context.Context, req *tfprotov6.UnlockStateRequest) (*tfprotov6.UnlockStateResponse, error) {
	diags := s.useStore(ctx, req.TypeName, func(c *call, impl statestore.StateStore) {
		consult(c, impl, statestore.StateStore.Unlock, statestore.UnlockRequest{StateID: req.StateID, LockID: req.LockID})
	})
	return &tfprotov6.UnlockStateResponse{Diagnostics: diags}, nil
}

// ReadStateBytes sends a state in chunks. The first has the diagnostics.
func (s *Server) ReadStateBytes(ctx context.Context, req *tfprotov6.ReadStateBytesRequest) (*tfprotov6.ReadStateBytesStream, error) {
	var state []byte
	var size int64
	diags := s.useStore(ctx, req.TypeName, func(c *call, impl statestore.StateStore) {
		var out statestore.ReadResponse
		invoke(c, "Read", impl.Read, statestore.ReadRequest{StateID: req.StateID}, &out, &out.Diagnostics)
		switch size = c.store(req.TypeName).chunkSize; {
		case c.failed():
		case size == 0:
			c.fail("Error reading state", "%s was asked for a state before it was configured. Report this to the developers of the client.", req.TypeName)
		default:
			state = slices.Clone(out.StateBytes)
		}
	})

	chunks := make([]tfprotov6.ReadStateByteChunk, 0, 1)
	for start, total := int64(0), int64(len(state)); start < total; start += size {
		end := start + min(size, total-start)
		chunks = append(chunks, tfprotov6.ReadStateByteChunk{StateByteChunk: tfprotov6.StateByteChunk{
			Bytes: state[start:end], TotalLength: total, Range: tfprotov6.StateByteRange{Start: start, End: end - 1},
		}})
	}
	if diags != nil {
		chunks = chunks[:max(1, len(chunks))]
		chunks[0].Diagnostics = diags
	}
	return &tfprotov6.ReadStateBytesStream{Chunks: slices.Values(chunks)}, nil
}

// WriteStateBytes stores a state, but only once all of it has arrived.
func (s *Server) WriteStateBytes(ctx context.Context, req *tfprotov6.WriteStateBytesStream) (*tfprotov6.WriteStateBytesResponse, error) {
	serve, chunks := s.stream(ctx), req.Chunks
	if chunks == nil {
		chunks = func(func(*tfprotov6.WriteStateBytesChunk, []*tfprotov6.Diagnostic) bool) {}
	}
	var meta *tfprotov6.WriteStateChunkMeta
	var state []byte
	var total int64
	for chunk, diags := range chunks {
		if len(diags) > 0 {
			return &tfprotov6.WriteStateBytesResponse{Diagnostics: diags}, nil
		}
		chunk := orZero(chunk)
		if meta == nil {
			meta, total = chunk.Meta, chunk.TotalLength
		}
		state = append(state, chunk.Bytes...)
	}
	diags := serve(func(c *call) {
		if meta == nil || len(state) == 0 || int64(len(state)) != total {
			c.fail("Error Writing State", "Terraform sent %d of %d bytes, or did not name the state, so nothing was written. Run the command again.", len(state), total)
		} else if impl, ok := stateStores.instance(c, meta.TypeName); ok {
			consult(c, impl, statestore.StateStore.Write, statestore.WriteRequest{StateID: meta.StateID, StateBytes: state})
		}
	})
	return &tfprotov6.WriteStateBytesResponse{Diagnostics: diags}, nil
}
