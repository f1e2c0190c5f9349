package protoschema_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/isoform-tf/isoform/internal/fwserver/protoschema"
	"github.com/isoform-tf/isoform/schema"
)

func TestAttributesAreInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{1, 2, 50} {
		attributes := map[string]schema.Attribute{}
		for len(attributes) < count {
			name := make([]byte, 1+random.IntN(12))
			for i := range name {
				name[i] = "ab_"[random.IntN(3)]
			}
			attributes[[]string{"", "prefix", "long_prefix_"}[random.IntN(3)]+string(name)] = schema.StringAttribute{Optional: true}
		}
		var got []string
		for _, a := range protoschema.Schema(t.Context(), schema.Schema{Attributes: attributes}).Block.Attributes {
			got = append(got, a.Name)
		}
		if want := slices.Sorted(maps.Keys(attributes)); !slices.Equal(got, want) {
			t.Errorf("got %q\nwant %q", got, want)
		}
	}
}
