package lifecycle_test

import (
	"slices"

	"github.com/isoform-tf/isoform/e2e/lifecycle/trial"
)

// pairing holds, for each configured element of a set, the position of its prior or else added.
type pairing []int

const added = -1

// pairings returns every way to pair as many elements as the smaller side has.
func pairings(configured, priors int) []pairing {
	all := []pairing{nil}
	for range configured {
		var longer []pairing
		for _, p := range all {
			for j := added; j < priors; j++ {
				mayAdd := count(p, func(j int) bool { return j == added }) < configured-priors
				if j == added && mayAdd || j != added && !slices.Contains(p, j) {
					longer = append(longer, append(slices.Clone(p), j))
				}
			}
		}
		all = longer
	}
	return all
}

// readings returns the pairings that the author of an edit could have meant: those that leave the
// most elements unchanged, and keep each name with its element.
//
// From [{ssd, 1}, {hdd, 2}] to [{ssd, 3}, {hdd, 4}], there is one reading if the disk's kind is a
// required string. Otherwise there are two, and in the second both kinds have changed.
func (g *goal) readings(priors []*trial.Value) (best []pairing) {
	most := -1
	for _, p := range pairings(len(g.items), len(priors)) {
		score := g.unchanged(priors, p) * (maxElements + 1)
		for i, j := range p {
			if j != added && g.namesAlone(i, priors, j) {
				score++
			}
		}
		if score > most {
			best, most = nil, score
		}
		if score == most {
			best = append(best, p)
		}
	}
	return best
}

// unchanged counts the elements whose prior leaves nothing to do.
func (g *goal) unchanged(priors []*trial.Value, p pairing) (n int) {
	for i, j := range p {
		if g.items[i].metBy(element(priors, j)) {
			n++
		}
	}
	return n
}

// names counts the required strings of an element, and those among them that the prior shares.
func (g *goal) names(prior *trial.Value) (shared, all int) {
	for _, f := range g.Fields {
		if f.Mode == trial.Required && f.Kind.IsString() {
			all++
			if !g.unknown && g.parts[f.Name].metBy(prior.Part(f.Name)) {
				shared++
			}
		}
	}
	return shared, all
}

func (g *goal) hasNameOf(prior *trial.Value) bool {
	shared, all := g.names(prior)
	return all > 0 && shared == all
}

// namesAlone reports whether element i and prior j have the same required strings, and no other has them.
func (g *goal) namesAlone(i int, priors []*trial.Value, j int) bool {
	return g.items[i].hasNameOf(priors[j]) &&
		count(priors, g.items[i].hasNameOf) == 1 &&
		count(g.items, func(item *goal) bool { return item.hasNameOf(priors[j]) }) == 1
}

// identities returns the prior of each element that is beyond doubt the same object as before.
func (g *goal) identities(priors []*trial.Value) map[*goal]*trial.Value {
	certain, readings := map[*goal]*trial.Value{}, g.readings(priors)
	for i, j := range readings[0] {
		if j == added || slices.ContainsFunc(readings, func(p pairing) bool { return p[i] != j }) {
			continue
		}
		shared, all := g.items[i].names(priors[j])
		onlyElement, renamed := len(g.items) == 1 && len(priors) == 1, all > 0 && shared == 0
		if g.items[i].metBy(priors[j]) || g.namesAlone(i, priors, j) || onlyElement && !renamed {
			certain[g.items[i]] = priors[j]
		}
	}
	return certain
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}
