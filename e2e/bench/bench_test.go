package bench_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/e2e/bench"
	"github.com/isoform-tf/isoform/e2e/internal/build"
)

func TestWorkloadsGiveTheRightResults(t *testing.T) {
	var want, got []string
	for _, w := range bench.Workloads() {
		if w.Smallest {
			want = append(want, w.String())
		}
	}
	out, err := build.Isoform.Go(t.Context(), "run", "./bench/measure", "-time=0", "-run=^("+strings.Join(want, "|")+")$")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		got = append(got, strings.Fields(line)[0])
	}
	if len(got) == 0 || !slices.Equal(got, want) {
		t.Errorf("ran %q\nwant %q", got, want)
	}
}
