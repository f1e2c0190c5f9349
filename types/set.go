package types

import (
	"context"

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
// unknown, and no operation changes an operand. Each takes linear time.
type SetOf[T any] struct{ typed[T, bind.AsSet] }

// NewSet returns a set of a copy of elements, or null for nil. Like Terraform, it
// drops exact duplicates only, so that two spellings that an API holds both stay.
func NewSet[T any](elements []T) SetOf[T] {
	s := SetOf[T]{knownOf[bind.AsSet](elements, nil)}
	if len(elements) < 2 {
		return s
	}
	c := s.contents()
	c.Items = tfvalue.Without(c.Items, tfvalue.Repeats(s.raws()))
	return SetOf[T]{wrap[bind.AsSet](c)}
}

func (SetOf[T]) unknown() SetOf[T] { return SetOf[T]{unknownOf[T, bind.AsSet]()} }

// Elements returns a copy of the elements, or nil if the set is null or unknown.
func (s SetOf[T]) Elements() []T { return s.items() }

// Len returns the number of elements, which is 0 if the set is null or unknown.
func (s SetOf[T]) Len() int { return len(s.contents().Items) }

// Equal reports whether other is a SetOf[T] with equal elements, spelling included.
func (s SetOf[T]) Equal(other attr.Value) bool {
	o, ok := other.(SetOf[T])
	return ok && s.equal(o.typed)
}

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
		c := from.contents()
		for i, raw := range from.raws() {
			if !keep(raw) {
				continue
			}
			if received, ok := c.Received[i]; ok {
				out.Receive(len(out.Items), received)
			}
			out.Items = append(out.Items, c.Items[i])
		}
	}
	if take(s, keepOwn); keepOther != nil {
		take(other, keepOther)
	}
	return SetOf[T]{wrap[bind.AsSet](out)}
}

// raws returns the elements in Terraform's form. One that has no such form is given
// as unknown: it then matches nothing and is kept, for State.Set to report.
func (s SetOf[T]) raws() []tftypes.Value {
	c, elem := s.contents(), s.node().Elem
	raws := make([]tftypes.Value, len(c.Items))
	for i := range raws {
		raw, ok := c.Received[i]
		if ok {
			raw, _ = tfvalue.Convert(raw, elem.Raw)
		} else if encoded, diags := bind.Unchecked(context.Background(), elem.Type, elem.Raw, c.Items[i]); !diags.HasError() {
			raw = encoded
		}
		if raws[i] = raw; raw.Type() == nil {
			raws[i] = tfvalue.Unknown(elem.Raw)
		}
	}
	return raws
}

func (s SetOf[T]) members() *equality.Members {
	relation := equality.Relation{Tolerance: equality.Mutual, Hooks: &equality.Hooks{Context: context.Background()}}
	members := equality.NewMembers(relation, s.node().Elem)
	for _, raw := range s.raws() {
		members.Add(raw)
	}
	return members
}
