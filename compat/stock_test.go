package compat_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	native "github.com/isoform-tf/isoform/schema/planmodifier"
)

// The names are those that a program built on terraform-plugin-framework v1.19.0 prints.
func TestToolsRecogniseTheStockHooks(t *testing.T) {
	for _, tc := range []struct {
		hook     planmodifier.Describer
		name     string
		replaces bool
	}{
		{stringplanmodifier.RequiresReplace(), "stringplanmodifier.requiresReplaceIfModifier", true},
		{listplanmodifier.RequiresReplaceIfConfigured(), "listplanmodifier.requiresReplaceIfModifier", true},
		{stringplanmodifier.RequiresReplaceIf(nil, "", ""), "stringplanmodifier.requiresReplaceIfModifier", false},
		{stringplanmodifier.UseStateForUnknown(), "stringplanmodifier.useStateForUnknownModifier", false},
		{listplanmodifier.UseNonNullStateForUnknown(), "listplanmodifier.useNonNullStateForUnknown", false},
		{stringdefault.StaticString(""), "stringdefault.staticStringDefault", false},
		{int64default.StaticInt64(0), "int64default.staticInt64Default", false},
		{numberdefault.StaticBigFloat(nil), "numberdefault.staticBigFloatDefault", false},
		{listdefault.StaticValue(types.List{}), "listdefault.staticValueDefault", false},
	} {
		if got := fmt.Sprintf("%T", tc.hook); got != tc.name {
			t.Errorf("got %s, want %s", got, tc.name)
		}
		for _, text := range []string{tc.hook.Description(t.Context()), tc.hook.MarkdownDescription(t.Context())} {
			if strings.Contains(text, "destroy and recreate") != tc.replaces {
				t.Errorf("%s is described as %q", tc.name, text)
			}
		}
	}
}

func TestChecksRecogniseTheStockHooks(t *testing.T) {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"content": schema.StringAttribute{Required: true},
		"digest": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
			stringplanmodifier.UseStateForUnknown(), native.UseStateUnlessChanged(path.MatchRoot("content")),
		}},
	}}
	if diags := s.Validate(); len(diags) != 1 || !strings.Contains(diags[0].Detail(), "beside a UseStateForUnknown") {
		t.Errorf("got %v, want the two modifiers refused together", diags)
	}
}
