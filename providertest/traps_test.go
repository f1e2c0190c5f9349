package providertest_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/testonly/notesprovider"
	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/tfsdk"
)

func TestCheckSchemasNamesDeclaredTraps(t *testing.T) {
	replace, stable := []planmodifier.String{planmodifier.RequiresReplace()}, []planmodifier.String{planmodifier.UseStateForUnknown()}
	short := []validator.String{validator.Length(1, 2)}
	element := func(modifiers []planmodifier.String, key ...string) schema.NestedAttributeObject {
		return schema.NestedAttributeObject{Key: key, Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Required: true, PlanModifiers: modifiers}}}
	}
	for _, tc := range []struct {
		summary, cure string
		trap, cured   schema.Attribute
	}{
		{
			"RequiresReplace never fires", "second attribute",
			schema.StringAttribute{Optional: true, WriteOnly: true, PlanModifiers: replace}, schema.StringAttribute{Optional: true, PlanModifiers: replace},
		},
		{
			"Plan never settles", "Add UseStateForUnknown",
			schema.ListNestedAttribute{Optional: true, Computed: true, NestedObject: element(nil)},
			schema.ListNestedAttribute{Optional: true, Computed: true, NestedObject: element(nil), PlanModifiers: []planmodifier.List{planmodifier.UseStateForUnknown()}},
		},
		{
			"Modifiers without a Key", "Set Key",
			schema.SetNestedAttribute{Optional: true, NestedObject: element(replace)}, schema.SetNestedAttribute{Optional: true, NestedObject: element(replace, "name")},
		},
		{
			"Modifiers without a Key", "Set Key",
			schema.ListNestedAttribute{Optional: true, Unordered: true, NestedObject: element(replace)}, schema.ListNestedAttribute{Optional: true, NestedObject: element(replace)},
		},
		{
			"UseStateForUnknown does nothing", "Remove the modifier",
			schema.StringAttribute{Required: true, PlanModifiers: stable}, schema.StringAttribute{Computed: true, PlanModifiers: stable},
		},
		{
			"Validators have nothing to check", "Remove them",
			schema.StringAttribute{Computed: true, Validators: short}, schema.StringAttribute{Optional: true, Computed: true, Validators: short},
		},
	} {
		t.Run(tc.summary, func(t *testing.T) {
			serve := func(a schema.Attribute) func() tfprotov6.ProviderServer {
				return providerserver.NewProtocol6(reshaped{notesprovider.New(), schema.Schema{Attributes: map[string]schema.Attribute{"v": a}}})
			}
			warnings := providertest.CheckSchemas(t, serve(tc.trap))
			if len(warnings) != 1 {
				t.Fatalf("got %v, want one warning", warnings)
			}
			equal(t, []string{warnings[0].Summary, warnings[0].Address, warnings[0].Path}, []string{tc.summary, "notes_note", "v"})
			contains(t, warnings[0].Detail, tc.cure)
			equal(t, len(providertest.CheckSchemas(t, serve(tc.cured))), 0)

			// The provider's users can do nothing about it, and so hear nothing of it.
			resp, err := serve(tc.trap)().GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
			if err != nil || len(resp.Diagnostics) > 0 {
				t.Errorf("Terraform gets %v, %v", resp.Diagnostics, err)
			}
		})
	}
}

func TestPlanNeverSettlesWithoutItsCure(t *testing.T) {
	fills := func(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
		return state.SetAttribute(ctx, path.Root("v").AtListIndex(0).AtName("name"), "from the API")
	}
	for want, modifiers := range map[providertest.Action][]planmodifier.List{providertest.Update: nil, providertest.NoOp: {planmodifier.UseStateForUnknown()}} {
		r := &plancases.Resource{Name: "thing", API: fills, Declared: schema.Schema{Attributes: map[string]schema.Attribute{
			"v": schema.ListNestedAttribute{Optional: true, Computed: true, PlanModifiers: modifiers, NestedObject: schema.NestedAttributeObject{
				Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Required: true}},
			}},
		}}}
		w, config := providertest.New(t, providerserver.NewProtocol6(plancases.Provider{r})), plancases.Block("thing", "")
		w.ApplyOnce(config)
		equal(t, w.Plan(config).Action("plans_thing.a"), want)
	}
}
