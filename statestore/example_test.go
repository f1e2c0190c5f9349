package statestore_test

import (
	"context"
	"fmt"
	"sync"

	"github.com/isoform-tf/isoform/statestore"
)

// locks has the Lock and Unlock of a [statestore.StateStore]. A real store keeps its locks
// where other machines see them.
type locks struct {
	mu   sync.Mutex
	held map[string]statestore.LockInfo // by workspace
}

func (l *locks) Lock(_ context.Context, req statestore.LockRequest, resp *statestore.LockResponse) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if existing, locked := l.held[req.StateID]; locked {
		resp.Diagnostics.Append(statestore.WorkspaceAlreadyLockedDiagnostic(req, existing))
		return
	}
	lock := statestore.NewLockInfo(req)
	l.held[req.StateID], resp.LockID = lock, lock.ID
}

func (l *locks) Unlock(_ context.Context, req statestore.UnlockRequest, resp *statestore.UnlockResponse) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.held[req.StateID].ID != req.LockID {
		resp.Diagnostics.AddError("Lock Not Held", "The workspace is not locked with this ID. Check who holds it now.")
		return
	}
	delete(l.held, req.StateID)
}

func Example_locking() {
	ctx, store := context.Background(), &locks{held: map[string]statestore.LockInfo{}}
	req := statestore.LockRequest{StateID: "default", Operation: "apply"}

	var first, second, third statestore.LockResponse
	store.Lock(ctx, req, &first)
	store.Lock(ctx, req, &second)
	store.Unlock(ctx, statestore.UnlockRequest{StateID: "default", LockID: first.LockID}, &statestore.UnlockResponse{})
	store.Lock(ctx, req, &third)
	fmt.Println(second.Diagnostics[0].Summary(), third.Diagnostics)
	// Output: Workspace Already Locked []
}
