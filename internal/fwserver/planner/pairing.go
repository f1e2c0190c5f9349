package planner

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// pairsByContent reports whether an element's position says nothing of its prior.
func pairsByContent(n *tree.Node) bool {
	return n.Is(tree.Nested) && (n.Kind == tfvalue.Set || n.Kind == tfvalue.List && (n.Is(tree.Unordered) || n.Elem.Key != nil))
}

// unset is the wildcard for what a configuration leaves to the provider.
func unset(n *tree.Node, v tftypes.Value) bool {
	return n.Is(tree.Computed) && v.IsNull() || n.Is(tree.WriteOnly)
}

// configsOf returns the configuration of each planned element, or a zero value.
func (p *planner) configsOf(s *site, plan []tftypes.Value) []tftypes.Value {
	config, out := tfvalue.Items(s.config), make([]tftypes.Value, len(plan))
	if !s.is(shuffled) || s.node.Kind == tfvalue.List && !s.node.Is(tree.Unordered) {
		copy(out, config)
		return out
	}
	pairs := equality.NewPairing(s.node.Elem, len(config), plan)
	pairs.ExtendByKey(p.relation, config)
	pairs.Extend(p.relation.With(unset), config)
	for j, i := range pairs.Left {
		if i != equality.None {
			out[j] = config[i]
		} else if j < len(config) && pairs.Right[j] == equality.None {
			out[j] = config[j]
		}
	}
	return out
}

// open returns the children of s, each with its prior too.
func (p *planner) open(s *site) []site {
	children := p.expand(s)
	if s.linked || children == nil {
		return children
	}
	s.linked = true

	var fields map[string]tftypes.Value
	var items []tftypes.Value
	var partners []int
	if s.node.Kind.IsKeyed() {
		fields = tfvalue.Fields(s.prior)
	} else if items = tfvalue.Items(s.prior); pairsByContent(s.node) {
		partners = p.pairPriors(s, items)
	}
	for i := range children {
		child, j := &children[i], i
		child.traits |= s.traits
		if partners != nil {
			j = partners[i]
		}
		if s.is(namesake) && child.isProviders() {
			child.prior = child.node.Null()
		} else if prior, ok := fields[child.key]; ok {
			child.prior = prior
		} else if j != equality.None && j < len(items) {
			child.prior = items[j]
		} else {
			child.prior = child.node.Null()
		}
		// An element without a partner may be an edit of the one at its index, unless
		// its key or the length of the list says that it is new.
		if j != i && s.node.Kind == tfvalue.List && (j != equality.None || s.node.Elem.Key != nil || len(children) > len(items)) {
			child.traits |= moved
		}
	}
	if (s.node.Kind == tfvalue.Set || s.is(unchecked)) && s.cause == byConfig && slices.Contains(partners, equality.None) {
		taken := slices.DeleteFunc(partners, func(j int) bool { return j == equality.None })
		slices.Sort(taken)
		p.doubtSpellings(s, tfvalue.Without(items, taken))
	}
	return children
}

// pairPriors returns the position among priors of each child's prior. An element
// with an unknown in its configuration has one only by its key: any other guess
// could prove wrong at apply, and Terraform would refuse the final plan.
func (p *planner) pairPriors(s *site, priors []tftypes.Value) []int {
	plans := s.elements()
	pairs := equality.NewPairing(s.node.Elem, len(plans), priors)
	if pairs.ExtendByKey(p.relation, plans); pairs.Exhausted() {
		return pairs.Right
	}

	// With defaults filled in first, so that they tell elements apart.
	pairs.Extend(p.relation.With(func(n *tree.Node, v tftypes.Value) bool {
		return unset(n, v) || !n.Is(tree.Optional) && equality.ComputedUnknowns(n, v)
	}), plans)
	if pairs.Exhausted() || !tfvalue.Present(s.config) {
		return pairs.Right
	}
	configs := make([]tftypes.Value, len(plans))
	for i := range configs {
		configs[i] = s.children[i].config
	}
	pairs.Extend(p.relation.With(unset), configs)

	if key := s.node.Elem.Key; key != nil {
		// The provider may have filled in a part of the key.
		others := equality.Only(key)
		pairs.Extend(p.relation.With(func(n *tree.Node, v tftypes.Value) bool { return others(n, v) || unset(n, v) }), plans)
	} else if s.node.Kind == tfvalue.Set && !pairs.Exhausted() && s.config.IsFullyKnown() {
		p.pairEdited(s, pairs, plans, priors)
	}
	return pairs.Right
}

