package types

import (
	"iter"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// SetOf is a set of T, null or unknown. What [ListOf] says holds for it too.
//
// Its operations compare elements by meaning: 10.4 is 10.4 at any precision, and a
// [Semantic] element matches its other spellings. An element with an unknown in it
// matches none. A null operand counts as empty, an unknown one makes the result
// unknown, and no operation changes an operand.
//
// Each operation takes time in proportion to the sizes of its operands, as long as
// elements can be found by hash. That needs a Canonical method on the rule of a Semantic
// element, which every stock rule has. Under a rule without one, or a custom type's
// SemanticEquals, each element may be compared with every other, which is quadratic.
type SetOf[T any] struct{ typed[T, bind.AsSet] }

// NewSet returns a set of a copy of elements, or null for nil. Like Terraform, it
// drops exact duplicates only, so that two spellings that an API holds both stay.
func NewSet[T any](elements []T) SetOf[T] {
	return SetOf[T]{knownOf[bind.AsSet](elements, nil)}.distinct()
}

// distinct returns s without the elements that are exactly an earlier one.
func (s SetOf[T]) distinct() SetOf[T] {
	if s.Len() < 2 {
		return s
	}
	repeats := tfvalue.Repeats(s.raws())
	if repeats == nil {
		return s
	}
	c, out := s.contents(), bind.Contents[[]T]{State: attr.ValueStateKnown}
	for i := range c.Items {
		if _, repeat := slices.BinarySearch(repeats, i); !repeat {
			carry(&out, c, i)
		}
	}
	return SetOf[T]{wrap[bind.AsSet](out)}
}

// carry appends an element of one set to another, with all that was received for it.
func carry[T any](to *bind.Contents[[]T], from bind.Contents[[]T], i int) {
	if received, ok := from.Received[i]; ok {
		to.Receive(len(to.Items), received)
	}
	to.Items = append(to.Items, from.Items[i])
}

func (SetOf[T]) unknown() SetOf[T] { return SetOf[T]{unknownOf[T, bind.AsSet]()} }

// Elements returns a copy of the elements, or nil if the set is null or unknown.
func (s SetOf[T]) Elements() []T { return s.items() }

// Len returns the number of elements, which is 0 if the set is null or unknown.
func (s SetOf[T]) Len() int { return len(s.contents().Items) }

// All yields a copy of each element. A null or unknown set has none.
func (s SetOf[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		s.all(func(_ int, element T) bool { return yield(element) })
	}
}

// Equal reports whether other is or embeds a SetOf[T] with equal elements, spelling included.
func (s SetOf[T]) Equal(other attr.Value) bool { return s.equal(other) }

// Contains reports whether the set is known to hold element.
func (s SetOf[T]) Contains(element T) bool {
	return s.members().Has(NewSet([]T{element}).raws()[0])
}

// Add returns the set with those of the elements that it does not hold yet.
func (s SetOf[T]) Add(elements ...T) SetOf[T] { return s.Union(NewSet(elements)) }

// Union returns the elements of s, followed by those that only other has.
func (s SetOf[T]) Union(other SetOf[T]) SetOf[T] {
	members := s.members()
	return s.combine(other, func(tftypes.Value) bool { return true }, func(raw tftypes.Value) bool {
		fresh := !members.Has(raw)
		members.Add(raw)
		return fresh
	})
}

// Intersection returns the elements of s that other has too.
func (s SetOf[T]) Intersection(other SetOf[T]) SetOf[T] {
	return s.combine(other, other.members().Has, nil)
}

// Difference returns the elements of s that other lacks.
func (s SetOf[T]) Difference(other SetOf[T]) SetOf[T] {
	members := other.members()
	return s.combine(other, func(raw tftypes.Value) bool { return !members.Has(raw) }, nil)
}

// combine returns the elements of each operand that its test, if it has one, keeps.
func (s SetOf[T]) combine(other SetOf[T], keepOwn, keepOther func(tftypes.Value) bool) SetOf[T] {
	if s.IsUnknown() || other.IsUnknown() {
		return s.unknown()
	}
	out := bind.Contents[[]T]{State: attr.ValueStateKnown, Items: []T{}}
	take := func(from SetOf[T], keep func(tftypes.Value) bool) {
		for i, raw := range from.raws() {
			if keep(raw) {
				carry(&out, from.contents(), i)
			}
		}
	}
	if take(s, keepOwn); keepOther != nil {
		take(other, keepOther)
	}
	return SetOf[T]{wrap[bind.AsSet](out)}
}

func (s SetOf[T]) members() *equality.Members {
	members := equality.NewMembers(byMeaning(), s.node().Elem)
	for _, raw := range s.raws() {
		members.Add(raw)
	}
	return members
}
