// Package rules holds what Terraform computes for a provider and demands of it: the proposed
// new state, valid plans, and results that keep a plan's promises. Values must be unmarked.
package rules

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// ProposedNew merges a configuration with the computed values of the prior state.
// An unknown prior makes them unknown, which is the plan of a data source that is read later.
func ProposedNew(o *shape.Object, prior, config cty.Value) cty.Value {
	if !shape.Present(config) {
		return config
	}
	return proposeObject(o, prior, config)
}

// proposeObject goes attribute by attribute, and so turns an unknown config into a known object
// of unknown attributes. Terraform does that to the elements of a map or a set, and to those of
// a list that have a prior, which tempts a provider to plan defaults in them.
func proposeObject(o *shape.Object, prior, config cty.Value) cty.Value {
	if config.IsNull() {
		return config
	}
	if prior.IsNull() {
		prior = o.Empty()
	}
	values := make(map[string]cty.Value, len(o.Fields))
	for _, f := range o.Fields {
		values[f.Name] = proposeField(f, prior.GetAttr(f.Name), config.GetAttr(f.Name))
	}
	return cty.ObjectVal(values)
}

func proposeField(f *shape.Field, prior, config cty.Value) cty.Value {
	switch {
	case f.Computed && config.IsNull():
		if f.Optional && wasConfigured(f, prior) {
			return config
		}
		return prior
	case f.Nested == nil || !shape.Present(config):
		return config
	case f.Nesting == shape.Set:
		return proposeSet(f.Nested, prior, config)
	case f.Nesting.Collection():
		return shape.MapElements(config, func(key, element cty.Value) cty.Value {
			if !prior.IsKnown() {
				return proposeObject(f.Nested, cty.UnknownVal(f.Nested.Type), element)
			}
			if held, ok := shape.Element(prior, key); ok {
				return proposeObject(f.Nested, held, element)
			}
			if f.Nesting == shape.Map && !f.Block {
				return proposeObject(f.Nested, f.Nested.Null(), element)
			}
			return element
		})
	default:
		return proposeObject(f.Nested, prior, config)
	}
}

// wasConfigured reports whether a nested attribute holds something that only a configuration can set.
func wasConfigured(f *shape.Field, v cty.Value) bool {
	if f.Nested == nil || !shape.Present(v) {
		return false
	}
	objects := []cty.Value{v}
	if f.Nesting.Collection() {
		objects = v.AsValueSlice()
	}
	return slices.ContainsFunc(objects, func(object cty.Value) bool {
		return len(f.Nested.Paths(object, true, func(child *shape.Field) bool { return !child.Computed })) > 0
	})
}

func proposeSet(o *shape.Object, prior, config cty.Value) cty.Value {
	var held []cty.Value
	if shape.Present(prior) {
		held = prior.AsValueSlice()
	}
	priors, used := newFinder(held), make([]bool, len(held))
	configured := func(name string, value cty.Value) bool { return !value.IsNull() || !o.Field(name).Computed }
	return shape.MapElements(config, func(_, element cty.Value) cty.Value {
		for _, i := range priors.like(element, configured) {
			if !used[i] && couldStemFrom(o, held[i], element) {
				used[i] = true
				return proposeObject(o, held[i], element)
			}
		}
		return proposeObject(o, o.Null(), element)
	})
}

// couldStemFrom reports whether prior is config with computed leaves filled in.
func couldStemFrom(o *shape.Object, prior, config cty.Value) bool {
	if !shape.Present(prior) || !shape.Present(config) {
		return prior.RawEquals(config)
	}
	for _, f := range o.Fields {
		if !fieldCouldStemFrom(f, prior.GetAttr(f.Name), config.GetAttr(f.Name)) {
			return false
		}
	}
	return true
}

func fieldCouldStemFrom(f *shape.Field, prior, config cty.Value) bool {
	switch {
	case prior.RawEquals(config):
		return true
	case f.IsSet():
		return false
	case f.Nested == nil:
		return f.Computed && config.IsNull()
	case !f.Nesting.Collection():
		return couldStemFrom(f.Nested, prior, config)
	case !shape.Present(prior) || !shape.Present(config) || prior.LengthInt() != config.LengthInt():
		return false
	}
	for key, held := range prior.Elements() {
		if element, ok := shape.Element(config, key); !ok || !couldStemFrom(f.Nested, held, element) {
			return false
		}
	}
	return true
}
