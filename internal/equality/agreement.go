package equality

import (
	"cmp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// The last rule of pairing gives each element that is left the partner that it agrees
// with most, first on the values whose modifiers can replace. With RequiresReplace on kind:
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

// weight ranks a clue by what a conflict on it would cost, the dearest first.
type weight int

const (
	replacing weight = iota // a stock modifier would replace the resource
	watched                 // the provider's own modifier might
	spelling                // such a value is not spelled the same, where its hash is only a bet
	ordinary
	weights
)

// clues are those of one element by weight, each list sorted.
type clues [weights][]uint64

// composites is the number of clues at the start of [clues.all] that stand for many.
const composites = 2

// all also has a clue for the whole, and one for the replacing values together. They find
// the right element where each value on its own is common.
func (c clues) all() []uint64 {
	var whole, dear uint64
	for w, list := range c {
		for _, clue := range list {
			if whole += clue; weight(w) <= watched {
				dear += clue
			}
		}
	}
	return append([]uint64{whole, dear}, slices.Concat(c[:]...)...)
}

// score says how well a right element suits a left one.
type score struct {
	conflicts [ordinary]int // clues of the left that the right lacks
	shared    [weights]int
}

// compare orders the better score first.
func (a score) compare(b score) int {
	return cmp.Or(slices.Compare(a.conflicts[:], b.conflicts[:]), slices.Compare(b.shared[:], a.shared[:]))
}

func (a score) harmless() bool { return a.conflicts[replacing] == 0 && a.conflicts[watched] == 0 }

func scoreOf(left, right clues) (s score) {
	for w := range weights {
		for _, clue := range left[w] {
			if _, ok := slices.BinarySearch(right[w], clue); ok {
				s.shared[w]++
			} else if w != ordinary {
				s.conflicts[w]++
			}
		}
	}
	return s
}

// agreement is one run of the rule.
type agreement struct {
	pairer
	leftClues, rightClues []clues
	index                 map[uint64][]int // from a clue to the right elements that have it
	free                  []int            // all the right elements
	released              map[int]bool     // those that lose a tie
}

// choice is the best partner for a left element.
type choice struct {
	right int
	score score
	tied  bool // another is as good
}

// byAgreement pairs at most the given number of the left elements that are asked. It
// returns the right elements that were chosen over an equally good one.
func (p pairer) byAgreement(asked []int, most int, released map[int]bool) (tossedUp []int) {
	if len(asked) == 0 || p.exhausted() {
		return nil
	}
	a := p.newAgreement(asked, released)

	// Those with the best partners choose first.
	best := make([]score, len(p.left))
	for _, i := range asked {
		best[i] = a.choose(i).score
	}
	asked = slices.SortedStableFunc(slices.Values(asked), func(i, k int) int { return best[i].compare(best[k]) })

	limit := min(p.paired+most, len(p.right))
	for _, onlyHarmless := range []bool{true, false} {
		for _, i := range asked {
			if p.paired == limit || p.Right[i] != None {
				continue
			}
			c := a.choose(i)
			if onlyHarmless && !c.score.harmless() {
				continue
			}
			if p.join(i, c.right, Guessed); c.tied {
				tossedUp = append(tossedUp, c.right)
			}
		}
	}
	return tossedUp
}

func (p pairer) newAgreement(asked []int, released map[int]bool) *agreement {
	a := &agreement{
		pairer: p, leftClues: make([]clues, len(p.left)), rightClues: make([]clues, len(p.right)),
		index: map[uint64][]int{}, free: unpaired(p.Left), released: released,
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

// choose returns the free right element that suits left element i best. There must be one.
func (a *agreement) choose(i int) (best choice) {
	for k, j := range a.candidates(i) {
		s := scoreOf(a.leftClues[i], a.rightClues[j])
		switch order := s.compare(best.score); {
		case k == 0 || order < 0:
			best = choice{right: j, score: s}
		case order == 0:
			if best.tied = true; a.released[best.right] && !a.released[j] {
				best.right = j
			}
		}
	}
	return best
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
	slices.SortStableFunc(all[composites:], func(x, y uint64) int { return len(a.index[x]) - len(a.index[y]) })
	for _, clue := range all {
		if len(found) < mostCandidates {
			add(a.index[clue])
		}
	}
	a.free = fromFirstFree(a.free)
	add(a.free)
	return found
}

// cluesOf leaves out what is unknown or the provider's: that agrees and conflicts with nothing.
func (r Relation) cluesOf(elem *tree.Node, element tftypes.Value) clues {
	g := gatherer{hasher: hasher{Relation: r, elem: elem, grain: byWords}}
	g.visit(elem, element, 0, ordinary)
	for _, list := range g.clues {
		slices.Sort(list)
	}
	return g.clues
}

type gatherer struct {
	hasher
	clues clues
}

func (g *gatherer) add(w weight, place, content uint64) {
	g.clues[w] = append(g.clues[w], tfvalue.Mix(place, content))
}

// visit is given the weight of the parent, whose modifiers see all that is in it.
func (g *gatherer) visit(n *tree.Node, v tftypes.Value, place uint64, w weight) {
	if n.IsReadOnly() || !v.IsKnown() || g.isOpen(n, v) {
		return
	}
	if n.Is(tree.Replacing) {
		w = replacing
	} else if n.Is(tree.Watching) {
		w = min(w, watched)
	}
	place = tfvalue.Mix(place, uint64(n.ID))
	switch {
	case v.IsNull() && !n.Is(tree.NullIsEmpty|tree.Block):
		g.add(w, place+1, 0) // null is not ""
	case n != g.elem && !n.Is(tree.Nested):
		if g.add(w, place, g.at(n, v)); w != ordinary && n.Has(g.opaque()) {
			g.add(spelling, place, g.read.Hash(v))
		}
	case n.Kind.IsKeyed():
		fields := tfvalue.Fields(v)
		g.add(w, place, uint64(len(fields)))
		for key, child := range fields {
			g.visit(n.Entry(key), child, place+g.key(n, key), w)
		}
	default:
		items := tfvalue.Items(v)
		g.add(w, place, uint64(len(items)))
		for i, child := range items {
			if n.PairsByContent() {
				i = 0
			}
			g.visit(n.Elem, child, place+uint64(i), w)
		}
	}
}
