// Package list is what a provider implements to answer terraform query, which searches for
// existing objects so that they can be imported. Start with [ListResource].
package list

import (
	"context"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
)

// ListResource finds the existing objects of one managed resource type, which must have an
// identity. It shares Metadata and Configure with resource.Resource, so that one Go type can
// be both.
type ListResource interface {
	// Metadata gives the name of the resource type that is listed.
	Metadata(context.Context, resource.MetadataRequest, *resource.MetadataResponse)

	// ListResourceConfigSchema describes the filters that a list block can set.
	ListResourceConfigSchema(context.Context, ListResourceSchemaRequest, *ListResourceSchemaResponse)

	// List sets the stream's Results.
	List(context.Context, ListRequest, *ListResultsStream)
}

// ListResourceWithConfigure is a list resource that needs data from the provider.
type ListResourceWithConfigure interface {
	ListResource

	// Configure runs on each new instance. Its ProviderData is the provider's ListResourceData.
	Configure(context.Context, resource.ConfigureRequest, *resource.ConfigureResponse)
}

// ListResourceSchemaRequest is the input of [ListResource.ListResourceConfigSchema].
type ListResourceSchemaRequest struct{}

// ListResourceSchemaResponse is the output of [ListResource.ListResourceConfigSchema].
type ListResourceSchemaResponse struct {
	// Schema describes the config block inside a list block.
	Schema schema.Schema

	// Diagnostics holds errors and warnings for the user. An error stops the provider from
	// loading.
	Diagnostics diag.Diagnostics
}

// MetadataRequest is not used by [ListResource], which takes a [resource.MetadataRequest].
type MetadataRequest struct {
	// ProviderTypeName is the name that the provider gave itself.
	ProviderTypeName string
}

// MetadataResponse is not used by [ListResource], which takes a [resource.MetadataResponse].
type MetadataResponse struct {
	// TypeName is the name of the resource type that is listed.
	TypeName string
}

// ConfigureRequest is not used by [ListResourceWithConfigure], which takes a
// [resource.ConfigureRequest].
type ConfigureRequest struct {
	// ProviderData is the provider's ListResourceData.
	ProviderData any
}

// ConfigureResponse is not used by [ListResourceWithConfigure], which takes a
// [resource.ConfigureResponse].
type ConfigureResponse struct {
	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics
}
