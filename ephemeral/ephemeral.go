// Package ephemeral is what a provider implements to offer values, such as short-lived
// credentials, that Terraform never writes to a plan or state. Start with [EphemeralResource].
package ephemeral

import (
	"context"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/schema"
)

// EphemeralResource yields a value for the length of one Terraform run. Each request gets a
// new instance, so Open passes what Renew and Close need through Private.
type EphemeralResource interface {
	// Metadata names the ephemeral resource.
	Metadata(context.Context, MetadataRequest, *MetadataResponse)

	// Schema describes the attributes and blocks. It is asked once, on an instance that was not
	// configured.
	Schema(context.Context, SchemaRequest, *SchemaResponse)

	// Open obtains the value and stores it in the response's Result.
	Open(context.Context, OpenRequest, *OpenResponse)
}

// EphemeralResourceWithConfigure is an ephemeral resource that needs data from the provider.
type EphemeralResourceWithConfigure interface {
	EphemeralResource

	// Configure runs on each new instance, before the method that it was made for.
	Configure(context.Context, ConfigureRequest, *ConfigureResponse)
}

// MetadataRequest is the input of [EphemeralResource.Metadata].
type MetadataRequest struct {
	// ProviderTypeName is the name that the provider gave itself, such as "acme".
	ProviderTypeName string
}

// MetadataResponse is the output of [EphemeralResource.Metadata].
type MetadataResponse struct {
	// TypeName is the full name of the ephemeral resource, such as ProviderTypeName + "_token".
	TypeName string
}

// SchemaRequest is the input of [EphemeralResource.Schema].
type SchemaRequest struct{}

// SchemaResponse is the output of [EphemeralResource.Schema].
type SchemaResponse struct {
	// Schema describes the arguments and the results.
	Schema schema.Schema

	// Diagnostics holds errors and warnings for the user. An error stops the provider from
	// loading.
	Diagnostics diag.Diagnostics
}

// ConfigureRequest is the input of [EphemeralResourceWithConfigure.Configure].
type ConfigureRequest struct {
	// ProviderData is what the provider put in EphemeralResourceData, typically an API client. It
	// is nil until the provider has been configured, as during validation: return early then.
	ProviderData any
}

// ConfigureResponse is the output of [EphemeralResourceWithConfigure.Configure].
type ConfigureResponse struct {
	// Diagnostics holds errors and warnings for the user. An error cancels the operation.
	Diagnostics diag.Diagnostics
}
