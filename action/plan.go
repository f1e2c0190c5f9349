package action

import (
	"context"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/tfsdk"
)

// ActionWithModifyPlan is an action that takes part in planning.
type ActionWithModifyPlan interface {
	Action

	// ModifyPlan can warn, refuse or defer. Unlike validation, it runs with a configured provider.
	// An action has no planned values to change.
	ModifyPlan(context.Context, ModifyPlanRequest, *ModifyPlanResponse)
}

// ModifyPlanClientCapabilities lists what the calling Terraform supports.
type ModifyPlanClientCapabilities struct {
	// DeferralAllowed permits setting Deferred in the response.
	DeferralAllowed bool
}

// ModifyPlanRequest is the input of [ActionWithModifyPlan.ModifyPlan].
type ModifyPlanRequest struct {
	// Config is what the user wrote. It may hold unknown values.
	Config tfsdk.Config

	// ClientCapabilities lists what the calling Terraform supports.
	ClientCapabilities ModifyPlanClientCapabilities
}

// ModifyPlanResponse is the output of [ActionWithModifyPlan.ModifyPlan].
type ModifyPlanResponse struct {
	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics

	// Deferred postpones the work to a later run. Set it only if the request allows deferral.
	Deferred *Deferred
}
