package planner

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// Terraform plans again at apply, when unknowns are known, and rejects a second
// plan that spells a value otherwise than the first. Within a set it does not hold
// a plan to the configuration, so there a spelling that is in doubt stays unknown.

// spelledAsOne reports whether n is an attribute whose whole value may be respelled.
func spelledAsOne(n *tree.Node) bool { return n.Is(tree.Attribute) && forgiving(n) }

// doubtSpellings looks at the elements of a set that have no prior for now, but
// may find one among the spare priors once their unknowns are known.
func (p *planner) doubtSpellings(s *site, spare []tftypes.Value) {
	if p.Exact || len(spare) == 0 || !s.node.Has(tree.Semantic) || tfvalue.FullyKnown(s.config) {
		return
	}
	values := map[*tree.Node][]tftypes.Value{}
	for _, prior := range spare {
		s.node.Elem.Any(prior, tree.Semantic, func(n *tree.Node, v tftypes.Value) bool {
			if spelledAsOne(n) {
				values[n] = append(values[n], v)
			}
			return false
		})
	}
	held := make(map[*tree.Node]*equality.Members, len(values))
	for n, values := range values {
		held[n] = p.relation.Spellings(n, values)
	}

	var visit func(*site)
	visit = func(s *site) {
		v := s.value()
		switch {
		case held[s.node] == nil || !tfvalue.Present(v):
		case held[s.node].Respells(v), (s.node.Is(tree.Nested) || !tfvalue.FullyKnown(v)) && slices.ContainsFunc(values[s.node], p.mayRespell(s)):
			s.set(tfvalue.Unknown(s.node.Raw), byConfig)
		}
		children := p.expand(s)
		for i := range children {
			visit(&children[i])
		}
	}
	for i := range s.children {
		if child := &s.children[i]; child.prior.IsNull() && !tfvalue.FullyKnown(child.config) {
			visit(child)
		}
	}
}

// mayRespell returns the test of whether s can turn out to mean the same as a
// prior, without being the same.
func (p *planner) mayRespell(s *site) func(prior tftypes.Value) bool {
	open := func(n *tree.Node, v tftypes.Value) bool { return equality.Unknowns(n, v) || unset(n, v) }
	return func(prior tftypes.Value) bool {
		return p.relation.With(open).Holds(s.node, s.value(), prior) && !equality.Relation{Wildcard: open}.Holds(s.node, s.value(), prior)
	}
}
