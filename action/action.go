// Package action is what a provider implements to offer one-off operations, such as a reboot,
// that users invoke directly or trigger from a resource's lifecycle. Start with [Action].
package action

import (
	"context"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

// Action is an operation that leaves no state. Each request gets a new instance from the
// provider's factory.
type Action interface {
	// Metadata names the action.
	Metadata(context.Context, MetadataRequest, *MetadataResponse)

	// Schema describes the attributes and blocks. It is asked once, on an instance that was not
	// configured.
	Schema(context.Context, SchemaRequest, *SchemaResponse)

	// Invoke carries out the operation, and returns when it is over.
	Invoke(context.Context, InvokeRequest, *InvokeResponse)
}

// ActionWithConfigure is an action that needs data from the provider.
type ActionWithConfigure interface {
	Action

	// Configure runs on each new instance, before the method that it was made for.
	Configure(context.Context, ConfigureRequest, *ConfigureResponse)
}

// MetadataRequest is the input of [Action.Metadata].
type MetadataRequest struct {
	// ProviderTypeName is the name that the provider gave itself, such as "acme".
	ProviderTypeName string
}

// MetadataResponse is the output of [Action.Metadata].
type MetadataResponse struct {
	// TypeName is the full name of the action, such as ProviderTypeName + "_reboot".
	TypeName string
}

// SchemaRequest is the input of [Action.Schema].
type SchemaRequest struct{}

// SchemaResponse is the output of [Action.Schema].
type SchemaResponse struct {
	// Schema describes the action's config block.
	Schema schema.Schema

	// Diagnostics holds errors and warnings for the user. An error stops the provider from
	// loading.
	Diagnostics diag.Diagnostics
}

// ConfigureRequest is the input of [ActionWithConfigure.Configure].
type ConfigureRequest struct {
	// ProviderData is what the provider put in ActionData, typically an API client. It is nil
	// until the provider has been configured, as during validation: return early then.
	ProviderData any
}

// ConfigureResponse is the output of [ActionWithConfigure.Configure].
type ConfigureResponse struct {
	// Diagnostics holds errors and warnings for the user. An error cancels the operation.
	Diagnostics diag.Diagnostics
}

// InvokeRequest is the input of [Action.Invoke].
type InvokeRequest struct {
	// Config is what the user wrote.
	Config tfsdk.Config
}

// InvokeResponse is the output of [Action.Invoke].
type InvokeResponse struct {
	// Diagnostics holds errors and warnings for the user. An error marks the action as failed.
	Diagnostics diag.Diagnostics

	// SendProgress shows a message to the user at once. Call it only until Invoke returns.
	SendProgress func(event InvokeProgressEvent)
}

// InvokeProgressEvent is news of an action that is still running.
type InvokeProgressEvent struct {
	// Message is printed as it is.
	Message string
}
