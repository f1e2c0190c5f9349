// Package types holds the values that go in a provider's models.
//
// [String], [Int64], [List] and the rest are short names for the values of package
// basetypes. Each is null, unknown or known, and its zero value is null.
//
// [ListOf], [SetOf], [MapOf] and [ObjectOf] are collections whose elements have a
// Go type, and [Semantic] is a string with an equality of its own. [As] converts an
// untyped value to one of these.
package types

import "github.com/isoform-tf/isoform/attr"

// generic is satisfied by V if it is a [Semantic] or a typed collection.
type generic[V any] interface {
	attr.Value
	unknown() V
}

// Null returns a null [Semantic] or typed collection, which is also its zero value.
func Null[V generic[V]]() V {
	var v V
	return v
}

// Unknown returns an unknown [Semantic] or typed collection.
func Unknown[V generic[V]]() V { return Null[V]().unknown() }
