package engine

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/rules"
)

// data reads a data source now if it can, and otherwise plans to.
func (p *planning) data(in instance) (cty.Value, error) {
	configured, sensitive, err := in.configured()
	if err != nil {
		return cty.NilVal, err
	}
	change := Change{Before: absent(in.Schema), After: absent(in.Schema)}
	if configured.IsWhollyKnown() && !p.mustWait(in.Resource) {
		change.After, err = p.readData(in)
		change.Before = change.After
	} else {
		change.Action, change.After.Sensitive = Read, sensitive
		change.After.Value = rules.ProposedNew(in.Schema.Object, cty.UnknownVal(in.Schema.Type), configured)
		delete(p.state.Objects, in.address)
	}
	if err != nil {
		return cty.NilVal, err
	}
	p.plan.Changes[in.address] = change
	return change.After.Marked(), nil
}

// mustWait reports whether a managed resource that r names, or one behind a local in its depends_on, is about to change.
func (p *planning) mustWait(r *config.Resource) bool {
	awaited := slices.Clone(r.Refs)
	for _, id := range r.DependsOn {
		if _, resource := p.config.Node(id).(*config.Resource); !resource {
			awaited = append(awaited, p.config.Reach(id)...)
		}
	}
	for address, change := range p.plan.Changes {
		if change.Action != NoOp && !address.Data && slices.Contains(awaited, address.Resource.String()) {
			return true
		}
	}
	return false
}

func (w *walk) readData(in instance) (Object, error) {
	o := absent(in.Schema)
	configured, sensitive, err := w.validated(in)
	if err != nil {
		return o, err
	}
	o.Sensitive = sensitive
	if o.Value, err = w.provider.ReadData(in.Address.Type, configured); err != nil {
		return o, err
	}
	if o.Value.IsNull() {
		return o, report.Errorf("Provider produced null object", "A data source must return an object or an error.")
	}
	if err := checkKnown(invalidObject, o); err != nil {
		return o, err
	}
	return o, store(w.state, in.address, o)
}
