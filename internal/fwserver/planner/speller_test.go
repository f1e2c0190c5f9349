package planner_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// untilApply, after a list of one value, gives that value, but not yet in the plan.
const untilApply = "[local.later]"

// speller writes settings as HCL, in the ways that must make no difference. Its zero value writes them plainly.
type speller struct {
	r        *rand.Rand
	respell  bool
	unknowns bool
	// hidden is one setting to write as an unknown.
	hidden *setting
}

func (w speller) hides() bool    { return w.unknowns && w.r.IntN(8) == 0 }
func (w speller) respells() bool { return w.respell && w.r.IntN(2) == 0 }

func (w speller) body(s *shape, c *setting) string {
	var b strings.Builder
	for i, f := range s.fields {
		switch part := c.parts[i]; {
		case part == nil && !f.block && !f.in("computed") && w.hides():
			fmt.Fprintf(&b, "%s = [null]%s\n", f.name, untilApply)
		case part == nil:
		case f.block:
			b.WriteString(w.blocks(f, part))
		default:
			fmt.Fprintf(&b, "%s = %s\n", f.name, w.expression(f, part))
		}
	}
	return b.String()
}

// blocks keeps their order. Terraform holds a plan to that, so another order is an edit and no respelling.
func (w speller) blocks(s *shape, c *setting) string {
	object, elements := s.elem, c.parts
	if s.is("one") {
		object, elements = s, []*setting{c}
	}
	var b strings.Builder
	for _, e := range elements {
		if w.hides() {
			fmt.Fprintf(&b, "dynamic %q {\nfor_each = [[0]]%s\ncontent {\n%s}\n}\n", s.name, untilApply, w.body(object, e))
		} else {
			fmt.Fprintf(&b, "%s {\n%s}\n", s.name, w.body(object, e))
		}
	}
	return b.String()
}

func (w speller) expression(s *shape, c *setting) string {
	if w.hides() || c == w.hidden {
		w.unknowns = false
		return "[" + w.known(s, c) + "]" + untilApply
	}
	return w.known(s, c)
}

func (w speller) known(s *shape, c *setting) string {
	switch {
	case s.is("one"):
		return "{\n" + w.body(s, c) + "}"
	case s.is("map"):
		var entries []string
		for i, e := range c.parts {
			key := mapKeys[i]
			if s.semanticKeys && w.respells() {
				key = strings.ToUpper(key)
			}
			entries = append(entries, strconv.Quote(key)+" = "+w.expression(s.elem, e))
		}
		return "{" + strings.Join(entries, ", ") + "}"
	case s.elem != nil:
		var items []string
		for _, e := range c.parts {
			items = append(items, w.expression(s.elem, e))
		}
		if s.isUnordered() && w.respells() {
			w.r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	spellings := s.leaf().meanings[c.meaning]
	spelling := spellings[0]
	if w.respells() {
		spelling = pick(w.r, spellings...)
	}
	if s.isString() {
		return strconv.Quote(spelling)
	}
	return spelling
}
