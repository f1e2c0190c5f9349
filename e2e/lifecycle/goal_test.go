package lifecycle_test

import (
	"maps"
	"slices"

	"github.com/isoform-tf/isoform/e2e/lifecycle/trial"
)

// goal is the state that a configuration asks for.
type goal struct {
	*trial.Shape
	// At most one of these is set. An open value is the provider's to choose.
	null, open, unknown bool
	// defaulted says that the value is a default, or a part of one.
	defaulted bool
	// blank says that null and empty both meet the goal.
	blank bool
	text  string
	parts map[string]*goal
	items []*goal
}

func goalOf(s *trial.Shape, config *trial.Value, inDefault bool) *goal {
	g := &goal{Shape: s, defaulted: inDefault, parts: map[string]*goal{}}
	switch {
	case s.Mode == trial.WriteOnly:
		g.null = true
	case config == nil && inDefault:
		// A parent's default stands for a configuration: a computed child that it leaves null is open.
		g.open = s.Mode.IsComputed() && s.Default == nil || s.UseState
		g.null = !g.open
	case config == nil && s.Default != nil:
		return goalOf(s, s.Default, true)
	case config == nil:
		g.open, g.null = s.Mode.IsComputed(), !s.Mode.IsComputed()
	case config.Later:
		g.unknown = true
		if isElement := s.Mode == ""; isElement {
			g.addUnknownFields()
		}
	default:
		g.text = config.Text
		for key, part := range s.Keys(config) {
			g.parts[key] = goalOf(part, config.Parts[key], inDefault)
		}
		for _, item := range config.Items {
			g.items = append(g.items, goalOf(s.Elem, item, inDefault))
		}
	}
	return g
}

// addUnknownFields follows Terraform, which proposes an unknown element as an object of unknowns.
func (g *goal) addUnknownFields() {
	for _, f := range g.Fields {
		if f.Mode != trial.Computed {
			g.parts[f.Name] = goalOf(f, &trial.Value{Later: true}, false)
		}
	}
}

// allowBlanks takes a provider at its word where it sets NullIsEmpty.
func (g *goal) allowBlanks() {
	g.blank = g.NullIsEmpty && !g.unknown && g.text == "" && len(g.children()) == 0
	for _, child := range g.children() {
		child.allowBlanks()
	}
}

func (g *goal) isConfigured() bool { return !g.null && !g.open && !g.defaulted }

func (g *goal) children() []*goal {
	return slices.AppendSeq(slices.Clone(g.items), maps.Values(g.parts))
}

// contains reports whether g, or any goal in it, passes the test.
func (g *goal) contains(test func(*goal) bool) bool {
	return test(g) || slices.ContainsFunc(g.children(), func(child *goal) bool { return child.contains(test) })
}

// metBy reports whether the state leaves nothing to do. No hook is asked: the provider has not
// opted in, so another spelling is an edit.
func (g *goal) metBy(state *trial.Value) bool {
	switch {
	case g.unknown:
		return false
	case g.blank:
		return state == nil || state.IsEmpty()
	case g.open:
		return g.UseState || !wasConfigured(g.Shape, state)
	case g.null || state == nil:
		return g.null && state == nil
	case g.Kind == trial.Map && len(g.parts) != len(state.Parts), len(g.items) != len(state.Items):
		return false
	case g.Kind == trial.Set:
		return slices.ContainsFunc(pairings(len(g.items), len(state.Items)), func(p pairing) bool {
			return g.unchanged(state.Items, p) == len(g.items)
		})
	}
	for part, held := range g.byPosition(state) {
		if !part.metBy(held) {
			return false
		}
	}
	return g.text == state.Text
}

// wasConfigured reports whether a nested attribute holds what only a configuration can set.
// Terraform then proposes to remove it, though it is computed.
func wasConfigured(s *trial.Shape, state *trial.Value) bool {
	return s.Contains(state, func(s *trial.Shape, v *trial.Value) bool {
		return v != nil && (s.Mode == trial.Required || s.Mode == trial.Optional)
	})
}

// byPosition gives each field, entry or list element the part of the state that has its name or index.
func (g *goal) byPosition(state *trial.Value) map[*goal]*trial.Value {
	pairs := map[*goal]*trial.Value{}
	for key, part := range g.parts {
		pairs[part] = state.Part(key)
	}
	for i, item := range g.items {
		pairs[item] = element(state.Elements(), i)
	}
	return pairs
}

// element returns null for a position that does not exist.
func element(items []*trial.Value, i int) *trial.Value {
	if i < 0 || i >= len(items) {
		return nil
	}
	return items[i]
}
