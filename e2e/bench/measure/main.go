// Command measure runs workloads on the framework that it was built with. It prints each
// one's name, CPU nanoseconds, allocated bytes and retained bytes, and stops at the first wrong result.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"time"

	"github.com/isoform-tf/isoform/e2e/bench"
)

var (
	filter  = flag.String("run", "", "run the workloads that match this `regexp`")
	budget  = flag.Duration("time", 500*time.Millisecond, "time to spend on each workload")
	logging = flag.String("log", "unset", "the TF_LOG variables: unset or off")
	profile = flag.String("cpuprofile", "", "write a CPU profile to `file`")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	runtime.GOMAXPROCS(1) // idle GC workers would inflate CPU time
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	selected, err := regexp.Compile(*filter)
	if err != nil {
		return err
	}
	ctx, err := bench.ServerContext(*logging)
	if err != nil {
		return err
	}
	if *profile != "" {
		f, err := os.Create(*profile)
		if err != nil {
			return err
		}
		defer f.Close()
		if err := pprof.StartCPUProfile(f); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	for _, w := range bench.Workloads() {
		if !selected.MatchString(w.String()) {
			continue
		}
		s, err := w.Measure(ctx, *budget)
		if err != nil {
			return fmt.Errorf("%s: %w", w, err)
		}
		fmt.Println(w, s.CPU.Nanoseconds(), s.Bytes, s.Retained)
	}
	return nil
}
