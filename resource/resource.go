// Package resource is what a provider implements to manage a remote object.
//
// [Resource] is the required part. Import, identity, plan changes, validation, upgrades and
// moves are each one more method, described by an interface named ResourceWith and the
// feature.
package resource

import (
	"context"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/privatestate"
	"github.com/isoform-tf/isoform/schema"
)

// Resource manages one kind of remote object. Each request gets a new instance from the
// provider's factory, so keep shared things, such as a client, in the provider.
type Resource interface {
	// Metadata names the resource type.
	Metadata(context.Context, MetadataRequest, *MetadataResponse)

	// Schema describes the attributes and blocks. It is asked once, on an instance that was not
	// configured.
	Schema(context.Context, SchemaRequest, *SchemaResponse)

	// Create makes the object and stores it in the response's State.
	Create(context.Context, CreateRequest, *CreateResponse)

	// Read refreshes the state from the object. If the object is gone, it calls RemoveResource on
	// the response's State.
	Read(context.Context, ReadRequest, *ReadResponse)

	// Update changes the object in place to match the plan.
	Update(context.Context, UpdateRequest, *UpdateResponse)

	// Delete destroys the object. One that is already gone is not an error.
	Delete(context.Context, DeleteRequest, *DeleteResponse)
}

// ResourceWithConfigure is a resource that needs data from the provider.
type ResourceWithConfigure interface {
	Resource

	// Configure runs on each new instance, before the method that it was made for.
	Configure(context.Context, ConfigureRequest, *ConfigureResponse)
}

// MetadataRequest is the input of [Resource.Metadata].
type MetadataRequest struct {
	// ProviderTypeName is the name that the provider gave itself, such as "acme".
	ProviderTypeName string
}

// MetadataResponse is the output of [Resource.Metadata].
type MetadataResponse struct {
	// TypeName is the full name of the resource type, such as ProviderTypeName + "_server".
	TypeName string

	// ResourceBehavior adjusts how the framework treats the resource.
	ResourceBehavior ResourceBehavior
}

// ResourceBehavior holds the switches of a resource type. The zero value suits most.
type ResourceBehavior struct {
	// ProviderDeferred applies while the provider as a whole is deferred.
	ProviderDeferred ProviderDeferredBehavior

	// MutableIdentity lets Read, ModifyPlan and Update change a stored identity, which is
	// otherwise an error.
	MutableIdentity bool

	// DisableSemanticPlanning makes a respelled value in the configuration plan an update. By
	// default a value that is semantically equal to the prior one plans nothing. It wins over
	// EnableSemanticPlanning, here and in the provider.
	DisableSemanticPlanning bool

	// EnableSemanticPlanning lets hand-written equality hooks, the shape of dynamic values and
	// the narrowing of floats cancel an edit. It matters to a provider that is served through
	// the compat module, where they otherwise count only after an operation. Read the hooks
	// first: one that forgives too much then hides a user's edit.
	EnableSemanticPlanning bool
}

// ProviderDeferredBehavior says what a resource does while its provider is deferred.
type ProviderDeferredBehavior struct {
	// EnablePlanModification runs defaults, plan modifiers and ModifyPlan all the same. They must
	// then cope with a provider that has no client.
	EnablePlanModification bool
}

// SchemaRequest is the input of [Resource.Schema].
type SchemaRequest struct{}

// SchemaResponse is the output of [Resource.Schema].
type SchemaResponse struct {
	// Schema describes the resource's configuration and state.
	Schema schema.Schema

	// Diagnostics holds errors and warnings for the user. An error stops the provider from
	// loading.
	Diagnostics diag.Diagnostics
}

// ConfigureRequest is the input of [ResourceWithConfigure.Configure].
type ConfigureRequest struct {
	// ProviderData is what the provider put in ResourceData, typically an API client. It is nil
	// until the provider has been configured, as during validation: return early then.
	ProviderData any
}

// ConfigureResponse is the output of [ResourceWithConfigure.Configure].
type ConfigureResponse struct {
	// Diagnostics holds errors and warnings for the user. An error cancels the operation.
	Diagnostics diag.Diagnostics
}

// PrivateData is a store of JSON documents by key, which Terraform keeps with the state and
// does not show to users. It suits things like an ETag. In a unit test, make one with new.
// Its methods, which take a pointer, are:
//
//	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
//	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
//	Equal(other *PrivateData) bool
//
// A missing key reads as nil, and an empty value deletes its key. Keys that begin with a
// period are the framework's.
type PrivateData = privatestate.ProviderData
