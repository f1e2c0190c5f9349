package tfvalue

import (
	"hash/maphash"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

var seed = maphash.MakeSeed()

// Hash returns the same number for values that [Equal] finds equal, in any
// form. Null, unknown and empty values all hash to zero, which suits the looser
// equalities that are built on this one.
func Hash(v tftypes.Value) uint64 { return (*Reader)(nil).Hash(v) }

// Hash is like the function.
func (r *Reader) Hash(v tftypes.Value) (h uint64) {
	if !Present(v) {
		return 0
	}
	switch KindOf(v.Type()) {
	case String:
		return HashString(r.Text(v))
	case Number:
		return Mix(1, hashNumber(r.Float(v)))
	case Bool:
		if r.Truth(v) {
			return 1
		}
		return 2
	case List, Tuple:
		for _, e := range r.Items(v) {
			h = Mix(h, r.Hash(e))
		}
	case Set:
		for _, e := range r.Items(v) {
			h += Mix(0, r.Hash(e))
		}
	default:
		for key, e := range r.Fields(v) {
			h += Mix(HashString(key), r.Hash(e))
		}
	}
	return h
}

// HashString agrees with [StringsEqual].
func HashString(s string) uint64 {
	if s == "" {
		return 0
	}
	return maphash.String(seed, Normal(s))
}

// Mix folds x into the hash h. Order matters; add the results where it must not.
func Mix(h, x uint64) uint64 { return maphash.Comparable(seed, [2]uint64{h, x}) }
