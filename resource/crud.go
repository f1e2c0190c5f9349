package resource

import (
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/tfsdk"
)

// CreateRequest is the input of [Resource.Create].
type CreateRequest struct {
	// Config is what the user wrote. It is the only place that holds write-only values.
	Config tfsdk.Config

	// Plan is the configuration with defaults applied. Its unknown values are for Create to fill
	// in.
	Plan tfsdk.Plan

	// Identity is the planned identity. It is nil if the resource has no identity schema.
	Identity *tfsdk.ResourceIdentity

	// ProviderMeta is the calling module's provider_meta block, if the provider has a schema for
	// one.
	ProviderMeta tfsdk.Config
}

// CreateResponse is the output of [Resource.Create].
type CreateResponse struct {
	// State starts null. It must end up with every known value of the plan and nothing unknown.
	// Set it as soon as the object exists: it is saved even after an error.
	State tfsdk.State

	// Identity starts as the request's. A resource with an identity schema must leave it set.
	Identity *tfsdk.ResourceIdentity

	// Private is stored with the state. It starts empty.
	Private *PrivateData

	// Diagnostics holds errors and warnings for the user. After an error, Terraform marks whatever
	// State holds as tainted.
	Diagnostics diag.Diagnostics
}

// ReadClientCapabilities lists what the calling Terraform supports.
type ReadClientCapabilities struct {
	// DeferralAllowed permits setting Deferred in the response.
	DeferralAllowed bool
}

// ReadRequest is the input of [Resource.Read].
type ReadRequest struct {
	// State is what was last stored. After an import it holds only what ImportState set.
	State tfsdk.State

	// Identity is the stored identity. It is nil if the resource has no identity schema.
	Identity *tfsdk.ResourceIdentity

	// Private is the private data that was last stored.
	Private *PrivateData

	// ProviderMeta is the calling module's provider_meta block, if the provider has a schema for
	// one.
	ProviderMeta tfsdk.Config

	// ClientCapabilities lists what the calling Terraform supports.
	ClientCapabilities ReadClientCapabilities
}

// ReadResponse is the output of [Resource.Read].
type ReadResponse struct {
	// State starts as the request's. Null tells Terraform that the object is gone.
	State tfsdk.State

	// Identity starts as the request's. A resource with an identity schema must leave it set.
	Identity *tfsdk.ResourceIdentity

	// Private is stored with the state. It starts as the request's.
	Private *PrivateData

	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics

	// Deferred postpones the work to a later run. Set it only if the request allows deferral.
	Deferred *Deferred
}

// UpdateRequest is the input of [Resource.Update].
type UpdateRequest struct {
	// Config is what the user wrote. It is the only place that holds write-only values.
	Config tfsdk.Config

	// Plan is the state to reach. Its unknown values are for Update to fill in.
	Plan tfsdk.Plan

	// State is the object before the update.
	State tfsdk.State

	// Identity is the planned identity. It is nil if the resource has no identity schema.
	Identity *tfsdk.ResourceIdentity

	// ProviderMeta is the calling module's provider_meta block, if the provider has a schema for
	// one.
	ProviderMeta tfsdk.Config

	// Private is the private data as planning left it.
	Private *PrivateData
}

// UpdateResponse is the output of [Resource.Update].
type UpdateResponse struct {
	// State starts as the prior state, not the plan, so that a failed update records no change. It
	// must end up with every known value of the plan and nothing unknown.
	State tfsdk.State

	// Identity starts as the request's. A resource with an identity schema must leave it set.
	Identity *tfsdk.ResourceIdentity

	// Private is stored with the state. It starts as the request's.
	Private *PrivateData

	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics
}

// DeleteRequest is the input of [Resource.Delete].
type DeleteRequest struct {
	// State is the object to destroy.
	State tfsdk.State

	// Identity is the stored identity. It is nil if the resource has no identity schema.
	Identity *tfsdk.ResourceIdentity

	// ProviderMeta is the calling module's provider_meta block, if the provider has a schema for
	// one.
	ProviderMeta tfsdk.Config

	// Private is the private data as planning left it.
	Private *PrivateData
}

// DeleteResponse is the output of [Resource.Delete].
type DeleteResponse struct {
	// State starts as the request's. It is kept after an error and cleared otherwise.
	State tfsdk.State

	// Identity is kept after an error and cleared otherwise.
	Identity *tfsdk.ResourceIdentity

	// Private is kept after an error and cleared otherwise.
	Private *PrivateData

	// Diagnostics holds errors and warnings for the user. After an error the resource stays in the
	// state.
	Diagnostics diag.Diagnostics
}
