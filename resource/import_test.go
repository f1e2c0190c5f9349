package resource_test

import (
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

func TestImportPassthrough(t *testing.T) {
	ctx, id, empty := t.Context(), path.Root("id"), path.Empty()
	s := schema.Schema{Attributes: map[string]schema.Attribute{"id": schema.StringAttribute{Computed: true}}}
	typ := s.Type().TerraformType(ctx)
	byID := resource.ImportStateRequest{ID: "typed"}
	byIdentity := resource.ImportStateRequest{Identity: &tfsdk.ResourceIdentity{
		Schema: s, Raw: tftypes.NewValue(typ, map[string]tftypes.Value{"id": tftypes.NewValue(tftypes.String, "identified")}),
	}}

	for name, tt := range map[string]struct {
		req    resource.ImportStateRequest
		paths  path.Paths // one for ImportStatePassthroughID, two for the other
		want   string
		errors []string
	}{
		"ID":                        {byID, path.Paths{id}, `"typed"`, nil},
		"identity is left to Read":  {byIdentity, path.Paths{id}, `<null>`, nil},
		"empty path":                {byID, path.Paths{empty}, `<null>`, []string{"Resource Import Passthrough Missing Attribute Path"}},
		"either, by ID":             {byID, path.Paths{id, id}, `"typed"`, nil},
		"either, by identity":       {byIdentity, path.Paths{id, id}, `"identified"`, nil},
		"either, by neither":        {resource.ImportStateRequest{}, path.Paths{id, id}, `<null>`, []string{"Missing Resource Import Identifier"}},
		"either, wrong path inside": {byIdentity, path.Paths{id, path.Root("typo")}, `<null>`, []string{"Resource Identity Read Error"}},
		"either, empty paths": {byID, path.Paths{empty, empty}, `<null>`, []string{
			"Resource Import Passthrough Missing State Attribute Path", "Resource Import Passthrough Missing Identity Attribute Path",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			resp := resource.ImportStateResponse{State: tfsdk.State{Schema: s, Raw: tftypes.NewValue(typ, nil)}}
			if len(tt.paths) == 1 {
				resource.ImportStatePassthroughID(ctx, tt.paths[0], tt.req, &resp)
			} else {
				resource.ImportStatePassthroughWithIdentity(ctx, tt.paths[0], tt.paths[1], tt.req, &resp)
			}
			var got types.String
			var errors []string
			for _, d := range append(resp.Diagnostics, resp.State.GetAttribute(ctx, id, &got)...) {
				errors = append(errors, d.Summary())
			}
			if got.String() != tt.want || !slices.Equal(errors, tt.errors) {
				t.Errorf("got %s and %q, want %s and %q", got, errors, tt.want, tt.errors)
			}
		})
	}
}
