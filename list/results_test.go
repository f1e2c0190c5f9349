package list_test

import (
	"slices"
	"testing"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/list"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
)

func TestNewListResult(t *testing.T) {
	ctx := t.Context()
	req := list.ListRequest{
		ResourceSchema:         schema.Schema{Attributes: map[string]schema.Attribute{"size": schema.Int64Attribute{Optional: true}}},
		ResourceIdentitySchema: schema.Schema{Attributes: map[string]schema.Attribute{"id": schema.StringAttribute{RequiredForImport: true}}},
	}
	first, second := req.NewListResult(ctx), req.NewListResult(ctx)
	first.Diagnostics.Append(first.Identity.SetAttribute(ctx, path.Root("id"), "a")...)
	first.Diagnostics.Append(first.Resource.SetAttribute(ctx, path.Root("size"), 1)...)
	if len(first.Diagnostics) > 0 || first.Identity.Raw.IsNull() || first.Resource.Raw.IsNull() {
		t.Errorf("a new result cannot be set: %v", first.Diagnostics)
	}
	if !second.Identity.Raw.IsNull() || !second.Resource.Raw.IsNull() {
		t.Error("a result that was not set is not null")
	}
	if !(list.ListRequest{}).NewListResult(ctx).Diagnostics.HasError() {
		t.Error("a request without schemas gives no error")
	}
}

func TestReadyMadeResults(t *testing.T) {
	if got := slices.Collect(list.NoListResults); got != nil {
		t.Errorf("NoListResults yields %v", got)
	}
	diags := diag.Diagnostics{diag.NewErrorDiagnostic("Denied", "")}
	if got := slices.Collect(list.ListResultsStreamDiagnostics(diags)); len(got) != 1 || !got[0].Diagnostics.Equal(diags) {
		t.Errorf("got %v, want one result with the diagnostics", got)
	}
}
