package providertest

import (
	"strings"

	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/engine"
	"github.com/isoform-tf/isoform/providertest/internal/report"
)

// settled checks that a configuration that has just been applied plans nothing more.
func (w *Workspace) settled(c *config.Config) bool {
	w.engine.Explain = true
	plan, ok := w.engine.Plan(c)
	w.engine.Explain = false
	if rest := (&Plan{t: w.t, plan: plan}); ok && !rest.Empty() {
		return w.check(report.Errorf("Plan not empty after apply", "After a refresh, the same configuration still plans:\n%s%s", rest, w.why(rest)))
	}
	return ok
}

// why tells what the refresh changed, and what the provider logged about its plan.
func (w *Workspace) why(rest *Plan) string {
	var b strings.Builder
	for _, address := range rest.instances() {
		change := rest.plan.Changes[address]
		applied, err := w.engine.Stored(w.engine.State, address)
		if err != nil || address.Data || change.Action == engine.NoOp {
			continue
		}
		if change.Before.Value.IsNull() {
			b.WriteString("\nRead did not find " + address.String() + ".")
		} else if drift := differences(applied.Marked(), change.Before.Marked()); drift != "" {
			b.WriteString("\nRead changed " + address.String() + " (applied -> read):" + drift)
		}
		if len(change.Causes) > 0 {
			b.WriteString("\nThe provider gives these causes for " + address.String() + ":")
		}
		for _, cause := range change.Causes {
			b.WriteString("\n  " + cause.Path + ": " + cause.Reason)
		}
	}
	return b.String()
}
