package statestore

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/user"
	"time"

	"github.com/isoform-tf/isoform/diag"
)

// LockRequest is the input of [StateStore.Lock].
type LockRequest struct {
	// StateID names the workspace, such as "default".
	StateID string

	// Operation is what Terraform is about to do, such as "apply".
	Operation string
}

// LockResponse is the output of [StateStore.Lock].
type LockResponse struct {
	// LockID is handed back to Unlock. A store that cannot lock leaves it empty.
	LockID string

	// Diagnostics holds errors and warnings for the user. If another holds the lock, add
	// [WorkspaceAlreadyLockedDiagnostic].
	Diagnostics diag.Diagnostics
}

// UnlockRequest is the input of [StateStore.Unlock].
type UnlockRequest struct {
	// StateID names the workspace, such as "default".
	StateID string

	// LockID is what Lock returned. Refuse to release a lock that has another ID.
	LockID string
}

// UnlockResponse is the output of [StateStore.Unlock].
type UnlockResponse struct {
	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics
}

// LockInfo is a record of who holds a lock, for a store to save as JSON.
type LockInfo struct {
	// ID is unique to this lock. Return it as the LockID.
	ID string `json:"id"`

	// Operation is what the holder is doing.
	Operation string `json:"operation"`

	// Who is user@host, as far as they are known.
	Who string `json:"who,omitempty"`

	// Created is when the lock was taken.
	Created time.Time `json:"created"`
}

// NewLockInfo returns the record of a lock that this process takes now, with a random ID.
func NewLockInfo(req LockRequest) LockInfo {
	var id [16]byte
	_, _ = rand.Read(id[:]) // never fails
	return LockInfo{
		ID:        fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:]),
		Operation: req.Operation,
		Who:       holder(),
		Created:   time.Now().UTC(),
	}
}

// holder is only a hint for people, so a lookup that fails must not prevent the lock.
func holder() string {
	host, _ := os.Hostname()
	if u, err := user.Current(); err == nil {
		return u.Username + "@" + host
	}
	return host
}

// Equal reports whether both describe the same lock. Times are compared as instants.
func (l LockInfo) Equal(other LockInfo) bool {
	return l.ID == other.ID && l.Operation == other.Operation && l.Who == other.Who && l.Created.Equal(other.Created)
}

// String describes the lock for people, one field to a line.
func (l LockInfo) String() string {
	return fmt.Sprintf("ID: %s\nOperation: %s\nWho: %s\nCreated: %s\n", l.ID, l.Operation, l.Who, l.Created.Format(time.RFC3339))
}

// WorkspaceAlreadyLockedDiagnostic returns the error for a request that finds existingLock in its way.
func WorkspaceAlreadyLockedDiagnostic(req LockRequest, existingLock LockInfo) diag.Diagnostic {
	return diag.NewErrorDiagnostic("Workspace Already Locked", fmt.Sprintf(
		"Another run holds the lock on workspace %q:\n\n%s\nWait for it to end. If it has died, release the lock with force-unlock and the ID above.",
		req.StateID, existingLock))
}
