package engine

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/state"
)

// Action is what a plan does to an instance.
type Action int

// The actions. Read is a data source that must wait for the apply.
const (
	NoOp Action = iota
	Create
	Update
	Replace
	Delete
	Read
)

// Change is the plan for one instance.
type Change struct {
	Action        Action
	Before, After Object
	// Forcing are the paths that force a replacement.
	Forcing []cty.Path
	// Configured is the configuration, and InPlace the provider's plan for it from Before.
	// In a replacement, After is a second plan, from nothing.
	Configured, InPlace cty.Value
}

// Plan is what an apply would do.
type Plan struct {
	Changes map[addr.Instance]Change
	// Prior is the refreshed state.
	Prior   *state.State
	Outputs map[string]cty.Value

	config *config.Config
	// functions remember their results, which the apply must repeat.
	functions map[string]function.Function
}

// Plan validates, refreshes and plans. It does not change the state.
func (e *Engine) Plan(c *config.Config) (*Plan, bool) {
	p, ok := e.newPlanning(c)
	return p.plan, ok && p.run()
}

// Refresh reads every stored object and every data source that it can, and saves the result.
func (e *Engine) Refresh(c *config.Config) bool {
	p, ok := e.newPlanning(c)
	if p.refreshOnly = true; !ok || !p.run() {
		return false
	}
	e.State = p.state
	for name, value := range p.plan.Outputs {
		if value.IsWhollyKnown() {
			e.State.Outputs[name] = value
		}
	}
	return true
}

type planning struct {
	*walk
	plan        *Plan
	refreshOnly bool
	importing   *Import
}

func (e *Engine) emptyPlan(c *config.Config) *Plan {
	return &Plan{Changes: map[addr.Instance]Change{}, Prior: e.State.Clone(), config: c, functions: e.offline.Functions()}
}

func (e *Engine) newPlanning(c *config.Config) (*planning, bool) {
	p := &planning{plan: e.emptyPlan(c)}
	ok := e.Validate(c)
	if ok {
		p.walk, ok = e.newWalk(c, p.plan.Prior, p.plan.functions)
	}
	return p, ok
}

func (p *planning) run() bool {
	p.visit(p, p.config.Nodes)
	if len(p.failed) > 0 {
		return false
	}
	p.plan.Outputs = p.outputs()
	ok := true
	for _, address := range p.state.Instances() {
		if _, planned := p.plan.Changes[address]; !planned && p.importing == nil {
			ok = p.step(address.String(), hcl.Range{}, func() error { return p.orphan(address) }) && ok
		}
	}
	return ok
}

func (p *planning) resource(r *config.Resource) (cty.Value, bool) {
	if r.Address.Data {
		return p.eachInstance(r, p.data)
	}
	p.adopt(r)
	return p.eachInstance(r, p.managed)
}

// adopt moves an object between a and a[0] when count is added or removed.
func (p *planning) adopt(r *config.Resource) {
	from, to := addr.Instance{Resource: r.Address}, addr.Instance{Resource: r.Address, Key: addr.Key{By: addr.Count}}
	if r.By == addr.Once {
		from, to = to, from
	}
	object, stored := p.state.Objects[from]
	if _, taken := p.state.Objects[to]; stored && !taken && r.By != addr.ForEach {
		p.state.Objects[to] = object
		delete(p.state.Objects, from)
	}
}

func (p *planning) managed(in instance) (cty.Value, error) {
	prior, err := p.prior(in)
	if err != nil {
		return cty.NilVal, err
	}
	change := Change{Before: prior, After: prior}
	if !p.refreshOnly {
		change, err = p.planChange(in, prior)
	} else if prior.Value.IsNull() {
		change.After.Value = cty.UnknownVal(in.Schema.Type)
	}
	if err != nil {
		return cty.NilVal, err
	}
	p.plan.Changes[in.address] = change
	return change.After.Marked(), nil
}

func (p *planning) prior(in instance) (Object, error) {
	if p.importing != nil && p.importing.Address == in.address {
		return p.importObject(in)
	}
	return p.refreshed(in.address)
}

// orphan plans the deletion of an object that the configuration no longer has.
func (p *planning) orphan(address addr.Instance) error {
	if address.Data {
		delete(p.state.Objects, address)
		return nil
	}
	prior, err := p.refreshed(address)
	if err != nil || prior.Value.IsNull() || p.refreshOnly {
		return err
	}
	after := absent(prior.Schema)
	after.Private = prior.Private
	if p.schema.PlanDestroy {
		result, err := p.provider.Plan(address.Type, prior.Object, after.Value, after.Value)
		if err != nil {
			return err
		}
		if !result.Value.IsNull() {
			return report.Errorf(invalidPlan, "The resource is to be destroyed, so its plan must be null.")
		}
		after.Object = result.Object
	}
	p.plan.Changes[address] = Change{Action: Delete, Before: prior, After: after}
	return nil
}
