package planner_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/isoform-tf/isoform/providertest"
)

// TestRandomReplacements edits one value at a time, among respellings. The plan must replace
// if that value has RequiresReplace, and otherwise update.
func TestRandomReplacements(t *testing.T) {
	total := tryLives(t, (*life).editOneByOne)
	t.Logf("An unknown key proved to be a new one, and stopped the apply, in %d.", total.newKeys)
}

func (l *life) editOneByOne() {
	l.addReplacing(l.root)
	l.serve()
	current := l.root.editPresent(l.r, nil)
	l.apply(0, speller{}.body(l.root, current))
	values := l.root.values(current)
	for step := 1; step < 6 && len(values) > 0 && l.fault == ""; step++ {
		v := pick(l.r, values...)
		old := v.setting.meaning
		v.setting.meaning = l.r.IntN(len(v.shape.leaf().meanings))
		if v.setting.meaning == old || l.root.repeats(current) {
			v.setting.meaning = old
			continue
		}
		write := speller{r: l.r, respell: l.r.IntN(2) == 0, hidden: only(l.r.IntN(3) == 0, v.setting)}
		plan := l.apply(step, write.body(l.root, current))
		// The first plan must not destroy for a key that may be the old one, and Terraform does not
		// let the second turn an update into a replacement. The next run must then succeed.
		if v.isKey && write.hidden != nil && l.fault == inconsistentFinalPlan {
			l.counts.newKeys++
			l.fault, l.detail, write.hidden = "", "", nil
			plan = l.apply(step, write.body(l.root, current))
		}
		if l.fault != "" {
			return
		}
		// An element with another key is a new one, and each of its values is then an edit.
		switch replaced := plan.Action(randomAddress) == providertest.Replace; {
		case v.replaces && !replaced && !v.mayBeStored():
			l.fail("A replacement was missed", plan.String())
		case replaced && !v.replaces && !v.isKey:
			l.fail("A needless replacement", fmt.Sprint(plan.ReplacedBy(randomAddress), plan))
		}
	}
}

// addReplacing puts RequiresReplace on some of the attributes that are not nested. One that the
// provider may fill in needs UseStateForUnknown beside it, or every update replaces.
func (l *life) addReplacing(s *shape) {
	if s.isNested() {
		for _, f := range s.object().fields {
			l.addReplacing(f)
		}
		return
	}
	s.replaces = s.in("required", "optional", "either") && l.r.IntN(2) == 0
	s.useState = s.useState || s.replaces && s.in("either")
}

func (s *shape) object() *shape {
	if s.is("one") {
		return s
	}
	return s.elem
}

// configuredValue is a single value that a configuration sets and the state keeps.
type configuredValue struct {
	shape           *shape
	setting         *setting
	replaces, isKey bool
	// amongUnordered says that it is in an element that has neither a position nor a key.
	amongUnordered bool
}

// mayBeStored reports whether the state can hold the new value already: the API fills in an empty
// one for an element that leaves it unset, and two elements may then have changed places.
func (v configuredValue) mayBeStored() bool {
	return v.amongUnordered && v.shape.in("either") && v.shape.nullIsEmpty && v.shape.isEmpty(v.setting.meaning)
}

func (s *shape) values(c *setting) (all []configuredValue) {
	switch {
	case c == nil || s.in("write-only"):
		return nil
	case s.elem == nil && !s.is("one"):
		return []configuredValue{{shape: s, setting: c, replaces: s.replaces}}
	}
	for i, part := range c.parts {
		for _, v := range s.child(i).values(part) {
			v.replaces = v.replaces || s.replaces
			v.isKey = v.isKey || s.keyed && v.setting == part.parts[0]
			v.amongUnordered = v.amongUnordered || s.is("set", "bag") && !s.keyed
			all = append(all, v)
		}
	}
	return all
}

// repeats reports whether c is no valid configuration, for it repeats a key or an element of a set.
func (s *shape) repeats(c *setting) bool {
	if c == nil {
		return false
	}
	var seen []string
	for i, part := range c.parts {
		if s.child(i).repeats(part) {
			return true
		}
		if s.keyed || s.is("set") {
			identity := s.identity(part)
			if slices.Contains(seen, identity) {
				return true
			}
			seen = append(seen, identity)
		}
	}
	return false
}
