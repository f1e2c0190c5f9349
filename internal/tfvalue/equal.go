package tfvalue

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/text/unicode/norm"
)

// Normal returns s as Terraform holds it, in Unicode normal form C.
func Normal(s string) string { return norm.NFC.String(s) }

// StringsEqual reports whether Terraform finds a and b equal.
func StringsEqual(a, b string) bool { return a == b || Normal(a) == Normal(b) }

// NormalKeys returns m with its keys as Terraform holds them, copying it only if
// one differs. Keys that would collide stay as they are.
func NormalKeys[V any](m map[string]V) map[string]V {
	var out map[string]V
	for key, v := range m {
		normal := Normal(key)
		if normal == key {
			continue
		}
		if out == nil {
			out = maps.Clone(m)
		}
		if _, taken := out[normal]; !taken {
			delete(out, key)
			out[normal] = v
		}
	}
	if out == nil {
		return m
	}
	return out
}

// MapsEqual is [maps.EqualFunc] with keys compared as Terraform compares them.
func MapsEqual[V any](a, b map[string]V, equal func(a, b V) bool) bool {
	if len(a) != len(b) { // NormalKeys merges none
		return false
	}
	for key, x := range a {
		if y, ok := b[key]; !ok {
			return maps.EqualFunc(NormalKeys(a), NormalKeys(b), equal)
		} else if !equal(x, y) {
			return false
		}
	}
	return true
}

// Equal reports whether a and b hold the same data in the same shapes. Unknown
// equals unknown, and null equals null whatever its type.
func Equal(a, b tftypes.Value) bool { return Leniency{}.Equal(a, b) }

// Leniency loosens [Equal] for the content of dynamic values.
type Leniency struct {
	// AnyForm lets a tuple stand for a list, and an object for a map.
	AnyForm bool
	// Returned says that the second value has been through an API. It may hold what
	// [RoundsTo] allows, and a set as a list in any order, since JSON has no sets.
	Returned bool
	// Unknowns lets an unknown in the first value match anything.
	Unknowns bool
}

// Equal is the function, within the leniency.
func (l Leniency) Equal(a, b tftypes.Value) bool {
	if !Present(a) || !Present(b) {
		return l.Unknowns && !a.IsKnown() || a.IsNull() == b.IsNull() && a.IsKnown() == b.IsKnown()
	}
	kind, other := KindOf(a.Type()), KindOf(b.Type())
	sameForm := kind == other || l.AnyForm && kind.form() == other.form()
	listedSet := l.Returned && kind == Set && other.IsSequence()
	if !sameForm && !listedSet {
		return false
	}
	switch kind {
	case String:
		return StringsEqual(Text(a), Text(b))
	case Number:
		x, y := Float(a), Float(b)
		return NumbersEqual(x, y) || l.Returned && RoundsTo(x, y)
	case Bool:
		return Truth(a) == Truth(b)
	case List, Tuple:
		return slices.EqualFunc(Items(a), Items(b), l.Equal)
	case Set:
		return SameElements(Items(a), Items(b), Hash, l.Equal)
	case Map, Object:
		return MapsEqual(Fields(a), Fields(b), l.Equal)
	default:
		return false
	}
}

// form merges the kinds that differ only in how a dynamic value was written.
func (k Kind) form() Kind {
	switch k {
	case Tuple:
		return List
	case Object:
		return Map
	default:
		return k
	}
}

// SameElements reports whether a and b pair off one to one under equal. The hash
// only says where to look first, so it need not agree with equal.
func SameElements[T any](a, b []T, hash func(T) uint64, equal func(a, b T) bool) bool {
	if len(a) != len(b) {
		return false
	}
	if len(a) <= 1 {
		return slices.EqualFunc(a, b, equal)
	}
	free := make(map[uint64][]T, len(b))
	for _, y := range b {
		h := hash(y)
		free[h] = append(free[h], y)
	}
	take := func(x T, h uint64) bool {
		bucket := free[h]
		i := slices.IndexFunc(bucket, func(y T) bool { return equal(x, y) })
		if i >= 0 {
			bucket[i] = bucket[0]
			free[h] = bucket[1:]
		}
		return i >= 0
	}
next:
	for _, x := range a {
		likely := hash(x)
		if take(x, likely) {
			continue
		}
		for h := range free {
			if h != likely && take(x, h) {
				continue next
			}
		}
		return false
	}
	return true
}

// Repeats returns the positions of the elements that equal an earlier one.
// Elements with an unknown in them may yet differ, so they never count.
func Repeats(elements []tftypes.Value) (positions []int) {
	if len(elements) < 2 {
		return nil
	}
	// A hash that is taken by a different element moves on to the next.
	seen, r := make(map[uint64]int, len(elements)), new(Reader)
	for i, e := range elements {
		if !FullyKnown(e) {
			continue
		}
		for h := r.Hash(e); ; h++ {
			first, taken := seen[h]
			if !taken {
				seen[h] = i
				break
			}
			if Equal(elements[first], e) {
				positions = append(positions, i)
				break
			}
		}
	}
	return positions
}

// Without returns a copy of s that lacks the given positions, which are sorted.
func Without[T any](s []T, positions []int) []T {
	out := make([]T, 0, len(s)-len(positions))
	from := 0
	for _, i := range positions {
		out = append(out, s[from:i]...)
		from = i + 1
	}
	return append(out, s[from:]...)
}
