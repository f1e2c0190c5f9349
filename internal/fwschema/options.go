package fwschema

import "github.com/isoform-tf/isoform/semantic"

// Semantic returns the equality rule of an attribute, or nil.
func Semantic(a Attribute) semantic.Rule {
	if a, ok := a.(interface{ GetSemantic() semantic.Rule }); ok {
		return a.GetSemantic()
	}
	return nil
}

// NullIsEmpty reports whether an attribute treats null and empty alike.
func NullIsEmpty(a Attribute) bool {
	n, ok := a.(interface{ IsNullEmpty() bool })
	return ok && n.IsNullEmpty()
}

// Unordered reports whether an attribute or block is a list whose order means nothing.
func Unordered(attributeOrBlock Documented) bool {
	u, ok := attributeOrBlock.(interface{ IsUnordered() bool })
	return ok && u.IsUnordered()
}
