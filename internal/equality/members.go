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

// RepeatedKeys returns the positions of the objects whose key matches that of an
// earlier one. A key that is not yet decided matches none.
func (r Relation) RepeatedKeys(elem *tree.Node, objects []tftypes.Value) (positions []int) {
	// Every configuration is checked, so this must not call hooks pairwise.
	seen := NewMembers(r.With(Only(elem.Key)), elem)
	seen.hasher.grain, seen.hasher.mask = likely, newMask(elem)
	for i, object := range objects {
		fields := tfvalue.Fields(object)
		if fields == nil || slices.ContainsFunc(elem.Key, func(k *tree.Node) bool {
			return !tfvalue.FullyKnown(fields[k.Name]) || fields[k.Name].IsNull() && k.Is(tree.Computed) && !k.Is(tree.Default)
		}) {
			continue
		}
		seen.hasher.mask.mark(seen.relation.Wildcard, elem, elem, object)
		if seen.matches(object) {
			positions = append(positions, i)
		} else {
			seen.Add(object)
		}
	}
	return positions
}
