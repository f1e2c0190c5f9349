package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/isoform-tf/isoform/e2e/bench"
	"github.com/isoform-tf/isoform/e2e/internal/build"
)

// usual selects sizes that the peer gets through in seconds.
const usual = `^(flat/50/cycle|list/1000/(cycle|change|get|set)|(set|setblock)/100/cycle|(map|strset)/1000/cycle|deep/10/cycle|wide/1000/schema|` +
	`(tenths|thirds|defaults|nested|recased|reordered|opaque|ruled|typed)/100/cycle|(stock)?oneof/200/validate)$`

func matching(filter string) ([]bench.Workload, error) {
	selected, err := regexp.Compile(filter)
	if err != nil {
		return nil, err
	}
	all := slices.DeleteFunc(bench.Workloads(), func(w bench.Workload) bool { return !selected.MatchString(w.String()) })
	if len(all) == 0 {
		return nil, fmt.Errorf("no workload matches %q: names are like set/100/cycle", filter)
	}
	return all, nil
}

func sideBySide(ctx context.Context, b builds, filter string, modes []string, chartFile string) error {
	workloads, err := matching(cmp.Or(filter, usual))
	if err != nil {
		return err
	}
	if err := b.compile(ctx, "measure", build.Peer, build.Isoform); err != nil {
		return err
	}
	c := chart{modes: modes}
	for _, mode := range modes {
		fmt.Printf("\nLogging %s:\n\n", mode)
		heading("Workload", "Peer, ms", "isoform, ms", "Ratio", "Peer, MB", "isoform, MB")
		for _, w := range workloads {
			ratio, err := compare(ctx, b, w, mode)
			if err != nil {
				return err
			}
			c.add(w.String(), mode, ratio)
		}
	}
	if chartFile == "" {
		return nil
	}
	return os.WriteFile(chartFile, c.svg(), 0o644)
}

// compare prints the row of w. The ratio is zero if the peer has no figure.
func compare(ctx context.Context, b builds, w bench.Workload, mode string) (ratio float64, err error) {
	ours, peer := trial{framework: build.Isoform, workload: w}, trial{framework: build.Peer, workload: w}
	if w.Native {
		peer.err = errLacking
	}
	b.alternate(ctx, mode, &ours, &peer)
	if ours.err != nil {
		return 0, fmt.Errorf("%s: %w", w, ours.err)
	}
	for _, why := range []error{errLacking, errWrong, errTooSlow} {
		if errors.Is(peer.err, why) {
			row(w.String(), why.Error(), millis(ours.CPU), "", "", megabytes(ours.Bytes))
			return 0, nil
		}
	}
	if peer.err != nil {
		return 0, peer.err
	}
	ratio = float64(peer.CPU) / float64(ours.CPU)
	row(w.String(), millis(peer.CPU), millis(ours.CPU), times(ratio), megabytes(peer.Bytes), megabytes(ours.Bytes))
	return ratio, nil
}

func growthTable(ctx context.Context, b builds, filter string) error {
	workloads, err := matching(filter)
	if err != nil {
		return err
	}
	if err := b.compile(ctx, "measure", build.Isoform); err != nil {
		return err
	}
	heading("Workload", "1,000, ms", "10,000, ms", "Time", "Memory")
	for _, w := range workloads {
		if w.Size != 10000 {
			continue
		}
		large := trial{framework: build.Isoform, workload: w}
		small := large
		small.workload.Size = 1000
		b.alternate(ctx, "unset", &small, &large)
		if err := cmp.Or(small.err, large.err); err != nil {
			return fmt.Errorf("%s: %w", w, err)
		}
		row(w.Shape+"/n/"+w.Operation, millis(small.CPU), millis(large.CPU),
			times(float64(large.CPU)/float64(small.CPU)), times(float64(large.Bytes)/float64(small.Bytes)))
	}
	return nil
}

func heading(cells ...string) {
	row(cells...)
	fmt.Println("|" + strings.Repeat("-", 31) + "|" + strings.Repeat(strings.Repeat("-", 13)+":|", len(cells)-1))
}

func row(cells ...string) {
	fmt.Printf("| %-29s |", cells[0])
	for _, cell := range cells[1:] {
		fmt.Printf(" %12s |", cell)
	}
	fmt.Println()
}

// figure keeps about three digits, and uses no exponent.
func figure(x float64) string {
	switch {
	case x >= 100:
		return fmt.Sprintf("%.0f", x)
	case x >= 1:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.2f", x)
}

func millis(d time.Duration) string { return figure(d.Seconds() * 1000) }
func megabytes(n uint64) string     { return figure(float64(n) / 1e6) }
func times(ratio float64) string    { return figure(ratio) + "x" }
