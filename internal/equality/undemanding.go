package equality

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tree"
)

// An undemanding element leaves unset a value that it could set, so it fits many, and must
// not take the only partner of another. With zone Optional and Computed, under IgnoreCase:
//
//	left                right
//	{web}               {db, zone b}     and not {web, zone a}, though it fits exactly
//	{web, zone A}       {web, zone a}

// unset counts the values that left element i could set, and does not.
func (p pairer) unset(i int) (count int) {
	p.elem.Walk(p.left[i], func(n *tree.Node, v tftypes.Value) bool {
		if n.Is(tree.Computed) && n.Is(tree.Optional) && p.r.isOpen(n, v) {
			count++
			return false
		}
		return n.Has(tree.Computed)
	})
	return count
}

func (p pairer) pairedUndemanding() []int {
	return where(len(p.left), func(i int) bool { return p.Right[i] != None && p.unset(i) > 0 })
}

// outbidUndemanding hands a partner over to an element that has none, means the same, and sets
// more values. Exact matches are made first, so a respelled element would otherwise come too late.
func (p pairer) outbidUndemanding() {
	asked := unpaired(p.Right)
	if len(asked) == 0 || !p.elem.Has(tree.Computed) || !p.r.ForgivesWithin(p.elem) {
		return
	}
	var held []int
	for _, i := range p.pairedUndemanding() {
		if !p.hasExactPartner(i) {
			held = append(held, p.Right[i])
		}
	}
	setsMore := func(i, j int) bool { return p.unset(i) < p.unset(p.Left[j]) }
	s := p.r.search(p.elem, p.left, asked, p.right, held)
	s.run(s.remains, func(i int) bool {
		j := s.first(i, s.candidates(i), setsMore)
		if j != None {
			s.gone[j] = true
			p.part(p.Left[j])
			p.join(i, j, Matched)
		}
		return j != None
	})
}

// releaseUndemanding takes their partners from the elements that fit a spare one as well.
func (p pairer) releaseUndemanding() (waiting []int, released map[int]bool) {
	spare := unpaired(p.Left)
	if len(spare) == 0 || !p.elem.Has(tree.Computed) {
		return nil, nil
	}
	waiting, released = p.r.search(p.elem, p.left, p.pairedUndemanding(), p.right, spare).fitting(nil), map[int]bool{}
	for _, i := range waiting {
		released[p.Right[i]] = true
		p.part(i)
	}
	return waiting, released
}

// placeUndemanding gives the waiting elements the partners that ask least of them: one
// that has the values unset too, else one in which they were never configured, else any.
// That is a guess if another would do as well, which is spare or went by a toss-up.
func (p pairer) placeUndemanding(waiting, tossedUp []int, undecided bool) {
	for _, r := range []Relation{p.r.With(p.fixedWildcard()), p.r.SeeingRemovals(), p.r} {
		p.extendFor(r, p.left, waiting)
		placed := slices.DeleteFunc(slices.Clone(waiting), func(i int) bool { return p.Right[i] == None })
		waiting = slices.DeleteFunc(waiting, func(i int) bool { return p.Right[i] != None })
		if !undecided {
			placed = r.search(p.elem, p.left, placed, p.right, append(unpaired(p.Left), tossedUp...)).fitting(nil)
		}
		for _, i := range placed {
			p.Bonds[i] = Guessed
		}
	}
}
