package ephemeral

import (
	"context"
	"time"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/tfsdk"
)

// OpenClientCapabilities lists what the calling Terraform supports.
type OpenClientCapabilities struct {
	// DeferralAllowed permits setting Deferred in the response.
	DeferralAllowed bool
}

// OpenRequest is the input of [EphemeralResource.Open].
type OpenRequest struct {
	// Config is what the user wrote.
	Config tfsdk.Config

	// ClientCapabilities lists what the calling Terraform supports.
	ClientCapabilities OpenClientCapabilities
}

// OpenResponse is the output of [EphemeralResource.Open].
type OpenResponse struct {
	// Result starts as the configuration. Open fills in the computed attributes.
	Result tfsdk.EphemeralResultData

	// Private is passed on to Renew and Close. It starts empty.
	Private *resource.PrivateData

	// RenewAt is when Terraform should call Renew; leave a margin before expiry. Zero means never.
	RenewAt time.Time

	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics

	// Deferred postpones the work to a later run. Set it only if the request allows deferral.
	Deferred *Deferred
}

// EphemeralResourceWithRenew is an ephemeral resource that would expire during a long run.
type EphemeralResourceWithRenew interface {
	EphemeralResource

	// Renew extends the life of what Open returned. It cannot change the result.
	Renew(context.Context, RenewRequest, *RenewResponse)
}

// RenewRequest is the input of [EphemeralResourceWithRenew.Renew].
type RenewRequest struct {
	// Private is what Open or the last Renew left.
	Private *resource.PrivateData
}

// RenewResponse is the output of [EphemeralResourceWithRenew.Renew].
type RenewResponse struct {
	// RenewAt is when Terraform should call Renew again. Zero means never.
	RenewAt time.Time

	// Private is passed on to the next Renew and to Close. It starts as the request's.
	Private *resource.PrivateData

	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics
}

// EphemeralResourceWithClose is an ephemeral resource that has something to release.
type EphemeralResourceWithClose interface {
	EphemeralResource

	// Close runs when Terraform no longer needs the value.
	Close(context.Context, CloseRequest, *CloseResponse)
}

// CloseRequest is the input of [EphemeralResourceWithClose.Close].
type CloseRequest struct {
	// Private is what Open or the last Renew left.
	Private *resource.PrivateData
}

// CloseResponse is the output of [EphemeralResourceWithClose.Close].
type CloseResponse struct {
	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics
}
