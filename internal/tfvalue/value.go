// Package tfvalue reads, builds, compares and hashes [tftypes.Value] trees in linear
// time, with the equality that Terraform itself applies. It knows no schema.
//
// [Kind] says what shape a value has, and so which accessor reads it. [Parts] walks
// any of them, and a [Trail] turns the way that a walk took into a path. [Equal] and
// [Hash] agree with each other: strings compare in Unicode normal form, sets in any
// order, and numbers as Terraform would store them.
//
//	configured, _ := tfvalue.FromJSON([]byte(`{"percent": 10.4}`))
//	percent := tfvalue.Fields(configured)["percent"]
//	tfvalue.Equal(percent, tftypes.NewValue(tftypes.Number, 10.4)) // true, at 512 bits and 53
//
// The accessors are total: a null, unknown or differently typed value reads as
// the zero value. Slices and maps that they return are shared, so never write
// to them.
package tfvalue

import (
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Kind is the outermost shape of a Terraform type.
type Kind uint8

// The kinds. Those from List on hold other values.
const (
	Invalid Kind = iota
	Bool
	Number
	String
	Dynamic
	List
	Set
	Tuple
	Map
	Object
)

// The primitive types, converted to the interface once: each conversion allocates.
var (
	BoolType    tftypes.Type = tftypes.Bool
	NumberType  tftypes.Type = tftypes.Number
	StringType  tftypes.Type = tftypes.String
	DynamicType tftypes.Type = tftypes.DynamicPseudoType
)

func (k Kind) String() string {
	return [...]string{"untyped value", "bool", "number", "string", "dynamic", "list", "set", "tuple", "map", "object"}[k]
}

// IsSequence reports whether values of the kind are read with [Items].
func (k Kind) IsSequence() bool { return k == List || k == Set || k == Tuple }

// IsKeyed reports whether values of the kind are read with [Fields].
func (k Kind) IsKeyed() bool { return k == Map || k == Object }

// KindOf returns the kind of t, or Invalid for nil.
func KindOf(t tftypes.Type) Kind {
	switch t.(type) {
	case nil:
		return Invalid
	case tftypes.Object:
		return Object
	case tftypes.List:
		return List
	case tftypes.Set:
		return Set
	case tftypes.Map:
		return Map
	case tftypes.Tuple:
		return Tuple
	}
	switch {
	case tftypes.String.Equal(t):
		return String
	case tftypes.Number.Equal(t):
		return Number
	case tftypes.Bool.Equal(t):
		return Bool
	}
	return Dynamic
}

// ElementType returns the type of element i of a list, set, map or tuple type.
func ElementType(t tftypes.Type, i int) tftypes.Type {
	switch t := t.(type) {
	case tftypes.List:
		return t.ElementType
	case tftypes.Set:
		return t.ElementType
	case tftypes.Map:
		return t.ElementType
	case tftypes.Tuple:
		if i < len(t.ElementTypes) {
			return t.ElementTypes[i]
		}
	}
	return nil
}

// EntryType returns the type of an entry of a map or object type.
func EntryType(t tftypes.Type, key string) tftypes.Type {
	if o, ok := t.(tftypes.Object); ok {
		return o.AttributeTypes[key]
	}
	return ElementType(t, 0)
}

// CollectionType returns the list, set or map type of elem.
func CollectionType(kind Kind, elem tftypes.Type) tftypes.Type {
	switch kind {
	case Set:
		return tftypes.Set{ElementType: elem}
	case Map:
		return tftypes.Map{ElementType: elem}
	default:
		return tftypes.List{ElementType: elem}
	}
}

// AttributeTypes returns the attributes of an object type.
func AttributeTypes(t tftypes.Type) map[string]tftypes.Type {
	o, _ := t.(tftypes.Object)
	return o.AttributeTypes
}

// Null returns the null value of t.
func Null(t tftypes.Type) tftypes.Value { return tftypes.NewValue(t, nil) }

// Unknown returns the unknown value of t.
func Unknown(t tftypes.Type) tftypes.Value { return tftypes.NewValue(t, tftypes.UnknownValue) }

// The two bools are made once, since making a value allocates.
var yes, no = tftypes.NewValue(BoolType, true), tftypes.NewValue(BoolType, false)

// NewBool returns a known bool.
func NewBool(truth bool) tftypes.Value {
	if truth {
		return yes
	}
	return no
}

// Present reports whether v is known and not null.
func Present(v tftypes.Value) bool { return !v.IsNull() && v.IsKnown() }

// Text returns the content of a string.
func Text(v tftypes.Value) string { return as[string](v) }

// Truth returns the content of a bool.
func Truth(v tftypes.Value) bool { return as[bool](v) }

// Float returns a copy of the content of a number.
func Float(v tftypes.Value) *big.Float {
	f := new(big.Float)
	_ = v.As(f) // stays zero on a mismatch
	return f
}

// Items returns the elements of a list, set or tuple.
func Items(v tftypes.Value) []tftypes.Value { return as[[]tftypes.Value](v) }

// Fields returns the entries of a map or object.
func Fields(v tftypes.Value) map[string]tftypes.Value { return as[map[string]tftypes.Value](v) }

func as[T any](v tftypes.Value) T {
	if !Present(v) {
		return *new(T)
	}
	return into(v, new(T))
}

// IsEmpty reports whether v is a known string or collection with nothing in it.
func IsEmpty(v tftypes.Value) bool {
	if !Present(v) {
		return false
	}
	switch KindOf(v.Type()) {
	case String:
		return Text(v) == ""
	case List, Set:
		return len(Items(v)) == 0
	case Map:
		return len(Fields(v)) == 0
	default:
		return false
	}
}

// FullyKnown reports whether v holds no unknown at any depth. Unlike the method
// of tftypes, it does not panic on a value without a type.
func FullyKnown(v tftypes.Value) bool { return v.Type() == nil || v.IsFullyKnown() }
