package lifecycle_test

import (
	"maps"
	"slices"

	"github.com/isoform-tf/isoform/e2e/lifecycle/trial"
)

// maxElements keeps it cheap for the oracle to try every pairing of a set.
const maxElements = 4

// value returns a configuration of s, which may be null where s allows that.
func (r random) value(s *trial.Shape) *trial.Value {
	mayBeNull := s.Mode != trial.Required && s.Mode != ""
	if s.Mode == trial.Computed || mayBeNull && r.oneIn(3) {
		return nil
	}
	return r.present(s)
}

// present draws from few values, so that elements often agree in part.
func (r random) present(s *trial.Shape) *trial.Value {
	v := &trial.Value{Parts: map[string]*trial.Value{}}
	switch s.Kind {
	case trial.Object:
		for _, f := range s.Fields {
			v.Parts[f.Name] = r.value(f)
		}
	case trial.List, trial.Set, trial.Map:
		size := pick(r, 0, 1, 1, 1, 2, 2, 2, 3)
		if slices.ContainsFunc(s.Elem.Fields, (*trial.Shape).IsNested) {
			size = pick(r, 0, 1, 1, 1, 2) // Sizes multiply, and sets in sets are slow in go-cty. Edits add more.
		}
		for range size {
			r.addElement(s, v)
		}
	case trial.Int:
		v.Text = pick(r, "0", "1", "2", "3")
	case trial.Float:
		v.Text = pick(r, "1", "0.5", "10.4", "0.1")
	case trial.Dynamic:
		v.Text = pick(r, slices.Sorted(maps.Keys(trial.Dynamics))...)
	default:
		v.Text = pick(r, "a", "a", "b", "b", "c", "A", "ab", "")
	}
	if s.NullIsEmpty && r.oneIn(3) {
		return &trial.Value{Parts: map[string]*trial.Value{}}
	}
	return s.Tidy(v)
}

func (r random) addElement(s *trial.Shape, v *trial.Value) {
	if s.Kind == trial.Map {
		v.Parts[pick(r, "j", "k", "l")] = r.present(s.Elem)
	} else if len(v.Items) < maxElements {
		v.Items = slices.Insert(v.Items, r.IntN(len(v.Items)+1), r.present(s.Elem))
	}
}

// slot is a place in a value.
type slot struct {
	shape *trial.Shape
	value *trial.Value
	set   func(*trial.Value)
	// remove takes an element out of its collection. It is nil for a field.
	remove func()
}

// slots returns every place inside v, null fields too.
func slots(s *trial.Shape, v *trial.Value) (all []slot) {
	for key, part := range s.Keys(v) {
		at := slot{shape: part, value: v.Parts[key], set: func(to *trial.Value) { v.Parts[key] = to }}
		if s.Kind == trial.Map {
			at.remove = func() { delete(v.Parts, key) }
		}
		all = append(append(all, at), slots(part, at.value)...)
	}
	for i, item := range v.Elements() {
		at := slot{s.Elem, item, func(to *trial.Value) { v.Items[i] = to }, func() { v.Items = slices.Delete(v.Items, i, i+1) }}
		all = append(append(all, at), slots(s.Elem, item)...)
	}
	return all
}

// edit returns the next configuration: a few edits of the last one, or none, and at times unknowns.
func (r random) edit(schema *trial.Shape, last *trial.Value) *trial.Value {
	config := schema.Resolved(last)
	for range pick(r, 0, 1, 1, 1, 1, 2, 2, 4) {
		r.atRandom(schema, config, r.change)
	}
	for range pick(r, 0, 0, 0, 0, 1, 1, 2) {
		r.atRandom(schema, config, func(at slot) { at.set(later(at.value)) })
	}
	return schema.Tidy(config)
}

func (r random) atRandom(schema *trial.Shape, config *trial.Value, do func(slot)) {
	configurable := slices.DeleteFunc(slots(schema, config), func(at slot) bool { return at.shape.Mode == trial.Computed })
	// One block alone cannot be unknown, so the edits of a block go through its collection and its fields.
	configurable = slices.DeleteFunc(configurable, func(at slot) bool { return isBlockElement(schema, at.shape) })
	if len(configurable) > 0 {
		do(pick(r, configurable...))
	}
}

func isBlockElement(parent, s *trial.Shape) bool {
	return parent.Block && parent.Elem == s ||
		slices.ContainsFunc(parent.Children(), func(child *trial.Shape) bool { return isBlockElement(child, s) })
}

func (r random) change(at slot) {
	s, v := at.shape, at.value
	switch isCollection := s.Elem != nil && v != nil && !v.Null; {
	case !isCollection || r.oneIn(5):
		v = r.value(s)
	case len(v.Items) > 1 && s.Kind == trial.List && r.oneIn(3):
		slices.Reverse(v.Items)
	case v.IsEmpty() || r.oneIn(2):
		r.addElement(s, v)
	case s.Kind == trial.Map:
		delete(v.Parts, pick(r, slices.Sorted(maps.Keys(v.Parts))...))
	default:
		i := r.IntN(len(v.Items))
		v.Items = slices.Delete(v.Items, i, i+1)
	}
	if r.oneIn(8) {
		v = later(v)
	}
	at.set(v)
}

// later makes a value unknown until the apply.
func later(v *trial.Value) *trial.Value {
	if v == nil {
		return &trial.Value{Later: true, Null: true}
	}
	v.Later = true
	return v
}
