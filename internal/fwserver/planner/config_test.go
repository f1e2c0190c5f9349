package planner_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// setting is what a random configuration of a shape means, however it is spelled. Nil is null.
type setting struct {
	meaning int        // of a leaf
	parts   []*setting // the fields of an object, or the elements of a collection
}

// mapKeys name the elements of a map by their position. One is like those that the API adds.
var mapKeys = []string{"k", serverPrefix + "own", "l", "m"}

func (s *shape) child(i int) *shape {
	if s.elem != nil {
		return s.elem
	}
	return s.fields[i]
}

// edit returns a setting that is mostly old, if there is an old one.
func (s *shape) edit(r *rand.Rand, old *setting) *setting {
	if r.IntN(6) == 0 {
		old = nil
	}
	mayBeNull := s.in("optional", "either", "write-only")
	if s.in("computed") || old == nil && mayBeNull && r.IntN(2) == 0 {
		return nil
	}
	return s.editPresent(r, old)
}

func (s *shape) editPresent(r *rand.Rand, old *setting) *setting {
	switch {
	case s.elem != nil:
		return s.editElements(r, old)
	case s.is("one"):
		out := &setting{parts: make([]*setting, len(s.fields))}
		for i, f := range s.fields {
			if old == nil {
				out.parts[i] = f.edit(r, nil)
			} else if out.parts[i] = old.parts[i]; r.IntN(2) == 0 {
				out.parts[i] = f.edit(r, old.parts[i])
			}
		}
		return out
	case old != nil:
		return old
	}
	return &setting{meaning: r.IntN(len(s.leaf().meanings))}
}

// editElements leaves out only what is no valid configuration: a repeated key, and two elements of
// a set that the API would take for one.
func (s *shape) editElements(r *rand.Rand, old *setting) *setting {
	olds := make([]*setting, r.IntN(4))
	if old != nil {
		olds = slices.DeleteFunc(slices.Clone(old.parts), func(*setting) bool { return r.IntN(5) == 0 })
		olds = slices.Insert(olds, r.IntN(len(olds)+1), make([]*setting, r.IntN(2))...)
	}
	if r.IntN(5) == 0 {
		slices.Reverse(olds)
	}
	out, seen := new(setting), map[string]bool{}
	for _, old := range olds[:min(len(olds), len(mapKeys))] {
		e := s.elem.edit(r, old)
		identity := s.identity(e)
		if mayRepeat := !s.keyed && !s.is("set"); mayRepeat || !seen[identity] {
			out.parts, seen[identity] = append(out.parts, e), true
		}
	}
	return out
}

// identity is what tells an element of s from the others.
func (s *shape) identity(element *setting) string {
	if s.keyed {
		return s.elem.fields[0].describe(element.parts[0])
	}
	return s.elem.describe(element)
}

// effective returns what the state is to hold for a setting, at the top.
func (s *shape) effective(c *setting) *setting {
	switch {
	case s.in("write-only"):
		return nil
	case c != nil:
		return c
	case s.block && s.elem != nil:
		return new(setting)
	}
	return s.byDefault
}

// describe gives the same text for two settings that ask for the same.
func (s *shape) describe(c *setting) string {
	// Once the API has added its keys, it cannot tell an empty map from none.
	if c = s.effective(c); c == nil || s.serverKeys && len(c.parts) == 0 {
		return "null"
	}
	var parts []string
	for i, part := range c.parts {
		parts = append(parts, s.child(i).describe(part))
	}
	if s.isUnordered() {
		slices.Sort(parts)
	}
	return fmt.Sprint(c.meaning, parts)
}

// honours reports whether a state has all that a setting asks for.
func (s *shape) honours(c *setting, state tftypes.Value) bool {
	// Inside a set, Terraform lets either empty form stay.
	c = s.effective(c)
	return s.holds(c, state) || s.nullIsEmpty && s.holds(c, s.otherEmptyForm(state))
}

func (s *shape) holds(c *setting, state tftypes.Value) bool {
	switch {
	case c == nil:
		return state.IsNull() || s.in("either", "computed")
	case state.IsNull():
		return false
	case s.elem == nil && !s.is("one"):
		return s.meaningOf(state) == c.meaning
	}
	items := s.partsOf(state)
	return len(items) == len(c.parts) && s.honoursAll(c.parts, items, 0)
}

// partsOf returns the parts of a state in the order of a setting's. For a map that has some other
// key, it returns more than any setting has.
func (s *shape) partsOf(state tftypes.Value) (parts []tftypes.Value) {
	if !s.is("one", "map") {
		return as[[]tftypes.Value](state)
	}
	entries := as[map[string]tftypes.Value](state)
	for _, f := range s.fields {
		parts = append(parts, entries[f.name])
	}
	if s.is("map") {
		parts = make([]tftypes.Value, len(entries))
		for key, entry := range entries {
			i := slices.IndexFunc(mapKeys, func(k string) bool { return k == key || s.semanticKeys && strings.EqualFold(k, key) })
			if i < 0 || i >= len(parts) {
				return make([]tftypes.Value, len(mapKeys)+1)
			}
			parts[i] = entry
		}
	}
	return parts
}

// honoursAll tries each way to pair the parts from i on.
func (s *shape) honoursAll(parts []*setting, items []tftypes.Value, i int) bool {
	if i == len(parts) {
		return true
	}
	for j := i; j == i || j < len(items) && s.is("set", "bag"); j++ {
		items := slices.Clone(items)
		items[i], items[j] = items[j], items[i]
		if s.child(i).honours(parts[i], items[i]) && s.honoursAll(parts, items, i+1) {
			return true
		}
	}
	return false
}
