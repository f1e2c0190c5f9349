package engine

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/rules"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// ignoring returns the configuration that the provider plans with: what ignore_changes names is as in prior.
func (in instance) ignoring(prior, configured cty.Value) cty.Value {
	switch {
	case prior.IsNull():
		return configured
	case in.Lifecycle.IgnoresAll():
		return in.Schema.Recast(in.Schema.Transform(prior, func(f *shape.Field, _ cty.Path, value cty.Value) cty.Value {
			if f.Computed && !f.Optional {
				return cty.NullVal(value.Type())
			}
			return value
		}))
	default:
		return rules.Keeping(prior, configured, in.Lifecycle.IgnoreChanges)
	}
}

// keepingSensitivity returns where the result of [instance.ignoring] is sensitive: what is ignored is so if it was in prior.
func (in instance) keepingSensitivity(prior, configured []cty.Path) []cty.Path {
	ignored := func(path cty.Path) bool { return slices.ContainsFunc(in.Lifecycle.IgnoreChanges, path.HasPrefix) }
	return slices.Concat(
		slices.DeleteFunc(slices.Clone(configured), ignored),
		slices.DeleteFunc(slices.Clone(prior), func(path cty.Path) bool { return !ignored(path) }))
}

// checkOrder rejects a plan in which each of two replacements must wait for the other. The old
// object with create_before_destroy goes last, yet before the one it used, whose successor now uses it.
func (p *planning) checkOrder() {
	for _, last := range p.state.Instances() {
		lasting := p.plan.Changes[last]
		if lasting.Action != Replace || !lasting.After.CreateBeforeDestroy {
			continue
		}
		for _, first := range p.state.Instances() {
			other := p.plan.Changes[first]
			reversed := slices.Contains(lasting.Before.Dependencies, first.Resource.String()) && slices.Contains(other.After.Dependencies, last.Resource.String())
			if reversed && other.Action == Replace && !other.After.CreateBeforeDestroy {
				p.step(first.String(), hcl.Range{}, func() error {
					return report.Errorf("Cycle", "%s depended on this resource, and now it is the other way round. Apply their replacements one at a time.", last)
				})
			}
		}
	}
}

// triggered reports whether something in replace_triggered_by is to be updated or replaced.
func (p *planning) triggered(in instance) (bool, error) {
	for _, trigger := range in.Lifecycle.ReplaceTriggeredBy {
		if fires, err := p.fires(trigger, in.context); fires || err != nil {
			return fires, err
		}
	}
	return false, nil
}

func (p *planning) fires(trigger config.Reference, ctx *hcl.EvalContext) (bool, error) {
	target, path, err := trigger.Resolve(ctx)
	if err != nil {
		return false, err
	}
	found, anyInstance := false, trigger.Key == nil && len(path) == 0
	for address, change := range p.plan.Changes {
		if address != target && (!anyInstance || address.Resource != target.Resource) {
			continue
		}
		if found = true; change.Action != Update && change.Action != Replace {
			continue
		}
		before, notBefore := path.TraverseRel(change.Before.Value)
		after, notAfter := path.TraverseRel(change.After.Value)
		if len(path) == 0 || notBefore.HasErrors() != notAfter.HasErrors() || !before.RawEquals(after) {
			return true, nil
		}
	}
	if !found {
		return false, report.At(trigger.Range, "no change found for "+target.String()+" in the root module", "replace_triggered_by names no instance that exists. Correct its key.")
	}
	return false, nil
}
