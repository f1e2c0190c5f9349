package list

import (
	"context"
	"iter"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/tfsdk"
)

// ListRequest is the input of [ListResource.List].
type ListRequest struct {
	// Config holds the user's filters.
	Config tfsdk.Config

	// IncludeResource asks for the Resource of each result as well as its identity.
	IncludeResource bool

	// Limit is the most results that Terraform wants.
	Limit int64

	// ResourceSchema is the schema of the resource type that is listed.
	ResourceSchema tfsdk.Schema

	// ResourceIdentitySchema is its identity schema.
	ResourceIdentitySchema tfsdk.Schema
}

// NewListResult returns a result whose Identity and Resource are null and ready to be set.
func (r ListRequest) NewListResult(ctx context.Context) ListResult {
	if r.ResourceSchema == nil || r.ResourceIdentitySchema == nil {
		return ListResult{Diagnostics: diag.Diagnostics{diag.NewErrorDiagnostic("Incomplete List Request",
			"NewListResult needs a request with both ResourceSchema and ResourceIdentitySchema. Set them on a request that you build yourself.")}}
	}
	null := func(s tfsdk.Schema) tftypes.Value { return tftypes.NewValue(s.Type().TerraformType(ctx), nil) }
	return ListResult{
		Identity:    &tfsdk.ResourceIdentity{Schema: r.ResourceIdentitySchema, Raw: null(r.ResourceIdentitySchema)},
		Resource:    &tfsdk.Resource{Schema: r.ResourceSchema, Raw: null(r.ResourceSchema)},
		Diagnostics: diag.Diagnostics{},
	}
}

// ListResult is one object that was found, or only diagnostics. Start from
// [ListRequest.NewListResult].
type ListResult struct {
	// Identity singles out the object, and must be set.
	Identity *tfsdk.ResourceIdentity

	// Resource is the object's state. Set it if the request has IncludeResource.
	Resource *tfsdk.Resource

	// DisplayName lets a person recognise the object.
	DisplayName string

	// Diagnostics holds errors and warnings for the user.
	Diagnostics diag.Diagnostics
}

// ListResultsStream is the output of [ListResource.List].
type ListResultsStream struct {
	// Results is run after List returns, so it can fetch pages as they are needed. It must stop
	// when its yield function returns false.
	Results iter.Seq[ListResult]
}

// NoListResults is the Results of a search that found nothing.
func NoListResults(func(ListResult) bool) {}

// ListResultsStreamDiagnostics returns the Results of a search that has only diags to report.
func ListResultsStreamDiagnostics(diags diag.Diagnostics) iter.Seq[ListResult] {
	return slices.Values([]ListResult{{Diagnostics: diags}})
}
