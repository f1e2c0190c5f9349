package types

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// ListOf is a list of T, null or unknown. Its zero value is null, and it is immutable.
//
// T is a value type such as [String], a plain Go type, a struct with tfsdk tags, or
// another typed collection. A model's field may be a ListOf wherever the schema has
// a list, as an attribute or a block, and the schema needs no CustomType.
//
// A plain Go type shows a null or unknown within the list as its zero value. The
// list still holds them: Set writes them back, and IsFullyKnown tells. A list that
// is built anew from Elements has only the zeros, so change it with [ListOf.Edit].
//
// To give a list an equality of its own, embed it in a struct: see [ListTypeOf].
type ListOf[T any] struct{ typed[T, bind.AsList] }

// NewList returns a list of a copy of elements, or null for nil.
func NewList[T any](elements []T) ListOf[T] { return ListOf[T]{knownOf[bind.AsList](elements, nil)} }

func (ListOf[T]) unknown() ListOf[T] { return ListOf[T]{unknownOf[T, bind.AsList]()} }

// Elements returns a copy of the elements, or nil if the list is null or unknown.
func (v ListOf[T]) Elements() []T { return v.items() }

// Len returns the number of elements, which is 0 if the list is null or unknown.
func (v ListOf[T]) Len() int { return len(v.contents().Items) }

// At returns a copy of element i. Like a slice, it panics unless 0 <= i < Len.
func (v ListOf[T]) At(i int) T {
	if i < 0 || i >= v.Len() {
		panic(fmt.Sprintf("At(%d) of a list that is %s and has %d elements: test Len first", i, v.contents().State, v.Len()))
	}
	return v.item(i)
}

// All yields the position and a copy of each element. A null or unknown list has none.
func (v ListOf[T]) All() iter.Seq2[int, T] { return v.all }

// Equal reports whether other is or embeds a ListOf[T] with equal elements.
func (v ListOf[T]) Equal(other attr.Value) bool { return v.equal(other) }

// MapOf is a map from strings to T, null or unknown. What [ListOf] says holds for it too.
type MapOf[T any] struct{ typed[T, bind.AsMap] }

// NewMap returns a map of a copy of elements, or null for nil.
func NewMap[T any](elements map[string]T) MapOf[T] {
	if elements == nil {
		return MapOf[T]{}
	}
	keys := slices.Sorted(maps.Keys(elements))
	items := make([]T, len(keys))
	for i, key := range keys {
		items[i] = elements[key]
	}
	return MapOf[T]{knownOf[bind.AsMap](items, keys)}
}

func (MapOf[T]) unknown() MapOf[T] { return MapOf[T]{unknownOf[T, bind.AsMap]()} }

// Elements returns a copy of the elements, or nil if the map is null or unknown.
func (v MapOf[T]) Elements() map[string]T {
	items := v.items()
	if items == nil {
		return nil
	}
	elements := make(map[string]T, len(items))
	for i, key := range v.contents().Keys {
		elements[key] = items[i]
	}
	return elements
}

// Len returns the number of elements, which is 0 if the map is null or unknown.
func (v MapOf[T]) Len() int { return len(v.contents().Items) }

// Get returns a copy of the element under key, and whether the map is known to have one.
// It also finds a key that Terraform has put in Unicode's normal form C.
func (v MapOf[T]) Get(key string) (element T, ok bool) {
	keys := v.contents().Keys
	i, ok := slices.BinarySearch(keys, key)
	if !ok {
		i, ok = slices.BinarySearch(keys, tfvalue.Normal(key))
	}
	if ok {
		element = v.item(i)
	}
	return element, ok
}

// All yields each key, in sorted order, and a copy of its element. A null or unknown map has none.
func (v MapOf[T]) All() iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		v.all(func(i int, element T) bool { return yield(v.contents().Keys[i], element) })
	}
}

// Equal reports whether other is or embeds a MapOf[T] with equal elements.
func (v MapOf[T]) Equal(other attr.Value) bool { return v.equal(other) }

// ObjectOf is the struct T, null or unknown. What [ListOf] says holds for it too.
type ObjectOf[T any] struct{ typed[T, bind.AsObject] }

// NewObject returns an object of a copy of *value, or null for nil.
func NewObject[T any](value *T) ObjectOf[T] {
	if value == nil {
		return ObjectOf[T]{}
	}
	return ObjectOf[T]{knownOf[bind.AsObject]([]T{*value}, nil)}
}

func (ObjectOf[T]) unknown() ObjectOf[T] { return ObjectOf[T]{unknownOf[T, bind.AsObject]()} }

// Value returns a copy of the struct, or the zero T if the object is null or unknown.
func (v ObjectOf[T]) Value() (value T) {
	if items := v.items(); items != nil {
		value = items[0]
	}
	return value
}

// ValuePointer returns nil if the object is null, and otherwise points to Value.
func (v ObjectOf[T]) ValuePointer() *T {
	if v.IsNull() {
		return nil
	}
	value := v.Value()
	return &value
}

// Equal reports whether other is or embeds an ObjectOf[T] with equal attributes.
func (v ObjectOf[T]) Equal(other attr.Value) bool { return v.equal(other) }
