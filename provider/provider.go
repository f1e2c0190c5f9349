// Package provider is what ties resources, data sources, functions and the rest into one
// plugin. Implement [Provider], and serve it with package providerserver.
package provider

import (
	"context"

	"github.com/isoform-tf/isoform/action"
	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/ephemeral"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/list"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/statestore"
)

// Provider is the root of a plugin. One instance serves all requests, many of them at once.
type Provider interface {
	// Metadata names the provider.
	Metadata(context.Context, MetadataRequest, *MetadataResponse)

	// Schema describes the provider block.
	Schema(context.Context, SchemaRequest, *SchemaResponse)

	// Configure turns the provider block into data, typically an API client, for the resources and
	// everything else. Validation and functions run without it.
	Configure(context.Context, ConfigureRequest, *ConfigureResponse)

	// DataSources returns a factory for each data source. Their names must differ.
	DataSources(context.Context) []func() datasource.DataSource

	// Resources returns a factory for each resource type. Their names must differ.
	Resources(context.Context) []func() resource.Resource
}

// ProviderWithActions is a provider that offers actions.
type ProviderWithActions interface {
	Provider

	// Actions returns a factory for each. Their names must differ.
	Actions(context.Context) []func() action.Action
}

// ProviderWithEphemeralResources is a provider that offers ephemeral resources.
type ProviderWithEphemeralResources interface {
	Provider

	// EphemeralResources returns a factory for each. Their names must differ.
	EphemeralResources(context.Context) []func() ephemeral.EphemeralResource
}

// ProviderWithFunctions is a provider that offers functions.
type ProviderWithFunctions interface {
	Provider

	// Functions returns a factory for each. Their names must differ.
	Functions(context.Context) []func() function.Function
}

// ProviderWithListResources is a provider that offers list resources.
type ProviderWithListResources interface {
	Provider

	// ListResources returns a factory for each. Their names must differ.
	ListResources(context.Context) []func() list.ListResource
}

// ProviderWithStateStores is a provider that offers state stores, which need protocol 6.
type ProviderWithStateStores interface {
	Provider

	// StateStores returns a factory for each. Their names must differ.
	StateStores(context.Context) []func() statestore.StateStore
}

// ProviderWithMetaSchema is a provider that takes data from the authors of modules, in a
// provider_meta block.
type ProviderWithMetaSchema interface {
	Provider

	// MetaSchema describes that block.
	MetaSchema(context.Context, MetaSchemaRequest, *MetaSchemaResponse)
}

// MetadataRequest is the input of [Provider.Metadata].
type MetadataRequest struct{}

// MetadataResponse is the output of [Provider.Metadata].
type MetadataResponse struct {
	// TypeName is the prefix of the provider's resource types, such as "acme".
	TypeName string

	// Version is the provider's release, such as "1.2.0". Terraform does not read it.
	Version string

	// EnableSemanticPlanning lets hand-written equality hooks, the shape of dynamic values and
	// the narrowing of floats cancel an edit in the plan of every resource. It matters to a
	// provider that is served through the compat module, where they otherwise count only after an
	// operation. Read the hooks first: one that forgives too much then hides a user's edit.
	// A resource's DisableSemanticPlanning wins over it.
	EnableSemanticPlanning bool

	// DescribeRules adds to the description of each attribute and block a sentence for its
	// default, each validator, replacement and its equality rule. Editors and tfplugindocs then
	// show them. A sensitive default is never shown.
	DescribeRules bool
}

// SchemaRequest is the input of [Provider.Schema].
type SchemaRequest struct{}

// SchemaResponse is the output of [Provider.Schema].
type SchemaResponse struct {
	// Schema describes the provider block.
	Schema schema.Schema

	// Diagnostics holds errors and warnings for the user. An error stops the provider from
	// loading.
	Diagnostics diag.Diagnostics
}

// MetaSchemaRequest is the input of [ProviderWithMetaSchema.MetaSchema].
type MetaSchemaRequest struct{}

// MetaSchemaResponse is the output of [ProviderWithMetaSchema.MetaSchema].
type MetaSchemaResponse struct {
	// Schema describes the provider_meta block.
	Schema schema.Schema

	// Diagnostics holds errors and warnings for the user. An error stops the provider from
	// loading.
	Diagnostics diag.Diagnostics
}
