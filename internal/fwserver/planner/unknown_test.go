package planner_test

import (
	"context"
	"slices"
	"testing"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

const address = "plans_one.a"

// one returns a workspace for r, with the attribute v and a computed etag.
func one(t *testing.T, v schema.Attribute, r *plancases.Resource) *providertest.Workspace {
	t.Helper()
	r.Name, r.Declared.Attributes = "one", map[string]schema.Attribute{"v": v, "etag": schema.StringAttribute{Computed: true}}
	return providertest.New(t, providerserver.NewProtocol6(plancases.Provider{r}))
}

func block(body string) string { return plancases.Block("one", body) }

func TestComputedMapIsUnknownAsAWholeAndCanBeIndexed(t *testing.T) {
	w := one(t, schema.MapAttribute{Computed: true, ElementType: types.StringType}, &plancases.Resource{
		API: func(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
			return state.SetAttribute(ctx, path.Root("v"), map[string]string{"k": "x"})
		},
	})
	plan := w.Apply(block("") + `resource "plans_source" "b" { of = plans_one.a.v["k"] }`)
	if v := plan.After(address).Attr("v"); !v.IsUnknown() {
		t.Errorf("the map was planned as %s", v)
	}
	w.Resource("plans_source.b").Attr("v").Expect(`"x"`)
}

func TestPriorStaysReadableBesideAnUnknown(t *testing.T) {
	var seen []string
	w := one(t, schema.StringAttribute{Optional: true, Computed: true}, &plancases.Resource{
		Modify: func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
			var config, prior, plan types.String
			resp.Diagnostics = slices.Concat(
				req.Config.GetAttribute(ctx, path.Root("v"), &config),
				req.State.GetAttribute(ctx, path.Root("v"), &prior),
				req.Plan.GetAttribute(ctx, path.Root("v"), &plan))
			seen = []string{config.String(), prior.String(), plan.String()}
		},
	})
	w.Apply(block(`v = "a"`))
	w.Plan(block(`v = later("b")`))
	if want := []string{"<unknown>", `"a"`, "<unknown>"}; !slices.Equal(seen, want) {
		t.Errorf("configuration, prior and plan are %v, want %v", seen, want)
	}
}

func TestDeprecationWaitsUntilTheValueIsKnown(t *testing.T) {
	w := one(t, schema.StringAttribute{Optional: true, DeprecationMessage: "Use another."}, new(plancases.Resource))
	for body, want := range map[string]int{"": 0, `v = later("a")`: 0, `v = "a"`: 1} {
		if w.Plan(block(body)); len(w.Warnings()) != want {
			t.Errorf("%q gives the warnings %v, want %d", body, w.Warnings(), want)
		}
	}
}

func TestUnknownThatTheProviderMeansStays(t *testing.T) {
	rotate := false
	w := one(t, schema.StringAttribute{Optional: true}, &plancases.Resource{
		Modify: func(ctx context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
			if rotate {
				resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("v"), "a")...)
				resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("etag"), types.StringUnknown())...)
			}
		},
	})
	w.Apply(block(`v = "a"`))
	rotate = true
	for _, body := range []string{`v = "a"`, `v = "cancelled"`} {
		if got := w.Plan(block(body)).Action(address); got != providertest.Update {
			t.Errorf("%s plans %s, want an update", body, got)
		}
	}
}

func TestFirstPlanAfterImportIsQuiet(t *testing.T) {
	w := one(t, schema.StringAttribute{Required: true, Semantic: semantic.JSON{}}, new(plancases.Resource))
	w.Import(address, providertest.Import{ID: `{"a":1}`, Config: block(`v = "{ \"a\": 1 }"`), Keep: true})
	for body, want := range map[string]providertest.Action{`v = "{ \"a\": 1 }"`: providertest.NoOp, `v = "{ \"a\": 2 }"`: providertest.Update} {
		if got := w.Plan(block(body)).Action(address); got != want {
			t.Errorf("%s plans %s, want %s", body, got, want)
		}
	}
}

func TestDuplicateKeysAreRefused(t *testing.T) {
	w := one(t, schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
		Key: []string{"name"}, Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Required: true, Semantic: semantic.IgnoreCase{}}},
	}}, new(plancases.Resource))
	w.ExpectError(`v has more than one element with name = "A"`).Plan(block(`v = [{ name = "a" }, { name = "A" }]`))
	w.Plan(block(`v = [{ name = later("a") }, { name = later("b") }]`))
}
