package bench

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"
)

// An operation does the timed work and returns an untimed check of its result.
type operation func() check

type check func() error

// Sample is the cost of one operation.
type Sample struct {
	CPU   time.Duration
	Bytes uint64 // allocated
	// Retained is how many more bytes are in use after the first run than before it.
	Retained uint64
}

// Measure returns the round with the least CPU time, since noise only adds. An
// operation that takes longer than budget runs only once. A wrong result is an error.
func (w Workload) Measure(ctx context.Context, budget time.Duration) (s Sample, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v", r)
		}
	}()
	const rounds = 5
	op := w.prepare(newFixture(ctx, w.shape, w.Size))
	before := heapInUse()
	s, err = round(op, 1)
	s.Retained = max(before, heapInUse()) - before
	runtime.KeepAlive(op)
	if err != nil || s.CPU >= budget {
		return s, err
	}
	retained := s.Retained
	// Calibrate on a warm operation: the first one may have filled caches.
	if s, err = round(op, 1); err != nil {
		return s, err
	}
	n := max(1, int(budget/rounds/max(time.Microsecond, s.CPU)))
	samples := make([]Sample, rounds)
	for i := range samples {
		if samples[i], err = round(op, n); err != nil {
			return s, err
		}
	}
	s = slices.MinFunc(samples, func(a, b Sample) int { return cmp.Compare(a.CPU, b.CPU) })
	s.Retained = retained
	return s, nil
}

func heapInUse() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// round runs op n times and checks the last result.
func round(op operation, n int) (Sample, error) {
	var before, after runtime.MemStats
	var verify check
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := CPUTime()
	for range n {
		verify = op()
	}
	cpu := CPUTime() - start
	runtime.ReadMemStats(&after)
	return Sample{CPU: cpu / time.Duration(n), Bytes: (after.TotalAlloc - before.TotalAlloc) / uint64(n)}, verify()
}

// must unwraps a result whose failure ends the workload.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
