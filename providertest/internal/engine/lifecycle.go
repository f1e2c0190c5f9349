package engine

import (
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
	found := false
	for address, change := range p.plan.Changes {
		if address != target && (trigger.Key != nil || address.Resource != target.Resource) {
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
