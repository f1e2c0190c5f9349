package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/isoform-tf/isoform/e2e/bench"
	"github.com/isoform-tf/isoform/e2e/internal/build"
)

// builds is a folder with a subfolder of programs for each framework.
type builds string

func (b builds) folder(f build.Framework) string { return filepath.Join(string(b), string(f)) }

func (b builds) compile(ctx context.Context, program string, frameworks ...build.Framework) error {
	for _, f := range frameworks {
		if err := f.Program(ctx, "./bench/"+program, b.folder(f)); err != nil {
			return err
		}
	}
	return nil
}

// These are the reasons to have no figure, as the table gives them.
var (
	errLacking = errors.New("lacks it")
	errWrong   = errors.New("other result")
	errTooSlow = errors.New("over 30 s")
)

// A trial is a workload on a framework, with its best sample or its first error.
type trial struct {
	framework build.Framework
	workload  bench.Workload
	bench.Sample
	err error
}

// alternate runs the trials by turns, since the speed of a shared machine drifts over seconds.
func (b builds) alternate(ctx context.Context, logging string, trials ...*trial) {
	for turn := range max(1, *turns) {
		for _, t := range trials {
			if t.err != nil {
				continue
			}
			var s bench.Sample
			if s, t.err = b.measure(ctx, t.framework, t.workload, logging); turn == 0 || s.CPU < t.CPU {
				t.Sample = s
			}
		}
	}
}

// measure gives w a process of its own, so that no workload inherits another's heap.
func (b builds) measure(ctx context.Context, f build.Framework, w bench.Workload, logging string) (s bench.Sample, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, 30*time.Second, errTooSlow)
	defer cancel()
	out, err := exec.CommandContext(ctx, filepath.Join(b.folder(f), "measure"), "-log", logging, "-run", "^"+w.String()+"$").Output()
	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return s, context.Cause(ctx)
	case errors.As(err, &exit):
		return s, fmt.Errorf("%w on %s: %s", errWrong, f, exit.Stderr)
	case err != nil:
		return s, err
	}
	_, err = fmt.Sscan(string(out), new(string), &s.CPU, &s.Bytes, &s.Retained)
	return s, err
}
