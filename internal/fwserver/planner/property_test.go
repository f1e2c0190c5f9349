package planner_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/schema"
)

var (
	seeds     = flag.Uint64("seeds", 200, "how many random schemas to try")
	firstSeed = flag.Uint64("first", 0, "the seed of the first schema")
	shown     = flag.Int("show", 3, "how many of the shortest examples to print for each kind of fault")
)

// TestRandomSchemas relies on the kit, which rejects an invalid plan, an inconsistent result, and a
// plan that is not empty after an apply. It adds that no edit is hidden, and no respelling shows.
func TestRandomSchemas(t *testing.T) {
	tryLives(t, (*life).live)
}

func tryLives(t *testing.T, live func(*life)) (total counts) {
	t.Helper()
	examples := map[string][]string{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		l := newLife(seed, &total)
		if live(l); l.fault != "" {
			examples[l.fault] = append(examples[l.fault], fmt.Sprintf("seed %d: %s\nschema %s\n%s%s", seed, l.fault, l.root, &l.story, oneLine(l.detail)))
		}
	}
	t.Logf("%d applies, %d with unknowns. The plan warned of a respelled value in %d, and %d of those failed and were excused.",
		total.applies, total.withUnknowns, total.warned, total.excused)
	for _, fault := range slices.Sorted(maps.Keys(examples)) {
		all := slices.SortedFunc(slices.Values(examples[fault]), func(a, b string) int { return cmp.Compare(len(a), len(b)) })
		t.Errorf("%d seeds fail with %q. The shortest:\n%s", len(all), fault, strings.Join(all[:min(len(all), *shown)], "\n"))
	}
	return total
}

type counts struct{ applies, withUnknowns, warned, excused, newKeys int }

const (
	randomAddress         = "plans_random.a"
	inconsistentFinalPlan = "Provider produced inconsistent final plan"
)

// life takes one random resource through its steps. It is also the kit's test, so that a failure
// can be looked at before it counts.
type life struct {
	r      *rand.Rand
	root   *shape
	w      *providertest.Workspace
	counts *counts
	story  strings.Builder
	// fault is the title of the first failure, and detail says more.
	fault, detail string
}

func newLife(seed uint64, total *counts) *life {
	l := &life{r: rand.New(rand.NewPCG(seed, 0)), counts: total}
	l.root = randomSchema(l.r, surroundings{depth: pick(l.r, 1, 1, 1, 2, 2, 3), digests: seed%4 == 0})
	return l
}

func (l *life) serve() {
	attributes, blocks := l.root.members()
	l.w = providertest.New(l, providerserver.NewProtocol6(plancases.Provider{
		{Name: "random", Declared: schema.Schema{Attributes: attributes, Blocks: blocks}, API: l.root.api},
	}))
}

func (*life) Helper()        {}
func (*life) Cleanup(func()) {}

func (l *life) Fatalf(format string, args ...any) {
	title := "The kit failed"
	if errors := l.w.Errors(); len(errors) > 0 {
		title = errors[0].Summary
	}
	l.fail(title, fmt.Sprintf(format, args...))
}

func (l *life) fail(title, detail string) {
	if l.fault == "" {
		l.fault, l.detail = title, detail
	}
}

func (l *life) live() {
	l.serve()
	var current *setting
	for step := 0; step < 5 && l.fault == ""; step++ {
		if step == 0 || l.r.IntN(4) > 0 {
			current = l.root.editPresent(l.r, current)
		}
		l.apply(step, speller{r: l.r, respell: l.r.IntN(2) == 0, unknowns: l.r.IntN(2) == 0}.body(l.root, current))
		if l.fault == "" {
			l.check(current)
		}
	}
}

// apply excuses only what Terraform forbids, and only if the plan warned of it. The plan at apply
// looks like a first plan, so it cannot be quiet for a respelling and also keep to a first plan that
// had an unknown beside it. The next run must then succeed.
func (l *life) apply(step int, body string) *providertest.Plan {
	config := resourceBlock(body)
	if l.counts.applies++; strings.Contains(body, untilApply) {
		l.counts.withUnknowns++
		config += fmt.Sprintf("resource \"plans_source\" \"s%d\" { of = 0 }\nlocals { later = plans_source.s%[1]d.v }", step)
	}
	fmt.Fprintln(&l.story, "apply ", oneLine(body))
	plan := l.w.Apply(config)

	if !slices.ContainsFunc(l.w.Warnings(), func(d providertest.Diagnostic) bool { return d.Summary == "Respelled Value May Fail At Apply" }) {
		return plan
	}
	if l.counts.warned++; l.fault == inconsistentFinalPlan {
		l.counts.excused++
		l.fault, l.detail = "", ""
		fmt.Fprintln(&l.story, "that was excused; apply again")
		l.w.Apply(config)
	}
	return plan
}

func (l *life) check(current *setting) {
	state := l.w.Resource(randomAddress)
	if !l.root.honours(current, state.Raw()) {
		l.fail("An edit was hidden", fmt.Sprint("The state is ", state))
		return
	}
	respelled := speller{r: l.r, respell: true}.body(l.root, current)
	plan := l.w.Plan(resourceBlock(respelled))
	if plan.Action(randomAddress) != providertest.NoOp {
		l.fail("A respelling shows", plan.String())
	}
	if l.fault != "" {
		fmt.Fprintln(&l.story, "plan  ", oneLine(respelled))
	}
}

func resourceBlock(body string) string { return "resource \"plans_random\" \"a\" {\n" + body + "}\n" }
