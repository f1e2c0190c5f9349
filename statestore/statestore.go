// Package statestore is what a provider implements to keep Terraform's state in place of a
// backend. Start with [StateStore].
//
// State stores need protocol 6. They are experimental in Terraform, and this package may
// change with them.
package statestore

import (
	"context"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

// StateStore keeps the state files of workspaces. Each request gets a new instance, so
// Initialize passes what the other methods need through StateStoreData.
type StateStore interface {
	// Metadata names the state store.
	Metadata(context.Context, MetadataRequest, *MetadataResponse)

	// Schema describes the attributes and blocks. It is asked once, on an instance that was not
	// configured.
	Schema(context.Context, SchemaRequest, *SchemaResponse)

	// Initialize runs once, and turns the configuration into data for later instances.
	Initialize(context.Context, InitializeRequest, *InitializeResponse)

	// GetStates lists the workspaces.
	GetStates(context.Context, GetStatesRequest, *GetStatesResponse)

	// DeleteState removes a workspace.
	DeleteState(context.Context, DeleteStateRequest, *DeleteStateResponse)

	// Lock claims a workspace for one operation.
	Lock(context.Context, LockRequest, *LockResponse)

	// Unlock releases what Lock claimed.
	Unlock(context.Context, UnlockRequest, *UnlockResponse)

	// Read fetches a workspace's state file.
	Read(context.Context, ReadRequest, *ReadResponse)

	// Write replaces a workspace's state file, creating the workspace if need be.
	Write(context.Context, WriteRequest, *WriteResponse)
}

// StateStoreWithConfigure is a state store that needs data from Initialize.
type StateStoreWithConfigure interface {
	StateStore

	// Configure runs on each new instance, before the method that it was made for.
	Configure(context.Context, ConfigureRequest, *ConfigureResponse)
}

// MetadataRequest is the input of [StateStore.Metadata].
type MetadataRequest struct {
	// ProviderTypeName is the name that the provider gave itself, such as "acme".
	ProviderTypeName string
}

// MetadataResponse is the output of [StateStore.Metadata].
type MetadataResponse struct {
	// TypeName is the full name of the state store, such as ProviderTypeName + "_bucket".
	TypeName string
}

// SchemaRequest is the input of [StateStore.Schema].
type SchemaRequest struct{}

// SchemaResponse is the output of [StateStore.Schema].
type SchemaResponse struct {
	// Schema describes the state_store block.
	Schema schema.Schema

	// Diagnostics holds errors and warnings for the user. An error stops the provider from
	// loading.
	Diagnostics diag.Diagnostics
}

// InitializeRequest is the input of [StateStore.Initialize].
type InitializeRequest struct {
	// Config is the state_store block.
	Config tfsdk.Config

	// ProviderData is what the provider put in StateStoreData.
	ProviderData any
}

// InitializeResponse is the output of [StateStore.Initialize].
type InitializeResponse struct {
	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics

	// StateStoreData is handed to Configure on each later instance.
	StateStoreData any
}

// ConfigureRequest is the input of [StateStoreWithConfigure.Configure].
type ConfigureRequest struct {
	// StateStoreData is what Initialize returned. It is nil before that, as during validation.
	StateStoreData any
}

// ConfigureResponse is the output of [StateStoreWithConfigure.Configure].
type ConfigureResponse struct {
	// Diagnostics holds errors and warnings for the user. An error cancels the operation.
	Diagnostics diag.Diagnostics
}
