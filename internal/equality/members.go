package equality

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// Members is a set of values under a relation.
type Members struct {
	hasher  hasher
	buckets map[uint64][]tftypes.Value
}

// NewMembers returns an empty set of values of elem.
func NewMembers(r Relation, elem *tree.Node) *Members {
	return &Members{hasher{Relation: r, elem: elem, grain: r.lastGrain(elem)}, map[uint64][]tftypes.Value{}}
}

// Add records v.
func (m *Members) Add(v tftypes.Value) {
	sum := m.hasher.hash(v)
	m.buckets[sum] = append(m.buckets[sum], v)
}

// Has reports whether v is a member. One that holds an unknown never is.
func (m *Members) Has(v tftypes.Value) bool {
	return tfvalue.FullyKnown(v) && slices.ContainsFunc(m.buckets[m.hasher.hash(v)], func(member tftypes.Value) bool {
		return m.hasher.Holds(m.hasher.elem, member, v)
	})
}

// RepeatedKeys returns the positions of the objects whose key matches that of an
// earlier one. A key that is not yet decided matches none.
func (r Relation) RepeatedKeys(elem *tree.Node, objects []tftypes.Value) []int {
	decided := where(len(objects), func(i int) bool {
		fields := tfvalue.Fields(objects[i])
		return fields != nil && !slices.ContainsFunc(elem.Key, func(k *tree.Node) bool {
			providerFillsIn := fields[k.Name].IsNull() && k.Is(tree.Computed) && !k.Is(tree.Default)
			return providerFillsIn || !tfvalue.FullyKnown(fields[k.Name])
		})
	})
	return r.With(only(elem.Key)).repeats(elem, objects, decided)
}

// repeats returns those of the positions whose value matches that of an earlier one.
func (r Relation) repeats(elem *tree.Node, values []tftypes.Value, among []int) []int {
	return r.search(elem, values, among, values, among).fitting(func(i, j int) bool { return j < i })
}

// MayRespell returns the positions of the left values that match a right one under r,
// or may once their unknowns are known, without being the same as that one.
func (r Relation) MayRespell(n *tree.Node, left, right []tftypes.Value) []int {
	r = r.With(r.wildcard.Or(Unknowns))
	right = tfvalue.Without(right, tfvalue.Repeats(right))
	if n.Kind == tfvalue.Dynamic && !n.Is(tree.Hooked) {
		return where(len(left), func(i int) bool {
			return slices.ContainsFunc(right, func(v tftypes.Value) bool { return r.mayReshape(left[i], v) })
		})
	}
	r.merging = true
	respells := func(i, j int) bool { return !r.Exactly().Holds(n, left[i], right[j]) }
	if len(left) == 1 && len(right) == 1 { // no hash foresees that elements merge
		return where(1, func(int) bool { return r.Holds(n, left[0], right[0]) && respells(0, 0) })
	}
	spelled := where(len(left), func(i int) bool { return !r.isOpen(n, left[i]) })
	return r.search(n, left, spelled, right, positions(right)).fitting(respells)
}

// mayReshape reports whether a dynamic value may prove to be right in another form.
func (r Relation) mayReshape(left, right tftypes.Value) bool {
	if !r.tolerates(tree.Reshaped) || !tfvalue.Present(left) || !tfvalue.Present(right) {
		return false
	}
	return !right.Type().UsableAs(left.Type()) && tfvalue.Leniency{AnyForm: true, Unknowns: true}.Equal(left, right)
}
