package statestore

import "github.com/isoform-tf/isoform/diag"

// GetStatesRequest is the input of [StateStore.GetStates].
type GetStatesRequest struct{}

// GetStatesResponse is the output of [StateStore.GetStates].
type GetStatesResponse struct {
	// StateIDs names every workspace in the store.
	StateIDs []string

	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics
}

// DeleteStateRequest is the input of [StateStore.DeleteState].
type DeleteStateRequest struct {
	// StateID names the workspace, such as "default".
	StateID string
}

// DeleteStateResponse is the output of [StateStore.DeleteState].
type DeleteStateResponse struct {
	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics
}

// ReadRequest is the input of [StateStore.Read].
type ReadRequest struct {
	// StateID names the workspace, such as "default".
	StateID string
}

// ReadResponse is the output of [StateStore.Read].
type ReadResponse struct {
	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics

	// StateBytes is the whole file, as it was written. Leave it empty if there is none yet.
	StateBytes []byte
}

// WriteRequest is the input of [StateStore.Write].
type WriteRequest struct {
	// StateID names the workspace, such as "default".
	StateID string

	// StateBytes is the whole file. It holds secrets, so never log it.
	StateBytes []byte
}

// WriteResponse is the output of [StateStore.Write].
type WriteResponse struct {
	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics
}
