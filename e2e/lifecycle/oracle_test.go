package lifecycle_test

import (
	"fmt"
	"slices"

	"github.com/isoform-tf/isoform/e2e/lifecycle/trial"
	"github.com/isoform-tf/isoform/providertest"
)

// grade orders outcomes from worst to best.
type grade int

const (
	wrong grade = iota
	// passable is what a provider can live with, unless the other framework shows that it need not.
	passable
	right
)

// verdict is the oracle's opinion of an outcome.
type verdict struct {
	grade grade
	fault string
}

// judge grades an outcome by the schema, the state and the configuration alone.
func judge(t trial.Trial, out trial.Outcome) verdict {
	if out.Error != "" {
		return verdict{wrong, out.Error}
	}
	planned, applied := goalOf(t.Schema, t.Config, false), goalOf(t.Schema, t.Schema.Resolved(t.Config), false)
	want := planned.action(out.Before)
	literal := judgeBy(t.Schema, planned, applied, want, out)

	// NullIsEmpty says that null for empty is no real change, so a framework that has the option
	// need not replace for it. Outside a set, Terraform still forces an update.
	planned.allowBlanks()
	applied.allowBlanks()
	milder := planned.action(out.Before)
	if milder == providertest.NoOp && want != providertest.NoOp && out.Action == providertest.Update {
		milder = providertest.Update
	}
	if lenient := judgeBy(t.Schema, planned, applied, milder, out); lenient.grade > literal.grade {
		return lenient
	}
	return literal
}

// judgeBy is given the goal as it is at the plan, and as it is at the apply.
func judgeBy(schema *trial.Shape, planned, applied *goal, want providertest.Action, out trial.Outcome) verdict {
	misplanned := fmt.Sprintf("%s instead of %s", out.Action, want)
	cautious := want == providertest.Update && out.Action == providertest.Replace && planned.contains((*goal).mayAskToReplace)
	updated := out.Action == providertest.Update

	switch {
	case out.Action != want && !cautious:
		return verdict{wrong, misplanned}
	case updated && applied.action(out.Before) == providertest.Replace:
		return verdict{wrong, "update, though an unknown proved to need a replacement"}
	case !applied.metBy(out.After):
		return verdict{wrong, "the state is not what was configured"}
	case updated && !applied.keptState(out.Before, out.After):
		return verdict{wrong, "UseStateForUnknown lost a value"}
	case cautious:
		return verdict{passable, misplanned}
	case schema.Contains(out.After, hasUnfilledField):
		return verdict{passable, "a computed value was planned as null"}
	}
	return verdict{grade: right}
}

// action returns what a plan should do to reach g.
func (g *goal) action(state *trial.Value) providertest.Action {
	switch {
	case state == nil:
		return providertest.Create
	case g.metBy(state):
		return providertest.NoOp
	case g.replaces(state, false):
		return providertest.Replace
	}
	return providertest.Update
}

func (g *goal) hasReplacingModifier() bool {
	return g.Replace == trial.Always || g.Replace == trial.IfConfigured && g.isConfigured()
}

// replaces reports whether a plan that changes something must replace the resource. What is
// removed has no children left, so their modifiers do not run.
func (g *goal) replaces(prior *trial.Value, inSet bool) bool {
	if g.hasReplacingModifier() && !g.metBy(prior) {
		return true
	}
	if g.Kind == trial.Set {
		// No guess destroys: one harmless reading of the edit is enough.
		return !slices.ContainsFunc(g.readings(prior.Elements()), func(p pairing) bool { return g.isHarmless(prior.Elements(), p) })
	}
	for part, held := range g.byPosition(prior) {
		// Any change makes an open value unknown, and its modifier takes that for a change too.
		forgotten := part.open && !part.UseState && !part.defaulted
		alreadyThere := prior != nil && !inSet
		if forgotten && alreadyThere && part.hasReplacingModifier() || part.replaces(held, inSet) {
			return true
		}
	}
	return false
}

func (g *goal) isHarmless(priors []*trial.Value, p pairing) bool {
	for i, j := range p {
		if g.items[i].replaces(element(priors, j), true) {
			return false
		}
	}
	return true
}

// mayAskToReplace reports whether a modifier may see an unknown where nothing has to change. That
// depends on how far a framework looks into unknown values, and which open ones it makes unknown.
func (g *goal) mayAskToReplace() bool {
	switch {
	case g.unknown:
		return hasReplacing(g.Shape)
	case g.open:
		return g.hasReplacingModifier() && !g.UseState
	}
	return g.hasReplacingModifier() && g.contains(func(g *goal) bool { return g.open })
}

func hasReplacing(s *trial.Shape) bool {
	return s.Replace != "" || slices.ContainsFunc(s.Children(), hasReplacing)
}

// keptState reports whether each open value with UseStateForUnknown came through an update, in
// every object that is certainly the same as before.
func (g *goal) keptState(before, after *trial.Value) bool {
	switch {
	case before == nil:
		return true
	case g.open:
		return !g.UseState || g.Format(before) == g.Format(after)
	case g.Kind == trial.Set:
		for item, prior := range g.identities(before.Items) {
			if !slices.ContainsFunc(after.Elements(), func(v *trial.Value) bool { return item.metBy(v) && item.keptState(prior, v) }) {
				return false
			}
		}
		return true
	}
	results := g.byPosition(after)
	for part, prior := range g.byPosition(before) {
		if !part.keptState(prior, results[part]) {
			return false
		}
	}
	return true
}

// hasUnfilledField finds a value that the API would have made up, had the plan left it unknown.
func hasUnfilledField(s *trial.Shape, v *trial.Value) bool {
	return s.Mode == trial.Computed && v == nil
}
