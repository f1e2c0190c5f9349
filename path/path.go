// Package path names places in configuration, plan and state.
//
// A [Path] is one exact place, such as rules[0].port. An [Expression] is a pattern
// that may hold wildcards and parent steps, such as rules[*].port. Both are immutable:
// every At method returns a new value, so they can be shared freely.
package path

import (
	"slices"

	"github.com/isoform-tf/isoform/attr"
)

// Path is the location of one value. The zero value is the empty path, which stands
// for the whole object.
type Path struct {
	_    [0]func() // == would compare addresses; use Equal
	last *node
}

// Empty returns the path that has no steps.
func Empty() Path { return Path{} }

// Root returns the path of a top-level attribute or block.
func Root(rootAttributeName string) Path { return Path{}.AtName(rootAttributeName) }

// AtName descends into an attribute or block of an object.
func (p Path) AtName(name string) Path {
	return Path{last: &node{prev: p.last, kind: kindName, text: name}}
}

// AtListIndex descends into a list element, counting from zero.
func (p Path) AtListIndex(index int) Path {
	return Path{last: &node{prev: p.last, kind: kindIndex, index: int64(index)}}
}

// AtTupleIndex descends into a tuple element. It is the same step as [Path.AtListIndex].
func (p Path) AtTupleIndex(index int) Path { return p.AtListIndex(index) }

// AtMapKey descends into a map element.
func (p Path) AtMapKey(key string) Path {
	return Path{last: &node{prev: p.last, kind: kindKey, text: key}}
}

// AtSetValue descends into a set element, which is identified by its whole value.
func (p Path) AtSetValue(value attr.Value) Path {
	return Path{last: &node{prev: p.last, kind: kindValue, value: value}}
}

// AtSensitiveSetValue is [Path.AtSetValue] for an element that holds a secret. The step
// prints as [Value(<sensitive>)], also in steps and expressions made from the path.
// It compares and matches like the plain step.
func (p Path) AtSensitiveSetValue(value attr.Value) Path {
	return Path{last: &node{prev: p.last, kind: kindValue, value: value, sensitive: true}}
}

// ParentPath drops the last step. The empty path is its own parent.
func (p Path) ParentPath() Path {
	if p.last == nil {
		return p
	}
	return Path{last: p.last.prev}
}

// Copy returns p. Paths are immutable, so there is never a need to call it.
func (p Path) Copy() Path { return p }

// Equal reports whether both paths have the same steps.
func (p Path) Equal(o Path) bool { return p.last.equal(o.last) }

// Expression returns the expression that starts at the root and matches only p.
func (p Path) Expression() Expression { return Expression{last: p.last, root: true} }

// Steps returns the steps in a new slice, outermost first.
func (p Path) Steps() PathSteps { return unroll(p.last, (*node).pathStep) }

// String renders the path for people, as in a[0].b["k"].
func (p Path) String() string { return p.Steps().String() }

// Paths is a collection of paths.
type Paths []Path

// Append adds the paths that p lacks, and returns the result.
func (p *Paths) Append(paths ...Path) Paths { return appendNew(p, paths) }

// Contains reports whether p holds a path equal to checkPath.
func (p Paths) Contains(checkPath Path) bool { return slices.ContainsFunc(p, checkPath.Equal) }

// String renders the non-empty paths, as in [a,b].
func (p Paths) String() string { return bracket(p) }
