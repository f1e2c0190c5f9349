package safety_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
)

// everySite is all of the probe's code. Protocol 5 reaches what is not a state store's.
var everySite = strings.Fields(`
	action.Configure action.Invoke action.Metadata action.ModifyPlan action.Schema action.factory action.offer
	datasource.Configure datasource.Metadata datasource.Read datasource.Schema datasource.factory datasource.offer
	ephemeral.Close ephemeral.Configure ephemeral.Metadata ephemeral.Open ephemeral.Renew ephemeral.Schema ephemeral.factory ephemeral.offer
	function.Definition function.Metadata function.Run function.factory function.offer
	hook.ConfigValidator hook.Default hook.Modifier hook.ParameterValidator hook.Validator
	list.Configure list.List list.Metadata list.Results list.Schema list.factory list.offer
	provider.Configure provider.MetaSchema provider.Metadata provider.Schema provider.ValidateConfig
	resource.ConfigValidators resource.Configure resource.Create resource.Delete resource.IdentitySchema resource.IdentityUpgrader
	resource.ImportState resource.Metadata resource.ModifyPlan resource.MoveState resource.Read resource.Schema resource.StateMover
	resource.StateUpgrader resource.Update resource.UpgradeIdentity resource.UpgradeState resource.ValidateConfig resource.factory resource.offer
	rule.Equal rule.Validate type.SemanticEquals type.ValidateAttribute type.ValueFromTerraform
	statestore.Configure statestore.DeleteState statestore.GetStates statestore.Initialize statestore.Lock statestore.Metadata
	statestore.Read statestore.Schema statestore.Unlock statestore.Write statestore.factory statestore.offer`)

// keepsRecord lists the sites that run when the resource has set its state and private data.
var keepsRecord = []string{"resource.Create", "resource.Read", "resource.Update", "resource.Delete", "rule.Equal", "type.SemanticEquals"}

func hasRecord(r rpc, s site) bool {
	return (r.method() == "ApplyResourceChange" || r.method() == "ReadResource") && slices.Contains(keepsRecord, s.name)
}

func TestAPanicAnywhereIsADiagnostic(t *testing.T) {
	eachProtocol(t, func(t *testing.T, serve protocol) {
		reached, tried := map[string]bool{}, 0
		for r := range serve(new(probe)).rpcs() {
			for _, s := range sites(t.Context(), serve, r) {
				reached[s.name], tried = true, tried+1
				p := &probe{on: only(s.name, func(context.Context, *diag.Diagnostics) { panic("boom") })}
				c, what := serve(p), r.name+" at "+s.name
				got := c.call(t.Context(), r)
				got.expect(t, what, "ERROR", "Provider Panic", "boom", "panic_test.go:")
				if lines := strings.Count(got.String(), "\n"); lines > 30*len(got.diags) {
					t.Errorf("%s: the stack has %d lines", what, lines)
				}
				if hasRecord(r, s) {
					got.expectRecord(t, what)
				}

				// What declares the provider is asked once, so its fault stays. All else recovers.
				p.on = nil
				if again := c.configured(t.Context()).call(t.Context(), r); again.failed() && (s.hasContext || !strings.Contains(again.String(), "boom")) {
					t.Errorf("%s: the next call gave %s", what, again)
				}
			}
		}
		for _, name := range everySite {
			if !reached[name] && (t.Name()[len(t.Name())-1] == '6' || !strings.HasPrefix(name, "statestore.")) {
				t.Errorf("no RPC reached %s", name)
			}
		}
		t.Logf("%d panics", tried)
	})
}

func TestAPanicKeepsWhatTheOperationHadSet(t *testing.T) {
	for name, at := range map[string]string{
		"ApplyResourceChange/create": "resource.Create", "PlanResourceChange/update": "resource.ModifyPlan", "ReadResource": "resource.Read",
	} {
		got := protocol6(&probe{on: only(at, func(_ context.Context, diags *diag.Diagnostics) {
			diags.AddWarning("Earlier", "")
			var entries map[string]int
			entries["k"]++ //nolint:staticcheck // the panic is the point
		})}).call(t.Context(), find(name))
		got.expect(t, name, "Earlier", "assignment to entry in nil map")
		if private := field[[]byte](got.response, "Private", "PlannedPrivate"); string(private) != recorded {
			t.Errorf("%s: private = %s", name, private)
		}
	}
}

// brittle is a custom diagnostic with one method that panics.
type brittle struct{ in string }

func (d *brittle) enter(method string) {
	if d.in == method {
		panic("boom")
	}
}

func (d *brittle) Severity() diag.Severity    { d.enter("Severity"); return diag.SeverityWarning }
func (d *brittle) Summary() string            { d.enter("Summary"); return "Custom" }
func (d *brittle) Detail() string             { d.enter("Detail"); return "" }
func (d *brittle) Path() path.Path            { d.enter("Path"); return path.Root("id") }
func (d *brittle) Equal(diag.Diagnostic) bool { d.enter("Equal"); return false }

func TestACustomDiagnosticThatPanics(t *testing.T) {
	tried := 0
	for _, d := range []*brittle{{"Severity"}, {"Summary"}, {"Detail"}, {"Path"}, {"Equal"}, nil} {
		for _, r := range rpcs {
			for _, s := range sites(t.Context(), protocol6, r) {
				if !s.hasDiags {
					continue
				}
				tried++
				got := protocol6(&probe{on: only(s.name, func(_ context.Context, diags *diag.Diagnostics) {
					*diags = append(*diags, d, diag.NewErrorDiagnostic("Plain", ""))
				})}).call(t.Context(), r)
				what := r.name + " at " + s.name
				if !strings.Contains(got.String(), "Provider Panic") { // that method need not be called
					got.expect(t, what, "Plain")
				}
				if hasRecord(r, s) {
					got.expectRecord(t, what)
				}
			}
		}
	}
	t.Logf("%d diagnostics", tried)
}
