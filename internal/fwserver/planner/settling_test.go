package planner_test

import (
	"context"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

func TestModifyPlanRunsOnceIfThePlanCannotSettle(t *testing.T) {
	calls := 0
	w := one(t, schema.StringAttribute{Optional: true, Computed: true}, &plancases.Resource{
		Modify: func(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse) { calls++ },
	})
	w.Apply(block(`v = "a"`))
	for _, body := range []string{`v = "a"`, `v = "b"`, `v = later("a")`} {
		calls = 0
		if w.Plan(block(body)); calls != 1 {
			t.Errorf("%s: ModifyPlan ran %d times", body, calls)
		}
	}
}

func TestOnlyWhatWasMarkedLateGetsItsPriorBack(t *testing.T) {
	status := "stopped"
	r := &plancases.Resource{Modify: func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		var configured types.String
		if resp.Diagnostics = req.Config.GetAttribute(ctx, path.Root("v"), &configured); configured.IsNull() {
			resp.Diagnostics = resp.Plan.SetAttribute(ctx, path.Root("v"), status)
		}
	}}
	w := one(t, schema.StringAttribute{Optional: true, Computed: true}, r)
	w.Apply(block(""))

	r.OnUpdate = func(context.Context, resource.UpdateRequest) {
		r.API = func(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
			r.API = nil // Read runs it too
			return state.SetAttribute(ctx, path.Root("etag"), types.StringUnknown())
		}
	}
	status = "running"
	if etag := w.Apply(block("")).After(address).Attr("etag"); !etag.IsUnknown() {
		t.Errorf("etag was planned as %s", etag)
	}
	w.Resource(address).Attr("etag").Expect(`"made-1"`)
	w.ExpectError("invalid result").Apply(block(`v = "edited"`))
}

func TestAPlanWarnsOfASecondThatMayDiffer(t *testing.T) {
	caseless := schema.ListAttribute{Required: true, ElementType: types.StringType, Semantic: semantic.IgnoreCase{}}
	bag := schema.ListNestedAttribute{Required: true, Unordered: true, NestedObject: schema.NestedAttributeObject{
		Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Required: true}, "uid": schema.StringAttribute{Computed: true}},
	}}
	bagOfMaps := schema.ListNestedAttribute{Required: true, Unordered: true, NestedObject: schema.NestedAttributeObject{
		Attributes: map[string]schema.Attribute{"m": schema.MapNestedAttribute{Required: true, SemanticKeys: semantic.IgnoreCase{}, NestedObject: bag.NestedObject}},
	}}
	for name, c := range map[string]struct {
		v             schema.Attribute
		before, after string
		warns         bool
	}{
		"respelled":       {caseless, `["a", "b"]`, `["A", later("b")]`, true},
		"merging":         {schema.SetAttribute{Required: true, ElementType: types.StringType, Semantic: semantic.IgnoreCase{}}, `["a"]`, `["A", later("A")]`, true},
		"as stored":       {caseless, `["a", "b"]`, `["a", later("B")]`, false},
		"edited":          {caseless, `["a", "b"]`, `["c", later("b")]`, false},
		"longer":          {caseless, `["a", "b"]`, `["A", "b", later("c")]`, false},
		"reordered":       {bag, `[{ name = "a" }, { name = "b" }]`, `[{ name = later("b") }, { name = "a" }]`, true},
		"in stored order": {bag, `[{ name = "a" }, { name = "b" }]`, `[{ name = "a" }, { name = later("b") }]`, false},
		"seems to have moved": {
			bagOfMaps, `[{ m = { K = { name = "a" }, J = { name = "x" } } }, { m = {} }]`,
			`[{ m = { k = { name = later("a") }, J = { name = later("x") } } }, { m = { K = { name = "a" }, J = { name = "x" }, L = { name = "c" } } }]`, true,
		},
		"dynamic reshaped":  {schema.DynamicAttribute{Required: true}, `tolist(["a"])`, `[later("a")]`, true},
		"dynamic as stored": {schema.DynamicAttribute{Required: true}, `["a"]`, `[later("a")]`, false},
	} {
		t.Run(name, func(t *testing.T) {
			w := one(t, c.v, new(plancases.Resource))
			w.Apply(block("v = " + c.before))
			w.Plan(block("v = " + c.after))
			warnings := w.Warnings()
			if warned := len(warnings) == 1 && strings.Contains(warnings[0].Detail, "write the value as it is stored"); warned != c.warns {
				t.Fatalf("the warnings are %v", warnings)
			}
			// The warning is true: the apply fails exactly where it was given.
			if c.warns {
				w.ExpectError("inconsistent final plan").Apply(block("v = " + c.after))
			} else {
				w.Apply(block("v = " + c.after))
			}
		})
	}
}

func TestAnUpdateSeesARespellingIfThatPlansOne(t *testing.T) {
	var changed bool
	r := &plancases.Resource{Behavior: resource.ResourceBehavior{DisableSemanticPlanning: true}}
	r.OnUpdate = func(ctx context.Context, req resource.UpdateRequest) { changed, _ = req.HasChange(ctx, path.Root("v")) }
	w := one(t, schema.StringAttribute{Required: true, Semantic: semantic.IgnoreCase{}}, r)
	w.Apply(block(`v = "a"`))
	if action := w.Apply(block(`v = "A"`)).Action(address); action != providertest.Update || !changed {
		t.Errorf("the action is %s, and HasChange is %t", action, changed)
	}
}

func TestKeyedElementsAreLoggedByTheirLeaves(t *testing.T) {
	text := schema.StringAttribute{Required: true}
	r := &plancases.Resource{Declared: schema.Schema{Attributes: map[string]schema.Attribute{
		"labels": schema.SetNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
			Key: []string{"name"}, Attributes: map[string]schema.Attribute{"name": text, "color": text},
		}},
	}}}
	got := strings.Join(reasons(t, r,
		`labels = [{ name = "bug", color = "red" }, { name = "old", color = "grey" }]`,
		`labels = [{ name = "bug", color = "blue" }]`), "\n")
	want := `labels[name="bug"].color: "red" to "blue" by configuration` + "\n" +
		`labels[name="old"]: {color = "grey", name = "old"} to null by configuration`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
