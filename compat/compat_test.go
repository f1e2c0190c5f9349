package compat_test

import (
	"context"
	"testing"

	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
)

func TestOneTypeSwitchTellsTheKindsApart(t *testing.T) {
	for want, a := range map[string]schema.Attribute{
		"resource":    schema.StringAttribute{},
		"data source": datasourceschema.StringAttribute{},
		"nested":      datasourceschema.ListNestedAttribute{},
	} {
		var got string
		switch a.(type) {
		case resourceschema.StringAttribute:
			got = "resource"
		case datasourceschema.StringAttribute:
			got = "data source"
		case resourceschema.NestedAttribute, datasourceschema.NestedAttribute: //nolint:gocritic // providers list both, which must compile
			got = "nested"
		}
		if got != want {
			t.Errorf("%T was taken for %q", a, got)
		}
	}
}

func TestNativeFieldsWorkUnderTheOldPaths(t *testing.T) {
	old := datasourceschema.ListAttribute{Optional: true, ElementType: types.StringType, Semantic: semantic.JSON{}, Unordered: true}
	native := schema.ListAttribute(old)
	if !native.Equal(old) || !old.Equal(native) {
		t.Error("an attribute differs from its native twin")
	}
	if native.Unordered = false; native.Equal(old) {
		t.Error("Unordered is not forwarded")
	}
	old.ElementType = types.BoolType
	if diags := (datasourceschema.Schema{Attributes: map[string]datasourceschema.Attribute{"a": old}}).Validate(); !diags.HasError() {
		t.Error("Semantic on booleans was accepted, so it is not forwarded")
	}
}

func TestRequiresReplaceIfTakesEveryFormOfFunction(t *testing.T) {
	plain := func(_ context.Context, _ planmodifier.StringRequest, resp *stringplanmodifier.RequiresReplaceIfFuncResponse) {
		*resp = stringplanmodifier.RequiresReplaceIfFuncResponse{RequiresReplace: true}
	}
	object := tftypes.NewValue(tftypes.Object{}, map[string]tftypes.Value{})
	req := planmodifier.StringRequest{State: tfsdk.State{Raw: object}, Plan: tfsdk.Plan{Raw: object}, PlanValue: types.StringValue("new")}
	for _, m := range []planmodifier.String{
		stringplanmodifier.RequiresReplaceIf(plain, "", ""),
		stringplanmodifier.RequiresReplaceIf(stringplanmodifier.RequiresReplaceIfFunc(plain), "", ""),
	} {
		var resp planmodifier.StringResponse
		if m.PlanModifyString(t.Context(), req, &resp); !resp.RequiresReplace {
			t.Error("the function's answer was lost")
		}
	}
}
