package resource

import (
	"context"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/tfsdk"
)

// ResourceWithImportState is a resource that can adopt an existing object.
type ResourceWithImportState interface {
	Resource

	// ImportState sets just enough state for Read, which follows, to find the object. Often it is
	// one call of [ImportStatePassthroughID].
	ImportState(context.Context, ImportStateRequest, *ImportStateResponse)
}

// ImportStateClientCapabilities lists what the calling Terraform supports.
type ImportStateClientCapabilities struct {
	// DeferralAllowed permits setting Deferred in the response.
	DeferralAllowed bool
}

// ImportStateRequest is the input of [ResourceWithImportState.ImportState].
type ImportStateRequest struct {
	// ID is the text that the user gave. It is empty for an import by identity.
	ID string

	// Identity is what the user gave in an import by identity.
	Identity *tfsdk.ResourceIdentity

	// ClientCapabilities lists what the calling Terraform supports.
	ClientCapabilities ImportStateClientCapabilities
}

// ImportStateResponse is the output of [ResourceWithImportState.ImportState].
type ImportStateResponse struct {
	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics

	// State starts null. An import by ID must set at least one attribute.
	State tfsdk.State

	// Identity starts as the request's, and is passed on to Read.
	Identity *tfsdk.ResourceIdentity

	// Private is passed on to Read. It starts empty.
	Private *PrivateData

	// Deferred postpones the work to a later run. Set it only if the request allows deferral.
	Deferred *Deferred
}

// ImportStatePassthroughID stores the import ID in the string attribute at attrPath.
// In an import by identity it does nothing, and leaves Read to use the identity.
func ImportStatePassthroughID(ctx context.Context, attrPath path.Path, req ImportStateRequest, resp *ImportStateResponse) {
	if resp.requirePath(attrPath, "Resource Import Passthrough Missing Attribute Path", "attrPath") && req.ID != "" {
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, attrPath, req.ID)...)
	}
}

// ImportStatePassthroughWithIdentity sets the string attribute at stateAttrPath to the import
// ID or, in an import by identity, to the identity's string attribute at identityAttrPath.
func ImportStatePassthroughWithIdentity(ctx context.Context, stateAttrPath, identityAttrPath path.Path, req ImportStateRequest, resp *ImportStateResponse) {
	hasState := resp.requirePath(stateAttrPath, "Resource Import Passthrough Missing State Attribute Path", "stateAttrPath")
	hasIdentity := resp.requirePath(identityAttrPath, "Resource Import Passthrough Missing Identity Attribute Path", "identityAttrPath")
	if !hasState || !hasIdentity {
		return
	}
	id := &req.ID
	if req.ID == "" {
		if req.Identity == nil {
			resp.Diagnostics.AddError("Missing Resource Import Identifier",
				"The import has neither an ID nor an identity. Set id or identity in the import block.")
			return
		}
		diags := req.Identity.GetAttribute(ctx, identityAttrPath, &id)
		if resp.Diagnostics.Append(diags...); diags.HasError() {
			return
		}
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, stateAttrPath, id)...)
}

func (resp *ImportStateResponse) requirePath(p path.Path, summary, parameter string) bool {
	if p.Equal(path.Empty()) {
		resp.Diagnostics.AddError(summary,
			"The resource's ImportState method passes an empty "+parameter+`. The provider must name an attribute, as in path.Root("id").`)
		return false
	}
	return true
}
