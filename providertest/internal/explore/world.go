package explore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/engine"
	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
	"github.com/isoform-tf/isoform/providertest/internal/state"
)

// instances applies what a block of an example refers to, and returns the arguments of the block's instances.
func (x *exploration) instances(i int, r *config.Resource) ([]engine.Arguments, failure) {
	example := x.examples[i]
	// If the block refers to another resource in another example, and this one has that too, it can be changed to it.
	wanted := slices.Clone(r.Refs)
	for _, other := range x.examples {
		if counterpart, ok := other.Node(r.ID).(*config.Resource); ok {
			for _, id := range other.Reach(counterpart.Refs...) {
				if _, ok := example.Node(id).(*config.Resource); ok && !slices.Contains(example.Reach(id), r.ID) {
					wanted = append(wanted, id)
				}
			}
		}
	}
	errs := x.applyWorld(example.Needing(wanted...))
	if errs != nil && len(example.Needing(wanted...).Nodes) > len(example.Needing(r.Refs...).Nodes) {
		errs = x.applyWorld(example.Needing(r.Refs...))
	}
	instances, notEvaluated := x.evaluate(example, r)
	switch {
	case errs != nil:
		return nil, errs
	case slices.ContainsFunc(instances, func(in engine.Arguments) bool { return !in.Value.IsWhollyKnown() }):
		return nil, failure{report.Diagnostic{Summary: "An argument is not known before the apply", Detail: "Give it a fixed value."}}
	default:
		return instances, notEvaluated
	}
}

func (x *exploration) applyWorld(c *config.Config) failure {
	return run(x.world, func() bool {
		plan, ok := x.world.Plan(c)
		ok = ok && x.world.Apply(plan)
		for _, address := range x.world.State.Instances() {
			if o, err := x.world.Stored(x.world.State, address); err == nil {
				x.secrets.learn(rootSlot(o.Schema.Object, namesOf(o.Sensitive)), o.Value)
			}
		}
		return ok
	})
}

func (x *exploration) evaluate(example *config.Config, r *config.Resource) (instances []engine.Arguments, errs failure) {
	var provider engine.Arguments
	errs = run(x.world, func() (ok bool) {
		provider, instances, ok = x.world.Evaluate(example, r)
		return ok
	})
	x.secrets.learn(rootSlot(x.schema.Config, namesOf(provider.Sensitive)), provider.Value)
	for _, in := range instances {
		x.secrets.learn(rootSlot(r.Schema.Object, namesOf(in.Sensitive)), in.Value)
	}
	return instances, errs
}

// donors returns the arguments of other blocks of the same type, those with the same address first.
// They are evaluated in the world as it is, so a reference is to a live object or else unknown.
func (x *exploration) donors(i int, r *config.Resource) []engine.Arguments {
	const mostBlocks = 8
	var donors []engine.Arguments
	blocks := 0
	for _, sameAddress := range []bool{true, false} {
		for j, example := range x.examples {
			for _, other := range x.resources(example) {
				isCandidate := other.Address.Type == r.Address.Type && (other.ID == r.ID) == sameAddress && (j != i || other != r)
				// To take the name of a live object might overwrite it.
				if isCandidate && blocks < mostBlocks && !isLive(x.world.State, other.ID) {
					instances, _ := x.evaluate(example, other) // If it fails, it does so again in its own turn.
					donors, blocks = append(donors, instances...), blocks+1
				}
			}
		}
	}
	return donors
}

func isLive(s *state.State, id string) bool {
	for address := range s.Objects {
		if address.Resource.String() == id {
			return true
		}
	}
	return false
}

// references returns the ids, and the other strings, of the objects that a block refers to.
func (x *exploration) references(i int, r *config.Resource) references {
	refs, reached := references{}, x.examples[i].Reach(r.Refs...)
	for _, address := range x.world.State.Instances() {
		o, err := x.world.Stored(x.world.State, address)
		if err != nil || !slices.Contains(reached, address.Resource.String()) {
			continue
		}
		for key, v := range o.Marked().Elements() {
			name := key.AsString()
			isID := name == "id" || strings.HasSuffix(name, "_id")
			if v.ContainsMarked() || !shape.Present(v) || blank(v) || v.Type() != cty.String && !isID {
				continue
			}
			if !refs.has(v) || name == "id" {
				refs[render.Value(v)] = address.String() + "." + name
			}
		}
	}
	return refs
}

// exampleFailed reports that a block cannot be explored, unless a finding about what it refers to already says why.
func (x *exploration) exampleFailed(i int, r *config.Resource, errs failure) {
	for _, id := range x.examples[i].Reach(r.Refs...) {
		needed, ok := x.examples[i].Node(id).(*config.Resource)
		if ok && slices.ContainsFunc(x.findings, func(f *Finding) bool { return f.resourceType == needed.Address.Type }) {
			x.result.NotExplored = append(x.result.NotExplored, fmt.Sprintf("%s of example %d", r.ID, i+1))
			return
		}
	}
	x.findings.add(&Finding{
		problem:      problem{cause: brokenExample, detail: x.secrets.mask(errs.located())},
		resourceType: r.Address.Type, origin: fmt.Sprintf("%s of example %d", r.ID, i+1),
	})
}

// clearWorld destroys what the resources of an example referred to.
func (x *exploration) clearWorld(i int) {
	nothing := x.examples[i].Needing()
	var errs failure
	if len(x.world.State.Objects) > 0 && x.applyWorld(nothing) != nil {
		errs = run(x.world, func() bool { return x.world.Discard(nothing) })
	}
	for _, address := range x.world.State.Instances() {
		if o, err := x.world.Stored(x.world.State, address); errs != nil && err == nil && !address.Data {
			x.findings.add(&Finding{
				problem:      problem{cause: leftBehind, detail: x.secrets.mask(describe(rootSlot(o.Schema.Object, nil), o.Value) + errs.located())},
				resourceType: address.Type, origin: fmt.Sprintf("%s of example %d", address, i+1),
			})
		}
	}
	x.world.State = state.New()
}
