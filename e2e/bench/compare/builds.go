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

var (
	errWrong   = errors.New("wrong result")
	errTooSlow = errors.New("gave up after 2 minutes")
)

// measure gives w a process of its own, so that no workload inherits another's heap.
func (b builds) measure(ctx context.Context, f build.Framework, w bench.Workload, logging string) (s bench.Sample, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, 2*time.Minute, errTooSlow)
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
	_, err = fmt.Sscan(string(out), new(string), &s.CPU, &s.Bytes)
	return s, err
}
