package equality

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// Members is a set of values under a relation.
type Members struct {
	relation Relation
	hasher   hasher
	buckets  map[uint64][]tftypes.Value
}

// NewMembers returns an empty set of values of elem.
func NewMembers(r Relation, elem *tree.Node) *Members {
	grains := r.grains(elem)
	return &Members{r, hasher{elem: elem, grain: grains[len(grains)-1]}, map[uint64][]tftypes.Value{}}
}

// Add records v.
func (m *Members) Add(v tftypes.Value) {
	sum := m.hasher.hash(v)
	m.buckets[sum] = append(m.buckets[sum], v)
}

// Has reports whether v is a member. One that holds an unknown never is.
func (m *Members) Has(v tftypes.Value) bool { return tfvalue.FullyKnown(v) && m.matches(v) }

func (m *Members) matches(v tftypes.Value) bool {
	return slices.ContainsFunc(m.buckets[m.hasher.hash(v)], func(member tftypes.Value) bool {
		return m.relation.Holds(m.hasher.elem, member, v)
	})
}

// Spellings returns the set of the values, for [Members.Respells].
func (r Relation) Spellings(n *tree.Node, values []tftypes.Value) *Members {
	const mostPairwise = 100
	values = tfvalue.Without(values, tfvalue.Repeats(values))
	m := NewMembers(r, n)
	if len(values) > mostPairwise {
		m.hasher.grain = min(m.hasher.grain, likely)
	}
	for _, v := range values {
		m.Add(v)
	}
	return m
}

// Respells reports whether v matches a member that is not exactly v.
func (m *Members) Respells(v tftypes.Value) bool {
	return slices.ContainsFunc(m.buckets[m.hasher.hash(v)], func(member tftypes.Value) bool {
		return !Same(m.hasher.elem, member, v) && m.relation.Holds(m.hasher.elem, member, v)
	})
}

// byFields returns an empty set of objects that are compared by some fields only.
// It serves checks that run on every plan, so it never calls hooks pairwise.
func (r Relation) byFields(fields []*tree.Node) *Members {
	elem := fields[0].Parent
	m := NewMembers(r.With(Only(fields)), elem)
	m.hasher.grain, m.hasher.mask = min(m.hasher.grain, likely), newMask(elem)
	for _, f := range elem.Fields {
		m.hasher.mask.mark(m.relation.Wildcard, elem, f, tftypes.Value{})
	}
	return m
}

// Repeated returns the objects that share the given fields with another object
// of the same group.
func (r Relation) Repeated(fields []*tree.Node, groups ...[]tftypes.Value) *Members {
	repeated := r.byFields(fields)
	for _, objects := range groups {
		seen := r.byFields(fields)
		for _, object := range objects {
			if !seen.matches(object) {
				seen.Add(object)
			} else if !repeated.matches(object) {
				repeated.Add(object)
			}
		}
	}
	return repeated
}

// RepeatedKeys returns the positions of the objects whose key matches that of an
// earlier one. A key that is not yet decided matches none.
func (r Relation) RepeatedKeys(elem *tree.Node, objects []tftypes.Value) (positions []int) {
	seen := r.byFields(elem.Key)
	for i, object := range objects {
		fields := tfvalue.Fields(object)
		switch {
		case fields == nil || slices.ContainsFunc(elem.Key, func(k *tree.Node) bool { return undecided(k, fields[k.Name]) }):
		case seen.matches(object):
			positions = append(positions, i)
		default:
			seen.Add(object)
		}
	}
	return positions
}

func undecided(n *tree.Node, v tftypes.Value) bool {
	return !tfvalue.FullyKnown(v) || v.IsNull() && n.Is(tree.Computed) && !n.Is(tree.Default)
}
