package rules

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// Compatible returns the places where actual breaks a promise of planned: only what was unknown may change.
func Compatible(o *shape.Object, planned, actual cty.Value) []Violation {
	var found violations
	found.compatible(&shape.Field{Block: true, Nesting: shape.Single, Nested: o}, nil, planned, actual)
	return found
}

// compatible compares two values of a field, which is nil within a plain attribute.
func (v *violations) compatible(f *shape.Field, at cty.Path, planned, actual cty.Value) {
	ty := planned.Type()
	switch {
	case !planned.IsKnown(), planned.IsNull() && actual.IsNull():
		if actual.Type().TestConformance(ty) != nil {
			v.retyped(at, planned, actual)
		}
	case f != nil && f.Block && f.Nesting.Collection() && (planned.IsNull() || actual.IsNull()):
		// Terraform lets this pass, and the next refresh makes the null empty.
	case planned.IsNull():
		v.add(at, "was planned as null, but now has a value")
	case actual.IsNull():
		v.add(at, "was planned with a value, but is now null")
	case !actual.IsKnown():
		v.add(at, "was known, but is now unknown")
	case (!ty.IsObjectType() || !actual.Type().IsObjectType()) && actual.Type().TestConformance(ty) != nil:
		v.retyped(at, planned, actual)
	case ty.IsPrimitiveType():
		if !planned.RawEquals(actual) {
			v.add(at, "was known, but changed")
		}
	case ty.IsSetType(), f != nil && f.IsSet():
		v.compatibleSets(inner(f, cty.NilVal), at, planned, actual)
	case planned.LengthInt() != actual.LengthInt():
		v.add(at, "gained or lost elements")
	default:
		for key, promised := range planned.Elements() {
			path := at.Index(key)
			if ty.IsObjectType() {
				path = at.GetAttr(key.AsString())
			}
			if element, ok := shape.Element(actual, key); ok {
				v.compatible(inner(f, key), path, promised, element)
			} else {
				v.add(path, "has vanished")
			}
		}
	}
}

// inner returns the field that a value of f holds at key, or nil if there is none.
func inner(f *shape.Field, key cty.Value) *shape.Field {
	switch {
	case f == nil || f.Nested == nil:
		return nil
	case f.Nesting.Collection():
		return &shape.Field{Block: f.Block, Nesting: shape.Single, Nested: f.Nested}
	default:
		return f.Nested.Field(key.AsString())
	}
}

func (v *violations) retyped(at cty.Path, before, after cty.Value) {
	v.add(at, "changed its type from "+before.Type().FriendlyName()+" to "+after.Type().FriendlyName())
}

// compatibleSets allows a set to shrink, since unknown elements may turn out to be equal.
func (v *violations) compatibleSets(element *shape.Field, at cty.Path, planned, actual cty.Value) {
	if planned.RawEquals(actual) {
		return
	}
	promised, elements := planned.AsValueSlice(), actual.AsValueSlice()
	if len(elements) > len(promised) {
		v.add(at, "gained elements")
		return
	}
	kept, explained := make([]bool, len(promised)), make([]bool, len(elements))
	actuals := newFinder(elements)
	for i, p := range promised {
		for _, j := range actuals.like(p, func(string, cty.Value) bool { return true }) {
			if kept[i] && explained[j] {
				continue
			}
			var found violations
			if found.compatible(element, nil, p, elements[j]); len(found) == 0 {
				kept[i], explained[j] = true, true
			}
		}
	}
	switch {
	case slices.Contains(kept, false):
		v.add(at, "has a planned element that matches no actual one")
	case slices.Contains(explained, false):
		v.add(at, "has an element that matches no planned one")
	}
}

// Unknowns returns the places where v is not known.
func Unknowns(v cty.Value) []Violation {
	var found violations
	for path, value := range cty.DeepValues(v) {
		if !value.IsKnown() {
			found.add(path.Copy(), "is still unknown. Set it to a value, or to null")
		}
	}
	return found
}

// WriteOnly returns the write-only attributes to which v gives a value.
func WriteOnly(o *shape.Object, v cty.Value) []Violation {
	var found violations
	for _, path := range o.Paths(v, true, shape.IsWriteOnly) {
		found.add(path, "is write-only, so the provider must return null for it")
	}
	return found
}
