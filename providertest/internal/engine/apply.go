package engine

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/client"
	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/rules"
)

// Apply carries out a plan. What succeeds is saved even if something else fails.
func (e *Engine) Apply(plan *Plan) bool {
	e.State = plan.Prior.Clone()
	w, ok := e.newWalk(plan.config, e.State, plan.functions)
	if !ok {
		return false
	}
	a, logged := applying{w, plan}, len(e.Log)
	// The provider and what it needs come first, and deletions precede all other changes.
	nodes := plan.config.Nodes
	configured := slices.Index(nodes, plan.config.Node(config.ProviderID)) + 1
	if a.visit(a, nodes[:configured]); len(a.failed) == 0 {
		a.deleteAll()
	}
	a.visit(a, nodes[configured:])
	e.State.Outputs = a.outputs()
	applyLog := e.Log[logged:]
	return len(a.failed) == 0 && applyLog.Err() == nil
}

type applying struct {
	*walk
	plan *Plan
}

// deleteAll deletes each object before those that it depends on, and spares them if it fails.
func (a applying) deleteAll() {
	pending := slices.SortedFunc(maps.Keys(a.plan.Changes), addr.Compare)
	pending = slices.DeleteFunc(pending, func(address addr.Instance) bool {
		action := a.plan.Changes[address].Action
		return action != Delete && action != Replace
	})
	needs := func(user, used addr.Instance) bool {
		return slices.Contains(a.plan.Changes[user].Before.Dependencies, used.Resource.String())
	}
	var stuck []addr.Instance
	for len(pending) > 0 {
		// A state written by hand may hold a cycle, and then any order will do.
		next := max(0, slices.IndexFunc(pending, func(used addr.Instance) bool {
			return !slices.ContainsFunc(pending, func(user addr.Instance) bool { return needs(user, used) })
		}))
		address := pending[next]
		pending = slices.Delete(pending, next, next+1)
		if slices.ContainsFunc(stuck, func(user addr.Instance) bool { return needs(user, address) }) ||
			!a.step(address.String(), hcl.Range{}, func() error { return a.delete(address) }) {
			stuck = append(stuck, address)
			a.failed[address.Resource.String()] = true
		} else if a.VerifyDeletes {
			a.step(address.String(), hcl.Range{}, func() error { return a.gone(address) })
		}
	}
}

// gone checks that Read no longer finds a deleted object. The apply goes on if it does, so that no more is left behind.
func (a applying) gone(address addr.Instance) error {
	found, err := a.provider.Read(address.Type, a.plan.Changes[address].Before.Object)
	switch {
	case err != nil:
		return errors.Join(report.Errorf("Deleted object cannot be read",
			"Read failed after Delete. For an object that is gone, it must remove the resource from the state and report no error."), err)
	case !found.Value.IsNull():
		return report.Errorf("Deleted object still exists",
			"Delete reported success, but Read still finds the object. Delete it and wait until it is gone, or have Read remove what is deleted from the state.")
	}
	return nil
}

func (a applying) delete(address addr.Instance) error {
	prior, err := a.upgraded(address)
	if err != nil {
		return err
	}
	planned := a.plan.Changes[address].After
	planned.Value = prior.Schema.Null()
	result, err := a.provider.Apply(address.Type, prior.Value, planned.Object, planned.Value)
	if err == nil && !result.Value.IsNull() {
		err = report.Errorf(invalidResult, "The resource was destroyed, so the provider must return null for it.")
	}
	if err != nil && result.Value.IsNull() {
		return err
	}
	prior.Object = result.Object
	return errors.Join(err, store(a.state, address, prior))
}

func (a applying) resource(r *config.Resource) (cty.Value, bool) {
	return a.eachInstance(r, func(in instance) (cty.Value, error) {
		change, planned := a.plan.Changes[in.address]
		var err error
		switch {
		case !planned:
			err = report.Errorf(inconsistentPlan, "The instance was not in the plan: its count or for_each has changed since.")
		case change.Action == Read:
			_, err = a.readData(in)
		case change.Action != NoOp:
			err = a.change(in, change)
		case !in.Address.Data:
			stored := a.state.Objects[in.address]
			stored.Dependencies = change.After.Dependencies
			a.state.Objects[in.address] = stored
		}
		if err != nil {
			return cty.NilVal, err
		}
		o, err := a.Stored(a.state, in.address)
		if err != nil {
			return cty.NilVal, err
		}
		return o.Marked(), nil
	})
}

// change plans a creation or an update again, now that its configuration is known, and applies it.
func (a applying) change(in instance, first Change) error {
	prior, err := a.upgraded(in.address)
	if err != nil {
		return err
	}
	configured, sensitive, err := a.validated(in)
	if err != nil {
		return err
	}
	final, err := a.planConfigured(in, prior, configured, sensitive)
	if err != nil {
		return err
	}
	if first.Action == Update && final.Action == Replace {
		return report.Errorf(inconsistentPlan, "The plan was an update, but with all values known it is a replacement. Ask for replacement also when the value is unknown.")
	}
	if found := rules.Compatible(in.Schema.Object, first.After.Value, final.After.Value); len(found) > 0 {
		return explain(inconsistentPlan, found, view{"planned", first.After.shown()}, view{"final plan", final.After.shown()})
	}
	if final.Action != Create && rules.Same(prior.Value, final.After.Value) {
		prior.Sensitive, prior.Dependencies = final.After.Sensitive, final.After.Dependencies
		return store(a.state, in.address, prior)
	}
	return a.write(in, final, configured)
}

// write calls the provider, checks its result and saves it. A creation that fails is tainted.
func (a applying) write(in instance, change Change, configured cty.Value) error {
	planned, applied := change.After, change.After
	result, err := a.provider.Apply(in.Address.Type, change.Before.Value, planned.Object, configured)
	applied.Object = result.Object
	if result.Legacy {
		applied.Value = in.Schema.FillBlocks(applied.Value)
	}
	if leak := checkWriteOnly(invalidObject, applied); leak != nil {
		return errors.Join(err, leak)
	}
	err = errors.Join(err, checkKnown(invalidResult, applied))
	if invalid := checkIdentity(applied); invalid != nil {
		err, applied.Identity = cmp.Or(err, invalid), client.NoIdentity
	}
	if err == nil && result.Legacy && applied.Value.IsNull() {
		err = report.Errorf(invalidResult, "The resource was not destroyed, so the provider must return an object for it.")
	}
	if err == nil && !result.Legacy {
		if found := rules.Compatible(in.Schema.Object, planned.Value, applied.Value); len(found) > 0 {
			err = explain(inconsistentResult, found, view{"planned", planned.shown()}, view{"applied", applied.shown()})
		}
	}
	if applied.Value.IsNull() {
		return err
	}
	applied.Tainted = err != nil && change.Action == Create
	return errors.Join(err, store(a.state, in.address, applied))
}
