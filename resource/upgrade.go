package resource

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

// ResourceWithUpgradeState is a resource whose schema has had earlier versions. Adding or
// removing an attribute needs no new version; renaming one or changing its type does.
type ResourceWithUpgradeState interface {
	Resource

	// UpgradeState returns an upgrader for each earlier version.
	UpgradeState(context.Context) map[int64]StateUpgrader
}

// StateUpgrader takes state from one earlier version to the current one or, with Chain, to the
// next.
type StateUpgrader struct {
	// PriorSchema is the schema of that version. Without it the request has only RawState.
	PriorSchema *schema.Schema

	// StateUpgrader does the work.
	StateUpgrader func(context.Context, UpgradeStateRequest, *UpgradeStateResponse)

	// Chain says that the upgrader yields only the next version, and upgrading goes on from there,
	// so a new version needs just one new upgrader. The response's State then has the PriorSchema
	// of the next version's upgrader, or the current schema if that is next.
	Chain bool
}

// UpgradeStateRequest is the input of [StateUpgrader].
type UpgradeStateRequest struct {
	// RawState is the state as it was stored.
	RawState *tfprotov6.RawState

	// State is RawState decoded by PriorSchema, or nil if there is no PriorSchema.
	State *tfsdk.State
}

// UpgradeStateResponse is the output of [StateUpgrader].
type UpgradeStateResponse struct {
	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics

	// DynamicValue is the result in encoded form, for upgraders that edit RawState. If it is set,
	// State is ignored.
	DynamicValue *tfprotov6.DynamicValue

	// State is the result. It starts without data: nothing is carried over by itself.
	State tfsdk.State
}
