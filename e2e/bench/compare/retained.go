package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/e2e/internal/build"
)

// retainedTable shows what stays in memory after a first run, for each unit of a workload's size.
func retainedTable(ctx context.Context, b builds, filter string) error {
	workloads, err := matching(cmp.Or(filter, "^tree/"))
	if err != nil {
		return err
	}
	if err := b.compile(ctx, "measure", build.Peer, build.Isoform); err != nil {
		return err
	}
	heading("Workload", "Peer, MB", "isoform, MB", "Peer, B each", "isoform, B each")
	for _, w := range workloads {
		ours, peer := trial{framework: build.Isoform, workload: w}, trial{framework: build.Peer, workload: w}
		if w.Native {
			return fmt.Errorf("%s does not run on the peer: leave it out of -run", w)
		}
		b.alternate(ctx, "unset", &ours, &peer)
		if err := cmp.Or(ours.err, peer.err); err != nil {
			return fmt.Errorf("%s: %w", w, err)
		}
		each := func(t trial) string { return figure(float64(t.Retained) / float64(w.Size)) }
		row(w.String(), megabytes(peer.Retained), megabytes(ours.Retained), each(peer), each(ours))
	}
	return nil
}