// namesOf returns the required strings, which name an element that declares no key.
func namesOf(elem *tree.Node) []*tree.Node {
	return slices.DeleteFunc(slices.Clone(elem.Fields), func(f *tree.Node) bool { return f.Kind != tfvalue.String || !f.Is(tree.Required) })
}

// pairEdited recognises a set element that was plainly edited and not replaced:
// its required strings single it out and are unchanged, as are at least three
// quarters of the attributes that either version sets. Providers that update
// elements by a computed id depend on this. Any other element is new.
func (p *planner) pairEdited(s *site, pairs *equality.Pairing, plans, priors []tftypes.Value) {
	elem := s.node.Elem
	names := namesOf(elem)
	if len(names) == 0 {
		return
	}
	byName := p.relation.With(equality.Only(names))
	candidates := equality.NewPairing(elem, len(plans), priors)
	for i, j := range pairs.Right {
		if j != equality.None {
			candidates.Join(i, j)
		}
	}
	candidates.Extend(byName, plans)

	var ambiguous *equality.Members
	for i, j := range candidates.Right {
		if j == pairs.Right[i] || !p.mostlySame(elem, plans[i], priors[j]) {
			continue
		}
		if ambiguous == nil {
			ambiguous = p.relation.Repeated(names, plans, priors)
		}
		if !ambiguous.Has(plans[i]) {
			pairs.Join(i, j)
			// An earlier plan, with unknowns in the set, has shown the configured spelling.
			s.children[i].traits |= pinned
		}
	}
}

func (p *planner) mostlySame(elem *tree.Node, plan, prior tftypes.Value) bool {
	planned, held := tfvalue.Fields(plan), tfvalue.Fields(prior)
	set, same := 0, 0
	for _, f := range elem.Fields {
		a, b := planned[f.Name], held[f.Name]
		if unset(f, a) || a.IsNull() && b.IsNull() {
			continue
		}
		if set++; p.relation.With(unset).Holds(f, a, b) {
			same++
		}
	}
	return 4*same >= 3*set
}

// pairNamesakes lets the modifiers of a new element compare its configured values
// with those of the one prior that has its name. Otherwise an edit would seem to
// change every value that is set, and none that was removed.
func (p *planner) pairNamesakes(s *site) {
	elem := s.node.Elem
	watched := func(f *tree.Node) bool { return f.Has(tree.Modifiers) && (f.Is(tree.Optional) || !f.Is(tree.Computed)) }
	if !pairsByContent(s.node) || elem.Key != nil || s.prior.IsNull() || !slices.ContainsFunc(elem.Fields, watched) ||
		!slices.ContainsFunc(s.children, func(child site) bool { return child.prior.IsNull() }) {
		return
	}
	names, plans, priors := namesOf(elem), s.elements(), tfvalue.Items(s.prior)
	if len(names) == 0 {
		return
	}
	pairs := equality.NewPairing(elem, len(plans), priors)
	pairs.Extend(p.relation.With(equality.Only(names)), plans)
	ambiguous := p.relation.Repeated(names, plans, priors)
	for i, j := range pairs.Right {
		child := &s.children[i]
		if j == equality.None || !child.prior.IsNull() || ambiguous.Has(plans[i]) {
			continue
		}
		child.set(plans[i], child.cause) // so that its children are linked again
		child.prior, child.traits = priors[j], child.traits|namesake
		if j != i && s.node.Kind == tfvalue.List {
			child.traits |= moved
		}
	}
}
