package planner_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// setting is a random configuration of a shape. Nil is null.
type setting struct {
	text  string     // of a leaf
	parts []*setting // the fields of an object, or the elements of a collection
}

var (
	words   = []string{"a", "b", "c"}
	numbers = map[string]float64{"0.1": 0.1, "10.4": 10.4, "1/3": 1.0 / 3, "2": 2, "1e30": 1e30}
)

// element is the shape of each element of a collection.
func (s *shape) element() *shape {
	if s.kind == "folds" {
		return &shape{kind: "fold", mode: "required"}
	}
	return &shape{kind: "one", mode: "required", fields: s.fields}
}

func (s *shape) isCollection() bool { return s.kind == "folds" || s.fields != nil && s.kind != "one" }
func (s *shape) isNumber() bool     { return s.kind == "number" || s.kind == "float" }
func (s *shape) isUnordered() bool  { return s.kind == "set" || s.kind == "bag" || s.kind == "folds" }

// edit returns a setting that is mostly old, if there is an old one.
func (s *shape) edit(r *rand.Rand, old *setting) *setting {
	if old != nil && r.IntN(6) == 0 && s.name != "" {
		old = nil
	}
	switch {
	case s.in("computed", "stable"), old == nil && !s.in("required") && r.IntN(2) == 0:
		return nil
	case s.isCollection():
		return s.editElements(r, old)
	case s.kind == "one":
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
	case s.isNumber():
		return &setting{text: pick(r, []string{"0.1", "10.4", "1/3", "2", "1e30"})}
	}
	return &setting{text: pick(r, words)}
}

func (s *shape) editElements(r *rand.Rand, old *setting) *setting {
	olds := make([]*setting, r.IntN(4))
	if old != nil {
		olds = slices.DeleteFunc(slices.Clone(old.parts), func(*setting) bool { return r.IntN(5) == 0 })
		olds = slices.Insert(olds, r.IntN(len(olds)+1), make([]*setting, r.IntN(2))...)
	}
	out, seen := new(setting), map[string]bool{}
	for _, old := range olds {
		e := s.element().edit(r, old)
		identity := s.element().meaning(e, s.distinct)
		if s.keyed {
			identity = e.parts[0].text
		}
		if !seen[identity] || !s.keyed && s.kind != "set" && s.kind != "folds" {
			out.parts, seen[identity] = append(out.parts, e), true
		}
	}
	return out
}

// effective fills in the default.
func (s *shape) effective(c *setting) *setting {
	switch {
	case c == nil && s.in("default") && s.isNumber():
		return &setting{text: "0.1"}
	case c == nil && s.in("default"):
		return &setting{text: "a"}
	case c == nil && s.block:
		return new(setting)
	}
	return c
}

// meaning is the same for two settings that ask for the same or, if loosely, that
// one state could satisfy.
func (s *shape) meaning(c *setting, loosely bool) string {
	if c = s.effective(c); c == nil || loosely && s.in("either") {
		return "null"
	}
	var parts []string
	for i, part := range c.parts {
		parts = append(parts, s.child(i).meaning(part, loosely))
	}
	if s.isUnordered() {
		slices.Sort(parts)
	}
	return fmt.Sprint(c.text, parts)
}

func (s *shape) child(i int) *shape {
	if s.isCollection() {
		return s.element()
	}
	return s.fields[i]
}

// speller writes settings as HCL, in the ways that must make no difference.
type speller struct {
	r        *rand.Rand
	respell  bool
	unknowns bool
	inSet    bool
}

// within leaves out the unknowns that no plan can bear beside a respelling.
func (w speller) within(s *shape) speller {
	wholeOrNot := s.kind == "folds" || s.kind == "bag" || s.kind == "list" && s.keyed
	w.unknowns = w.unknowns && (w.inSet || !wholeOrNot)
	// Which of two elements a prior belongs to cannot be told while one is unknown.
	w.unknowns = w.unknowns && (s.kind != "set" || s.distinct)
	w.inSet = w.inSet || s.kind == "set"
	return w
}

func (w speller) body(s *shape, c *setting) string {
	var b strings.Builder
	for i, f := range s.fields {
		w := w.within(f)
		switch part := c.parts[i]; {
		case part == nil:
		case !f.block:
			fmt.Fprintf(&b, "%s = %s\n", f.name, w.expression(f, part))
		case f.kind == "one":
			fmt.Fprintf(&b, "%s {\n%s}\n", f.name, w.body(f, part))
		default:
			for _, e := range w.elements(f, part) {
				fmt.Fprintf(&b, "%s {\n%s}\n", f.name, w.body(f, e))
			}
		}
	}
	return b.String()
}

func (w speller) elements(s *shape, c *setting) []*setting {
	parts := slices.Clone(c.parts)
	// Terraform holds a plan to the order of a list's blocks.
	if w.respell && s.isUnordered() && !s.block {
		w.r.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	}
	return parts
}

func (w speller) expression(s *shape, c *setting) string {
	switch {
	case s.kind == "one":
		return "{\n" + w.body(s, c) + "}"
	case s.isCollection():
		var items []string
		for i, e := range w.elements(s, c) {
			items = append(items, only(s.kind == "map", fmt.Sprintf("k%d = ", i))+w.expression(s.element(), e))
		}
		return fmt.Sprintf(map[bool]string{false: "[%s]", true: "{%s}"}[s.kind == "map"], strings.Join(items, ", "))
	case s.isNumber():
		return c.text
	case w.unknowns && w.r.IntN(5) == 0:
		return fmt.Sprintf("later(%q)", c.text)
	case w.respell && s.kind != "text" && w.r.IntN(2) == 0:
		return strconv.Quote(strings.ToUpper(c.text))
	}
	return strconv.Quote(c.text)
}

// honours reports whether a state has all that a setting asks for.
func (s *shape) honours(c *setting, state tftypes.Value) bool {
	var text string
	var number big.Float
	var items []tftypes.Value
	var fields map[string]tftypes.Value
	switch c = s.effective(c); {
	case c == nil:
		return state.IsNull() || !s.in("optional")
	case state.IsNull():
		return false
	case state.As(&text) == nil:
		return text == c.text || s.kind != "text" && strings.EqualFold(text, c.text)
	case state.As(&number) == nil:
		f, _ := number.Float64()
		return f == numbers[c.text]
	case state.As(&fields) == nil:
		for i := range c.parts {
			items = append(items, fields[fmt.Sprint("k", i)])
			if s.kind == "one" {
				items[i] = fields[s.fields[i].name]
			}
		}
		return len(fields) == len(items) && s.honoursAll(c.parts, items, 0)
	}
	return state.As(&items) == nil && len(items) == len(c.parts) && s.honoursAll(c.parts, items, 0)
}

// honoursAll tries each way to pair the parts from i on.
func (s *shape) honoursAll(parts []*setting, items []tftypes.Value, i int) bool {
	if i == len(parts) {
		return true
	}
	for j := i; j == i || j < len(items) && s.isUnordered(); j++ {
		items := slices.Clone(items)
		items[i], items[j] = items[j], items[i]
		if s.child(i).honours(parts[i], items[i]) && s.honoursAll(parts, items, i+1) {
			return true
		}
	}
	return false
}
