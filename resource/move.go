package resource

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

// ResourceWithMoveState is a resource that a moved block can reach from another resource type,
// even one of another provider.
type ResourceWithMoveState interface {
	Resource

	// MoveState returns the movers. They are tried in order until one sets TargetState or reports
	// an error. The resource is not configured for them.
	MoveState(context.Context) []StateMover
}

// StateMover converts the state of some other resource type.
type StateMover struct {
	// SourceSchema describes the source. Without it the request has only SourceRawState.
	SourceSchema *schema.Schema

	// StateMover does the work. It sees every move, so it must check the source's type name and
	// version, and return without a result if they are not the ones it knows.
	StateMover func(context.Context, MoveStateRequest, *MoveStateResponse)
}

// MoveStateRequest is the input of [StateMover].
type MoveStateRequest struct {
	// SourcePrivate is the source's private data.
	SourcePrivate *PrivateData

	// SourceProviderAddress is hostname/namespace/type. Mirrors and other registries change the
	// hostname, so compare only the rest.
	SourceProviderAddress string

	// SourceRawState is the state as it was stored.
	SourceRawState *tfprotov6.RawState

	// SourceSchemaVersion is the version that the source was stored at.
	SourceSchemaVersion int64

	// SourceState is SourceRawState decoded by SourceSchema. It is nil if there is no
	// SourceSchema, or if the state does not fit it.
	SourceState *tfsdk.State

	// SourceTypeName is the source's resource type, such as "acme_server".
	SourceTypeName string

	// SourceIdentity is the identity as it was stored, if there is one.
	SourceIdentity *tfprotov6.RawState

	// SourceIdentitySchemaVersion is the version of SourceIdentity.
	SourceIdentitySchemaVersion int64
}

// MoveStateResponse is the output of [StateMover].
type MoveStateResponse struct {
	// Diagnostics holds errors and warnings for the user. An error ends the search for a mover.
	Diagnostics diag.Diagnostics

	// TargetState is the result. Left null, it passes the move to the next mover.
	TargetState tfsdk.State

	// TargetPrivate starts empty: copy what should survive from SourcePrivate.
	TargetPrivate *PrivateData

	// TargetIdentity is the moved identity. It is nil if the resource has no identity schema.
	TargetIdentity *tfsdk.ResourceIdentity
}
