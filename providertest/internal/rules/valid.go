package rules

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// Violation is a broken rule. Reason quotes no value, as values may be sensitive.
type Violation struct {
	Path   cty.Path
	Reason string
}

type violations []Violation

func (v *violations) add(at cty.Path, reason string) { *v = append(*v, Violation{at, reason}) }

// ValidPlan returns the places where planned strays from config further than a provider may.
func ValidPlan(o *shape.Object, prior, config, planned cty.Value) []Violation {
	var found violations
	found.object(o, nil, prior, unrefined(config), unrefined(planned))
	return found
}

// unrefined forgets what is known about unknown values, as providers may.
func unrefined(v cty.Value) cty.Value {
	switch {
	case v.IsWhollyKnown():
		return v
	case !v.IsKnown():
		return cty.UnknownVal(v.Type())
	default:
		return shape.MapElements(v, func(_, element cty.Value) cty.Value { return unrefined(element) })
	}
}

// enter checks that config and planned agree on being null or unknown, and reports whether both have contents.
func (v *violations) enter(at cty.Path, config, planned cty.Value) bool {
	switch {
	case config.IsNull() && !planned.IsNull():
		v.add(at, "is planned, but the configuration does not have it")
	case !config.IsNull() && planned.IsNull():
		v.add(at, "is configured, but planned as null")
	case config.IsKnown() && !planned.IsKnown():
		v.add(at, "is configured, but planned as unknown")
	case !config.IsKnown() && planned.IsKnown():
		v.add(at, "is unknown in the configuration, and must stay so in the plan")
	default:
		return shape.Present(config)
	}
	return false
}

func (v *violations) object(o *shape.Object, at cty.Path, prior, config, planned cty.Value) {
	// An unknown object may be planned as a known one, whose attributes are then all unknown in the configuration.
	opened := !config.IsKnown() && shape.Present(planned)
	if !opened && !v.enter(at, config, planned) {
		return
	}
	for _, f := range o.Fields {
		held := cty.NullVal(f.Type)
		if shape.Present(prior) {
			held = prior.GetAttr(f.Name)
		}
		v.field(f, at.GetAttr(f.Name), held, config.GetAttr(f.Name), planned.GetAttr(f.Name))
	}
}

func (v *violations) field(f *shape.Field, at cty.Path, prior, config, planned cty.Value) {
	switch {
	case planned.RawEquals(config):
	case f.Block && f.Nesting.Collection() && planned.IsNull():
		v.add(at, "is planned as null, but an absent collection of blocks must be empty")
	case f.Block:
		v.nested(f, at, prior, config, planned)
	case planned.RawEquals(prior) && !prior.IsNull() && !config.IsNull():
	case f.Computed && (!f.Optional || config.IsNull()):
	case config.IsNull() && planned.IsNull():
		v.retyped(at, config, planned)
	case config.IsNull():
		v.add(at, "is neither configured nor computed, so it must be planned as null. Mark it computed to let the provider choose")
	case f.WriteOnly && planned.IsNull():
	case f.Nested != nil:
		v.nested(f, at, prior, config, planned)
	default:
		v.add(at, "is configured, so it must be planned as the configured value or the prior one")
	}
}

func (v *violations) nested(f *shape.Field, at cty.Path, prior, config, planned cty.Value) {
	switch {
	case !f.Nesting.Collection():
		v.object(f.Nested, at, prior, config, planned)
	case !v.enter(at, config, planned):
	case f.Nesting == shape.Set && f.Block:
		for _, element := range planned.Elements() {
			if !element.IsKnown() {
				v.add(at, "has a block that is planned as unknown. Make its attributes unknown instead")
			}
		}
	case f.Nesting == shape.Set:
		if fewest(planned) > config.LengthInt() || fewest(config) > planned.LengthInt() {
			v.add(at, "must be planned with as many elements as are configured")
		}
	case planned.LengthInt() != config.LengthInt():
		v.add(at, "must be planned with as many elements as are configured")
	default:
		for key, configured := range config.Elements() {
			element, ok := shape.Element(planned, key)
			if !ok {
				v.add(at.Index(key), "is configured, but missing from the plan")
				continue
			}
			held, ok := shape.Element(prior, key)
			if !ok {
				held = f.Nested.Null()
			}
			v.object(f.Nested, at.Index(key), held, configured, element)
		}
	}
}

// fewest returns how many elements a set is sure to have: those with unknown values may all prove to be one.
func fewest(set cty.Value) int {
	if set.IsWhollyKnown() {
		return set.LengthInt()
	}
	return 1
}
