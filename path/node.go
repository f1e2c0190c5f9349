package path

import (
	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/lazy"
)

type kind uint8

const (
	kindName kind = iota
	kindIndex
	kindKey
	kindValue
	kindAnyIndex
	kindAnyKey
	kindAnyValue
	kindParent
)

// node is the last step of an immutable chain; nil is the empty chain. Paths and
// expressions share chains, so extending one costs a single allocation and turning a
// path into an expression costs none.
type node struct {
	prev      *node
	text      string
	value     attr.Value
	index     int64
	kind      kind
	sensitive bool
}

func (n *node) len() int {
	count := 0
	for ; n != nil; n = n.prev {
		count++
	}
	return count
}

func (n *node) equal(o *node) bool {
	for ; n != o; n, o = n.prev, o.prev {
		if n == nil || o == nil || n.kind != o.kind || n.index != o.index || n.text != o.text || !sameValue(lazy.Force(n.value), lazy.Force(o.value)) {
			return false
		}
	}
	return true
}

// onto returns base followed by the steps of n.
func (n *node) onto(base *node) *node {
	if n == nil {
		return base
	}
	moved := *n
	moved.prev = n.prev.onto(base)
	return &moved
}

// resolve applies parent steps. It reports false if one climbs above the root.
func (n *node) resolve() (*node, bool) {
	if n == nil {
		return nil, true
	}
	prev, ok := n.prev.resolve()
	switch {
	case !ok, n.kind == kindParent && prev == nil:
		return nil, false
	case n.kind == kindParent:
		return prev.prev, true
	case prev == n.prev:
		return n, true
	}
	moved := *n
	moved.prev = prev
	return &moved, true
}

// pathStep is defined for the exact kinds, the only ones that a path holds.
func (n *node) pathStep() PathStep {
	switch n.kind {
	case kindIndex:
		return PathStepElementKeyInt(n.index)
	case kindKey:
		return PathStepElementKeyString(n.text)
	case kindValue:
		return PathStepElementKeyValue{Value: lazy.Force(n.value), sensitive: n.sensitive}
	default:
		return PathStepAttributeName(n.text)
	}
}

func (n *node) expressionStep() ExpressionStep {
	switch n.kind {
	case kindAnyIndex:
		return ExpressionStepElementKeyIntAny{}
	case kindAnyKey:
		return ExpressionStepElementKeyStringAny{}
	case kindAnyValue:
		return ExpressionStepElementKeyValueAny{}
	case kindParent:
		return ExpressionStepParent{}
	default:
		return n.pathStep().ExpressionStep()
	}
}

// unroll lists a chain from the root down.
func unroll[S any](n *node, step func(*node) S) []S {
	steps := make([]S, n.len())
	for i := len(steps) - 1; i >= 0; i, n = i-1, n.prev {
		steps[i] = step(n)
	}
	return steps
}

func sameValue(a, b attr.Value) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Equal(b)
}
