package id_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/isoform-tf/isoform/helper/id"
)

func TestNamesAreUniqueAndOrdered(t *testing.T) {
	batches := make([][]string, 4)
	var wg sync.WaitGroup
	for i := range batches {
		wg.Go(func() {
			for range 2000 {
				batches[i] = append(batches[i], id.Unique("web-"))
			}
		})
	}
	wg.Wait()

	for _, batch := range batches {
		if !slices.IsSorted(batch) {
			t.Error("a later name sorts before an earlier one")
		}
	}
	all := slices.Sorted(slices.Values(slices.Concat(batches...)))
	if distinct := len(slices.Compact(all)); distinct != 8000 {
		t.Errorf("%d of 8000 names are distinct", distinct)
	}
}

func TestOrderSurvivesTheClockGoingBack(t *testing.T) {
	before := id.Unique("")
	synctest.Test(t, func(t *testing.T) { // Its clock starts in the year 2000.
		if after := id.Unique(""); after <= before {
			t.Errorf("%s does not sort after %s", after, before)
		}
	})
}

func TestPrefixUndoesUnique(t *testing.T) {
	for _, prefix := range []string{"", "web-", "2024", "é\n", "100%d", id.Unique("nested")} {
		name := id.Unique(prefix)
		if got, ok := id.Prefix(name); !ok || got != prefix || len(name) != len(prefix)+id.SuffixLength {
			t.Errorf("Prefix(%q) = %q, %t; want %q", name, got, ok, prefix)
		}
	}
	for _, name := range []string{"", "web", "web-2024022912000000000000000G", "web-20240229120000000000000001\n", "2024022912000000000000001"} {
		if got, ok := id.Prefix(name); ok {
			t.Errorf("Prefix(%q) = %q, want none", name, got)
		}
	}
}

func ExampleUnique() {
	name := id.Unique("web-")
	fmt.Println(len(name))
	fmt.Println(id.Prefix(name))
	// Output:
	// 30
	// web- true
}
