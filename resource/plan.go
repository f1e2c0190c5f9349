package resource

import (
	"context"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/tfsdk"
)

// ResourceWithModifyPlan is a resource that adjusts or checks its plan as a whole.
type ResourceWithModifyPlan interface {
	Resource

	// ModifyPlan runs after the plan modifiers of attributes, for every plan: also when nothing
	// changed, and on destroy. Terraform plans again during apply, and values that were known the
	// first time must come out the same. It can run twice in one plan, so it should have no side
	// effects.
	ModifyPlan(context.Context, ModifyPlanRequest, *ModifyPlanResponse)
}

// ModifyPlanClientCapabilities lists what the calling Terraform supports.
type ModifyPlanClientCapabilities struct {
	// DeferralAllowed permits setting Deferred in the response.
	DeferralAllowed bool
}

// ModifyPlanRequest is the input of [ResourceWithModifyPlan.ModifyPlan].
type ModifyPlanRequest struct {
	// Config is what the user wrote. It may hold unknown values, and is null on destroy.
	Config tfsdk.Config

	// State is the refreshed object. It is null on create.
	State tfsdk.State

	// Identity is the stored identity. It is nil if the resource has no identity schema.
	Identity *tfsdk.ResourceIdentity

	// Plan is the result of defaults and plan modifiers. It is null on destroy.
	Plan tfsdk.Plan

	// ProviderMeta is the calling module's provider_meta block, if the provider has a schema for
	// one.
	ProviderMeta tfsdk.Config

	// Private is the private data so far.
	Private *PrivateData

	// ClientCapabilities lists what the calling Terraform supports.
	ClientCapabilities ModifyPlanClientCapabilities
}

// ModifyPlanResponse is the output of [ResourceWithModifyPlan.ModifyPlan].
type ModifyPlanResponse struct {
	// Plan starts as the request's. A configured value must stay as configured or as in the prior
	// state, and a destroy plan must stay null.
	Plan tfsdk.Plan

	// Identity is the planned identity. It starts as the request's.
	Identity *tfsdk.ResourceIdentity

	// RequiresReplace lists attributes that cannot change in place. It starts empty and adds to
	// what plan modifiers asked for. Terraform ignores a path whose value does not change.
	RequiresReplace path.Paths

	// Private is passed on to Update and Delete. It starts as the request's.
	Private *PrivateData

	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics

	// Deferred postpones the work to a later run. Set it only if the request allows deferral.
	Deferred *Deferred
}
