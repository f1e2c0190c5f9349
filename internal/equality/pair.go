package equality

import (
	"bytes"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tree"
)

// None is the partner of an element that has none.
const None = -1

// Pairing matches the elements of two collections one to one. It grows by
// relations from the strictest to the loosest, and costs about linear time.
type Pairing struct {
	// Right gives the position of each left element's partner, and Left the reverse.
	Right, Left []int

	elem   *tree.Node
	right  []tftypes.Value
	paired int
}

// NewPairing starts with no pairs between count left elements and the right ones.
func NewPairing(elem *tree.Node, count int, right []tftypes.Value) *Pairing {
	return &Pairing{Right: slices.Repeat([]int{None}, count), Left: slices.Repeat([]int{None}, len(right)), elem: elem, right: right}
}

// Complete reports whether every element on both sides has a partner.
func (p *Pairing) Complete() bool { return p.paired == len(p.Right) && p.paired == len(p.Left) }

// Exhausted reports whether one side has no element left to pair.
func (p *Pairing) Exhausted() bool { return p.paired == min(len(p.Right), len(p.Left)) }

// Join pairs two elements that have no partners.
func (p *Pairing) Join(left, right int) {
	p.Right[left], p.Left[right] = right, left
	p.paired++
}

// Only is the wildcard for all attributes of an object but the given ones.
func Only(fields []*tree.Node) Wildcard {
	return func(n *tree.Node, _ tftypes.Value) bool {
		return n.Parent == fields[0].Parent && !slices.Contains(fields, n)
	}
}

// ExtendByKey pairs the elements whose declared keys match, if there is a key.
func (p *Pairing) ExtendByKey(r Relation, left []tftypes.Value) {
	if len(p.elem.Key) > 0 {
		p.Extend(r.With(Only(p.elem.Key)), left)
	}
}

// Extend pairs as many of the remaining elements as r allows: first those that
// match exactly, then those that match within its tolerance.
func (p *Pairing) Extend(r Relation, left []tftypes.Value) {
	if p.Exhausted() {
		return
	}
	r = r.walking()
	s := search{Pairing: p, left: left, settled: slices.Clone(p.Left)}
	s.survey(r.Wildcard)
	for _, g := range r.grains(p.elem) {
		s.grain, s.relation, s.indexes = g, r, map[string]index{}
		if g == exactly {
			s.relation = r.exact()
		}
		s.round++
		for _, i := range s.order {
			if p.Right[i] == None && !p.Exhausted() && s.place(i) {
				p.paired++
				s.round++
			}
		}
	}
}

// covers reports whether each element without a partner still matches some
// element of the other side, which is all that Terraform asks of an applied set.
func (p *Pairing) covers(r Relation, left []tftypes.Value) bool {
	for i, partner := range p.Right {
		if partner == None && !slices.ContainsFunc(p.right, func(b tftypes.Value) bool { return r.Holds(p.elem, left[i], b) }) {
			return false
		}
	}
	for j, partner := range p.Left {
		if partner == None && !slices.ContainsFunc(left, func(a tftypes.Value) bool { return r.Holds(p.elem, a, p.right[j]) }) {
			return false
		}
	}
	return true
}

// search is one call of Extend.
type search struct {
	*Pairing
	left    []tftypes.Value
	settled []int // Left as it was before this search, whose pairs stay

	order     []int  // the left elements to place, those with fewer wildcards first
	wildcards []int  // by left element
	masks     []mask // by left element
	union     mask
	// contested is set if the masks differ. Only then can a first choice of one
	// element be the only choice of another.
	contested bool

	grain    grain
	relation Relation
	indexes  map[string]index // by mask
	round    int
	visited  []int // by right element, the round in which it was last fought over
}

// index groups right elements by hash.
type index map[uint64]*bucket

type bucket struct {
	members []int
	taken   int // members before this one all have partners
}

// crowded is the size from which a bucket is worth splitting by a finer mask.
const crowded = 8

func (s *search) survey(w Wildcard) {
	for i, partner := range s.Right {
		if partner == None {
			s.order = append(s.order, i)
		}
	}
	if w == nil {
		return
	}
	s.union, s.masks = newMask(s.elem), make([]mask, len(s.left))
	s.wildcards, s.visited = make([]int, len(s.left)), make([]int, len(s.right))
	for _, i := range s.order {
		s.masks[i] = newMask(s.elem)
		s.wildcards[i] = s.masks[i].mark(w, s.elem, s.elem, s.left[i])
		// Within a nested collection, one mask can stand for different wildcards.
		first := s.order[0]
		s.contested = s.contested || !bytes.Equal(s.masks[i], s.masks[first]) || s.wildcards[i] != s.wildcards[first]
		for b, bits := range s.masks[i] {
			s.union[b] |= bits
		}
	}
	slices.SortStableFunc(s.order, func(a, b int) int { return s.wildcards[a] - s.wildcards[b] })
}

// movable reports whether right element j has a partner that might take another.
func (s *search) movable(j int) bool {
	return s.contested && s.settled[j] == None && s.Left[j] != None && s.wildcards[s.Left[j]] > 0
}

// candidates returns the right elements that may match left element i, or nil.
func (s *search) candidates(i int) *bucket {
	b := s.lookup(s.union, i)
	if s.contested && b != nil && len(b.members) > crowded {
		return s.lookup(s.masks[i], i)
	}
	return b
}

func (s *search) lookup(m mask, i int) *bucket {
	h := hasher{s.elem, s.grain, m, s.relation.read}
	x, ok := s.indexes[string(m)]
	if !ok {
		x = make(index, len(s.right)-s.paired)
		for j, v := range s.right {
			if s.Left[j] == None || s.movable(j) {
				sum := h.hash(v)
				if x[sum] == nil {
					x[sum] = new(bucket)
				}
				x[sum].members = append(x[sum].members, j)
			}
		}
		s.indexes[string(m)] = x
	}
	return x[h.hash(s.left[i])]
}

// place finds a new partner for left element i, if need be by moving another
// element on to its next choice: an augmenting path, as in bipartite matching.
func (s *search) place(i int) bool {
	b := s.candidates(i)
	if b == nil {
		return false
	}
	for b.taken < len(b.members) && s.Left[b.members[b.taken]] != None {
		b.taken++
	}
	fits := func(j int) bool { return s.relation.Holds(s.elem, s.left[i], s.right[j]) }
	for _, j := range b.members[b.taken:] {
		if s.Left[j] == None && fits(j) {
			s.Right[i], s.Left[j] = j, i
			return true
		}
	}
	if !s.contested {
		return false
	}
	for _, j := range b.members {
		if s.movable(j) && s.Left[j] != i && s.visited[j] != s.round && fits(j) {
			s.visited[j] = s.round
			if s.place(s.Left[j]) {
				s.Right[i], s.Left[j] = j, i
				return true
			}
		}
	}
	return false
}
