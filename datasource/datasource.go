// Package datasource is what a provider implements to offer read-only data. Start with
// [DataSource].
//
// Results are saved in state. For secrets, see package ephemeral.
package datasource

import (
	"context"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

// DataSource looks something up. Each request gets a new instance from the provider's factory.
type DataSource interface {
	// Metadata names the data source.
	Metadata(context.Context, MetadataRequest, *MetadataResponse)

	// Schema describes the attributes and blocks. It is asked once, on an instance that was not
	// configured.
	Schema(context.Context, SchemaRequest, *SchemaResponse)

	// Read fetches the data and stores it in the response's State.
	Read(context.Context, ReadRequest, *ReadResponse)
}

// DataSourceWithConfigure is a data source that needs data from the provider.
type DataSourceWithConfigure interface {
	DataSource

	// Configure runs on each new instance, before the method that it was made for.
	Configure(context.Context, ConfigureRequest, *ConfigureResponse)
}

// MetadataRequest is the input of [DataSource.Metadata].
type MetadataRequest struct {
	// ProviderTypeName is the name that the provider gave itself, such as "acme".
	ProviderTypeName string
}

// MetadataResponse is the output of [DataSource.Metadata].
type MetadataResponse struct {
	// TypeName is the full name of the data source, such as ProviderTypeName + "_image".
	TypeName string
}

// SchemaRequest is the input of [DataSource.Schema].
type SchemaRequest struct{}

// SchemaResponse is the output of [DataSource.Schema].
type SchemaResponse struct {
	// Schema describes the arguments and the results.
	Schema schema.Schema

	// Diagnostics holds errors and warnings for the user. An error stops the provider from
	// loading.
	Diagnostics diag.Diagnostics
}

// ConfigureRequest is the input of [DataSourceWithConfigure.Configure].
type ConfigureRequest struct {
	// ProviderData is what the provider put in DataSourceData, typically an API client. It is nil
	// until the provider has been configured, as during validation: return early then.
	ProviderData any
}

// ConfigureResponse is the output of [DataSourceWithConfigure.Configure].
type ConfigureResponse struct {
	// Diagnostics holds errors and warnings for the user. An error cancels the operation.
	Diagnostics diag.Diagnostics
}

// ReadClientCapabilities lists what the calling Terraform supports.
type ReadClientCapabilities struct {
	// DeferralAllowed permits setting Deferred in the response.
	DeferralAllowed bool
}

// ReadRequest is the input of [DataSource.Read].
type ReadRequest struct {
	// Config is what the user wrote.
	Config tfsdk.Config

	// ProviderMeta is the calling module's provider_meta block, if the provider has a schema for
	// one.
	ProviderMeta tfsdk.Config

	// ClientCapabilities lists what the calling Terraform supports.
	ClientCapabilities ReadClientCapabilities
}

// ReadResponse is the output of [DataSource.Read].
type ReadResponse struct {
	// State starts as the configuration. Read fills in the computed attributes.
	State tfsdk.State

	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics

	// Deferred postpones the work to a later run. Set it only if the request allows deferral.
	Deferred *Deferred
}
