package planmodifier_test

import (
	"context"
	"testing"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

// The mark is a stored format, so its bytes are spelled out.
func TestImportIsMarkedUntilAnUpdateSucceeds(t *testing.T) {
	const address, marked = "plans_thing.a", `{".import_before_update":"dHJ1ZQ=="}`
	config, refusing := plancases.Block("thing", "v = \"a\"\ntemplate = \"t\""), true
	refuseTemplate := func(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
		var template types.String
		diags := state.GetAttribute(ctx, path.Root("template"), &template)
		if refusing && !template.IsNull() {
			diags = state.SetAttribute(ctx, path.Root("template"), types.StringNull())
			diags.AddError("Busy", "Try again.")
		}
		return diags
	}
	imported := func(m planmodifier.String) *providertest.Workspace {
		w := providertest.New(t, providerserver.NewProtocol6(plancases.Provider{{
			Name: "thing", API: refuseTemplate,
			Declared: schema.Schema{Attributes: map[string]schema.Attribute{
				"v":        schema.StringAttribute{Required: true},
				"template": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{m}},
			}},
		}}))
		w.Import(address, providertest.Import{ID: "a", Keep: true, Config: config})
		return w
	}
	expect := func(w *providertest.Workspace, when, want string) {
		t.Helper()
		if got := string(w.Resource(address).RawPrivate); got != want {
			t.Errorf("%s, private state is %q, want %q", when, got, want)
		}
	}

	expect(imported(planmodifier.RequiresReplace()), "without the modifier", "")
	w := imported(planmodifier.RequiresReplaceUnlessImported())
	w.Refresh()
	expect(w, "after a refresh", marked)
	w.ExpectError("Busy").Apply(config)
	expect(w, "after a failed update", marked)
	refusing = false
	if got := w.Apply(config).Action(address); got != providertest.Update {
		t.Errorf("the second try is a %v, want an update", got)
	}
	expect(w, "after an update", "")
}
