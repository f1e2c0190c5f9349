//go:build !unix

package bench

import "time"

var started = time.Now()

// CPUTime falls back to wall time.
func CPUTime() time.Duration { return time.Since(started) }
