package equality

import (
	"cmp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// The last rule of pairing gives each element that is left the partner that it agrees
// with most, first on the values that modifiers watch. With RequiresReplace on kind:
//
//	left              right
//	{ssd, size 3}     {ssd, size 1}    and not {hdd, size 3}
//	{hdd, size 9}     {hdd, size 3}
//
// Each value in an element is a clue: a hash of its place and its meaning. An index
// from clues to right elements names a few candidates, so no hook is called and the
// time is linear.

const (
	// candidatesPerClue and mostCandidates bound the work for one element.
	candidatesPerClue = 8
	mostCandidates    = 32
)

// clues are those of one element, each list sorted.
type clues struct{ watched, other []uint64 }

// all also has a clue for the watched values together, and one for the whole. They find
// the right element where each value on its own is common.
func (c clues) all() []uint64 {
	var watched, other uint64
	for _, clue := range c.watched {
		watched += clue
	}
	for _, clue := range c.other {
		other += clue
	}
	return slices.Concat([]uint64{tfvalue.Mix(watched, other), watched}, c.watched, c.other)
}

// score says how well a right element suits a left one.
type score struct {
	conflicts       int // watched clues of the left that the right lacks
	watched, others int // clues that both have
	spare           int // 1 if no other element has given it up
}

// compare orders the better score first.
func (a score) compare(b score) int {
	return cmp.Or(a.conflicts-b.conflicts, b.watched-a.watched, b.others-a.others, b.spare-a.spare)
}

// agreement is one run of the rule.
type agreement struct {
	pairer
	leftClues, rightClues []clues
	index                 map[uint64][]int // from a clue to the right elements that have it
	released              map[int]bool     // by right element
	free                  []int            // all the right elements
}

// byAgreement makes at most the given number of pairs. The waiting elements sit this out,
// and come with the partners that they have given up.
func (p pairer) byAgreement(most int, waiting map[int]int) {
	asked := slices.DeleteFunc(unpaired(p.Right), func(i int) bool { _, waits := waiting[i]; return waits })
	if len(asked) == 0 || p.exhausted() {
		return
	}
	a := p.newAgreement(asked, waiting)

	// Those with the best partners choose first.
	best := make([]score, len(p.left))
	for _, i := range asked {
		_, best[i] = a.best(i)
	}
	slices.SortStableFunc(asked, func(i, k int) int { return best[i].compare(best[k]) })

	limit := min(p.paired+most, len(p.right))
	for _, unanimous := range []bool{true, false} {
		for _, i := range asked {
			if p.paired == limit || p.Right[i] != None {
				continue
			}
			if j, s := a.best(i); !unanimous || s.conflicts == 0 {
				p.join(i, j, Guessed)
			}
		}
	}
}

func (p pairer) newAgreement(asked []int, waiting map[int]int) *agreement {
	a := &agreement{
		pairer: p, leftClues: make([]clues, len(p.left)), rightClues: make([]clues, len(p.right)),
		index: map[uint64][]int{}, released: map[int]bool{}, free: unpaired(p.Left),
	}
	for _, j := range waiting {
		a.released[j] = true
	}
	for _, i := range asked {
		a.leftClues[i] = p.r.cluesOf(p.elem, p.left[i])
	}
	for _, j := range a.free {
		a.rightClues[j] = p.r.With(nil).cluesOf(p.elem, p.right[j])
		for _, clue := range a.rightClues[j].all() {
			a.index[clue] = append(a.index[clue], j)
		}
	}
	return a
}

// best returns the free right element that suits left element i best. There must be one.
func (a *agreement) best(i int) (best int, top score) {
	best = None
	for _, j := range a.candidates(i) {
		left, right := a.leftClues[i], a.rightClues[j]
		s := score{watched: shared(left.watched, right.watched), others: shared(left.other, right.other)}
		if s.conflicts = len(left.watched) - s.watched; !a.released[j] {
			s.spare = 1
		}
		if best == None || s.compare(top) < 0 {
			best, top = j, s
		}
	}
	return best, top
}

// candidates returns free right elements: the one at the same position, which wins a
// tie, then those that share the rarest clues, then any.
func (a *agreement) candidates(i int) (found []int) {
	isFree := func(j int) bool { return a.Left[j] == None }
	fromFirstFree := func(list []int) []int {
		for len(list) > 0 && !isFree(list[0]) {
			list = list[1:]
		}
		return list
	}
	add := func(list []int) {
		for _, j := range list[:min(len(list), candidatesPerClue)] {
			if isFree(j) && !slices.Contains(found, j) {
				found = append(found, j)
			}
		}
	}

	if i < len(a.right) {
		add([]int{i})
	}
	all := a.leftClues[i].all()
	for _, clue := range all {
		a.index[clue] = fromFirstFree(a.index[clue])
	}
	const composite = 2 // these stay in front
	slices.SortStableFunc(all[composite:], func(x, y uint64) int { return len(a.index[x]) - len(a.index[y]) })
	for _, clue := range all {
		if len(found) < mostCandidates {
			add(a.index[clue])
		}
	}
	a.free = fromFirstFree(a.free)
	add(a.free)
	return found
}

// shared counts the clues of left that right has too.
func shared(left, right []uint64) (count int) {
	for _, clue := range left {
		if _, ok := slices.BinarySearch(right, clue); ok {
			count++
		}
	}
	return count
}

// cluesOf leaves out what is unknown or the provider's: that agrees and conflicts with nothing.
func (r Relation) cluesOf(elem *tree.Node, element tftypes.Value) (c clues) {
	h := hasher{Relation: r, elem: elem, grain: byWords}
	var visit func(n *tree.Node, v tftypes.Value, place uint64, watched bool)
	visit = func(n *tree.Node, v tftypes.Value, place uint64, watched bool) {
		if n.IsReadOnly() || !v.IsKnown() || r.isOpen(n, v) {
			return
		}
		watched = watched || n.Is(tree.Modifiers)
		place = tfvalue.Mix(place, uint64(n.ID))
		hasChildren := !v.IsNull() && (n == elem || n.Is(tree.Nested))
		switch {
		case !hasChildren:
			if v.IsNull() && !n.Is(tree.NullIsEmpty|tree.Block) { // null is not ""
				place++
			}
			if clue := tfvalue.Mix(place, h.at(n, v)); watched {
				c.watched = append(c.watched, clue)
			} else {
				c.other = append(c.other, clue)
			}
		case n.Kind.IsKeyed():
			for key, child := range tfvalue.Fields(v) {
				visit(n.Entry(key), child, place+h.key(n, key), watched)
			}
		default:
			for i, child := range tfvalue.Items(v) {
				if n.PairsByContent() {
					i = 0
				}
				visit(n.Elem, child, place+uint64(i), watched)
			}
		}
	}
	visit(elem, element, 0, false)
	slices.Sort(c.watched)
	slices.Sort(c.other)
	return c
}
