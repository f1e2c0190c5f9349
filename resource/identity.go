package resource

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

// ResourceWithIdentity is a resource whose objects have an identity: a few attributes, stored
// beside the state, that single out the object for its whole life. Import by identity and list
// resources need one.
type ResourceWithIdentity interface {
	Resource

	// IdentitySchema describes the identity.
	IdentitySchema(context.Context, IdentitySchemaRequest, *IdentitySchemaResponse)
}

// IdentitySchemaRequest is the input of [ResourceWithIdentity.IdentitySchema].
type IdentitySchemaRequest struct{}

// IdentitySchemaResponse is the output of [ResourceWithIdentity.IdentitySchema].
type IdentitySchemaResponse struct {
	// IdentitySchema holds scalars and lists of them, each RequiredForImport or OptionalForImport.
	// Its Version is independent of the resource's.
	IdentitySchema schema.Schema

	// Diagnostics holds errors and warnings for the user. An error stops the provider from
	// loading.
	Diagnostics diag.Diagnostics
}

// ResourceWithUpgradeIdentity is a resource whose identity schema has had earlier versions.
type ResourceWithUpgradeIdentity interface {
	Resource

	// UpgradeIdentity returns an upgrader for each earlier version.
	UpgradeIdentity(context.Context) map[int64]IdentityUpgrader
}

// IdentityUpgrader takes an identity from one earlier version straight to the current one.
type IdentityUpgrader struct {
	// PriorSchema is the identity schema of that version. Without it the request has only
	// RawIdentity.
	PriorSchema *schema.Schema

	// IdentityUpgrader does the work.
	IdentityUpgrader func(context.Context, UpgradeIdentityRequest, *UpgradeIdentityResponse)
}

// UpgradeIdentityRequest is the input of [IdentityUpgrader].
type UpgradeIdentityRequest struct {
	// RawIdentity is the identity as it was stored.
	RawIdentity *tfprotov6.RawState

	// Identity is RawIdentity decoded by PriorSchema, or nil if there is no PriorSchema.
	Identity *tfsdk.ResourceIdentity
}

// UpgradeIdentityResponse is the output of [IdentityUpgrader].
type UpgradeIdentityResponse struct {
	// Identity has the current schema. It starts without data, and must be set.
	Identity *tfsdk.ResourceIdentity

	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics
}
