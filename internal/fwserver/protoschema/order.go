package protoschema

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// byName returns the attributes in order. Comparing strings would be the largest
// cost of starting a provider, so it sorts integers: the start of a name in the high
// bits, and its position in the low ones. Only names that start alike are compared.
func byName(attributes []tfprotov6.SchemaAttribute) []*tfprotov6.SchemaAttribute {
	low := uint64(1)<<bits.Len(uint(len(attributes))) - 1
	keys := make([]uint64, 0, 128) // a constant size stays on the stack
	for i := range attributes {
		var start [8]byte
		copy(start[:], attributes[i].Name)
		keys = append(keys, binary.BigEndian.Uint64(start[:])&^low|uint64(i))
	}
	slices.Sort(keys)

	out, first := make([]*tfprotov6.SchemaAttribute, len(keys)), 0
	for i, key := range keys {
		out[i] = &attributes[key&low]
		if i+1 < len(keys) && keys[i+1]&^low == key&^low {
			continue
		}
		if first < i {
			slices.SortFunc(out[first:i+1], func(a, b *tfprotov6.SchemaAttribute) int { return strings.Compare(a.Name, b.Name) })
		}
		first = i + 1
	}
	return out
}
