package lifecycle_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/e2e/internal/build"
	"github.com/isoform-tf/isoform/e2e/lifecycle/trial"
)

var (
	seeds = flag.Uint64("seeds", 200, "how many lives to try")
	first = flag.Uint64("first", 0, "the seed of the first life")
	show  = flag.Int("show", 3, "how many steps to shrink and print for each kind of fault")
	alone = flag.Bool("alone", false, "also fail where isoform is wrong and terraform-plugin-framework no better")
)

const stepsInLife = 5

func TestNeverWorseThanThePeer(t *testing.T) {
	isoform := startIsoform(t)
	actions, worse, shared := tally{}, tally{}, tally{}
	for seed := *first; seed < *first+*seeds; seed++ {
		r := random{rand.New(rand.NewPCG(seed, 0))}
		next := trial.Trial{Schema: r.schema()}
		next.Config = r.present(next.Schema)
		for next.Serial = 1; next.Serial <= stepsInLife; next.Serial++ {
			next.Config = r.edit(next.Schema, next.Config)
			next.Import = r.oneIn(8) && next.Prior != nil

			s := compare(next, isoform)
			actions[s.ours.Action.String()]++
			switch fault := s.ours.fault; {
			case s.fails():
				if worse[fault]++; worse[fault] <= *show {
					t.Errorf("seed %d, step %d: %s", seed, next.Serial, s.shrunk(isoform))
				}
			case s.ours.grade == wrong:
				shared[fault]++
			}
			// An error leaves no state here, so the next step creates the resource anew.
			next.Prior, next.Private = s.ours.After, s.ours.Private
		}
	}
	t.Logf("Steps on isoform: %s", actions)
	t.Logf("Wrong on both frameworks: %s", shared)
	if len(worse) > 0 {
		t.Errorf("Worse on isoform: %s", worse)
	}
}

// framework runs a trial.
type framework func(trial.Trial) trial.Outcome

// startIsoform builds the trials with the one-line switch, and runs them in one process. The test
// itself is linked with the peer.
func startIsoform(t *testing.T) framework {
	t.Helper()
	dir := t.TempDir()
	if err := build.Isoform.Program(t.Context(), "./lifecycle/replay", dir); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), filepath.Join(dir, "replay"))
	cmd.Stderr = os.Stderr
	trials, outcomes := json.NewEncoder(must(cmd.StdinPipe())), json.NewDecoder(must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // The context has killed it.
	return func(next trial.Trial) (out trial.Outcome) {
		if err := trials.Encode(next); err != nil {
			t.Fatal(err)
		}
		if err := outcomes.Decode(&out); err != nil {
			t.Fatalf("isoform did not answer for %s: %v", next.Schema, err)
		}
		return out
	}
}

type result struct {
	trial.Outcome
	verdict
}

// step is a trial with its result on each framework.
type step struct {
	trial.Trial
	ours, peer result
}

// compare spares the peer a trial in which isoform is right, since it could do no better.
func compare(t trial.Trial, isoform framework) step {
	graded := func(out trial.Outcome) result { return result{out, judge(t, out)} }
	s := step{Trial: t, ours: graded(isoform(t))}
	if s.ours.grade != right {
		s.peer = graded(t.Run())
	}
	return s
}

func (s step) fails() bool { return s.ours.grade < s.peer.grade || *alone && s.ours.grade == wrong }

func (s step) shrunk(isoform framework) step {
	return compare(shrink(s.Trial, func(t trial.Trial) bool {
		smaller := compare(t, isoform)
		return smaller.fails() && smaller.ours.fault == s.ours.fault
	}), isoform)
}

func (s step) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\nschema   %s\nprior    %s\n", s.ours.fault, s.Schema, s.Schema.Format(s.Prior))
	if s.Import {
		fmt.Fprintf(&b, "imported %s\n", s.Schema.Format(s.ours.Before))
	}
	fmt.Fprintf(&b, "config   %s\npeer     %s\nisoform  %s", s.Schema.Format(s.Config), s.describe(s.peer), s.describe(s.ours))
	return b.String()
}

func (s step) describe(r result) string {
	if r.Error != "" {
		return fmt.Sprintf("%s: %s", r.Action, strings.Join(strings.Fields(r.Detail), " "))
	}
	return fmt.Sprintf("%s, giving %s", r.Action, s.Schema.Format(r.After))
}

// tally counts steps by a label.
type tally map[string]int

func (t tally) String() string {
	var lines strings.Builder
	total := 0
	for _, label := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprintf(&lines, "\n%6d  %s", t[label], label)
		total += t[label]
	}
	return fmt.Sprint(total, lines.String())
}

// must is for steps that fail only if the test itself is wrong.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
