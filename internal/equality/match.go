package equality

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tree"
)

// None is the partner of an element that has none.
const None = -1

// Pairing matches the elements of two collections one to one.
type Pairing struct {
	// Right gives the position of each left element's partner, and Left the reverse.
	Right, Left []int
	// Bonds says how closely each left element belongs to its partner.
	Bonds []Bond

	elem   *tree.Node
	right  []tftypes.Value
	paired int
}

// Bond is how closely two elements belong together.
type Bond uint8

// The bonds.
const (
	// Matched elements have the same position or key, or are the same as a whole.
	Matched Bond = iota
	// Edited elements differ, but are versions of one object.
	Edited
	// Guessed elements are the likeliest pair. That is good for comparing configured
	// values, but they may be two objects.
	Guessed
)

// newPairing starts with no pairs between count left elements and the right ones.
func newPairing(elem *tree.Node, count int, right []tftypes.Value) *Pairing {
	return &Pairing{
		Right: slices.Repeat([]int{None}, count), Left: slices.Repeat([]int{None}, len(right)), Bonds: make([]Bond, count),
		elem: elem, right: right,
	}
}

// match pairs the elements that match as a whole.
func (r Relation) match(elem *tree.Node, left, right []tftypes.Value) *Pairing {
	p := newPairing(elem, len(left), right)
	p.extend(r, left)
	return p
}

// Complete reports whether every element on both sides has a partner.
func (p *Pairing) Complete() bool { return p.paired == len(p.Right) && p.paired == len(p.Left) }

// exhausted reports whether one side has no element left to pair.
func (p *Pairing) exhausted() bool { return p.paired == min(len(p.Right), len(p.Left)) }

// join pairs two elements that have no partners.
func (p *Pairing) join(i, j int, bond Bond) {
	p.Right[i], p.Left[j], p.Bonds[i] = j, i, bond
	p.paired++
}

// part takes its partner from left element i.
func (p *Pairing) part(i int) {
	p.Left[p.Right[i]], p.Right[i], p.Bonds[i] = None, None, Matched
	p.paired--
}

func unpaired(partners []int) []int {
	return where(len(partners), func(i int) bool { return partners[i] == None })
}

// extend pairs as many of the remaining elements as r allows: first those that match
// exactly, then those that match within its tolerance.
func (p *Pairing) extend(r Relation, left []tftypes.Value) {
	p.extendFor(r, left, unpaired(p.Right))
}

// extendFor is extend for some of the remaining left elements.
func (p *Pairing) extendFor(r Relation, left []tftypes.Value, asked []int) {
	if p.exhausted() || len(asked) == 0 {
		return
	}
	m := matcher{search: r.search(p.elem, left, asked, p.right, unpaired(p.Left)), pairs: p, round: 1}
	m.run(func(j int) bool { return m.remains(j) || m.movable(j) }, func(i int) bool {
		if p.exhausted() {
			return true
		}
		placed := m.place(i)
		if placed {
			p.paired++
			m.round++
		}
		return placed
	})
}

// matcher is one call of extend.
type matcher struct {
	*search
	pairs *Pairing
	// round counts the successes. Between two of them, a right element that could not be
	// freed once cannot be freed again.
	round   int
	visited map[int]int // by right element, the round in which it was last fought over
}

// lopsided reports whether the relation is no equivalence among these elements. Only
// then can the first choice of one element be the only choice of another.
func (m *matcher) lopsided() bool { return m.oneWay() && m.elem.Has(tree.Forgiving|tree.Filtered) }

// movable reports whether right element j has a partner that might take another.
func (m *matcher) movable(j int) bool {
	return m.gone[j] && (m.lopsided() || m.mixed && m.wildcards[m.pairs.Left[j]] > 0)
}

// place finds a new partner for left element i, if need be by moving another element
// on to its next choice: an augmenting path, as in bipartite matching.
func (m *matcher) place(i int) bool {
	b := m.candidates(i)
	j := m.first(i, b, nil)
	contested := b != nil && (m.mixed || m.lopsided())
	if j == None && contested {
		j = m.scan(b.members, func(j int) bool { return m.takeOver(i, j) })
	}
	if j != None {
		m.pairs.Right[i], m.pairs.Left[j], m.gone[j] = j, i, true
	}
	return j != None
}

// takeOver frees right element j for left element i, if its partner finds another.
func (m *matcher) takeOver(i, j int) bool {
	holder := m.pairs.Left[j]
	if holder == i || m.visited[j] == m.round {
		return false
	}
	if !m.movable(j) || !m.matches(i, j) {
		return false
	}
	if m.visited == nil {
		m.visited = map[int]int{}
	}
	m.visited[j] = m.round
	return m.place(holder)
}
