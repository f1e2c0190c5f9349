package secret_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/internal/fwserver/secret"
	"github.com/isoform-tf/isoform/internal/tree"
)

// Two letters make secrets that begin with one another, and texts that nearly hold them.
func TestMaskAgreesWithAReplacerThatPrefersTheLongest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(length int) string {
		letters := make([]byte, length)
		for i := range letters {
			letters[i] = "ab"[random.IntN(2)]
		}
		return string(letters)
	}
	for range 2000 {
		sets := make([]secret.Set, 3)
		for range random.IntN(30) {
			i := random.IntN(len(sets))
			sets[i] = append(sets[i], word(6+random.IntN(5)))
			slices.Sort(sets[i])
		}
		var pairs []string
		for _, s := range slices.SortedFunc(slices.Values(slices.Concat(sets...)), func(a, b string) int { return len(b) - len(a) }) {
			pairs = append(pairs, s, tree.Hidden)
		}
		text := word(random.IntN(60))
		if got, want := secret.Mask(text, sets), strings.NewReplacer(pairs...).Replace(text); got != want {
			t.Fatalf("Mask(%q, %q) = %q, want %q", text, sets, got, want)
		}
	}
}
