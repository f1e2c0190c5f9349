package path

import (
	"slices"

	"github.com/isoform-tf/isoform/attr"
)

// Expression is a pattern of paths. One made by [MatchRoot] starts at the top of the
// schema. One made by [MatchRelative], like the zero value, starts wherever the
// expression that it is merged into ends.
type Expression struct {
	_    [0]func() // == would compare addresses; use Equal
	last *node
	root bool
}

// MatchRoot returns the expression of a top-level attribute or block.
func MatchRoot(rootAttributeName string) Expression { return Root(rootAttributeName).Expression() }

// MatchRelative returns an empty relative expression. In a validator it stands for the
// attribute being validated, so MatchRelative().AtParent().AtName("x") is a sibling.
func MatchRelative() Expression { return Expression{} }

func (e Expression) at(step node) Expression {
	step.prev = e.last
	e.last = &step
	return e
}

// AtName matches the named attribute or block of an object.
func (e Expression) AtName(name string) Expression { return e.at(node{kind: kindName, text: name}) }

// AtListIndex matches one list element, counting from zero.
func (e Expression) AtListIndex(index int) Expression {
	return e.at(node{kind: kindIndex, index: int64(index)})
}

// AtMapKey matches one map element.
func (e Expression) AtMapKey(key string) Expression { return e.at(node{kind: kindKey, text: key}) }

// AtSetValue matches the set element that equals value.
func (e Expression) AtSetValue(value attr.Value) Expression {
	return e.at(node{kind: kindValue, value: value})
}

// AtAnyListIndex matches every element of a list.
func (e Expression) AtAnyListIndex() Expression { return e.at(node{kind: kindAnyIndex}) }

// AtAnyMapKey matches every element of a map.
func (e Expression) AtAnyMapKey() Expression { return e.at(node{kind: kindAnyKey}) }

// AtAnySetValue matches every element of a set.
func (e Expression) AtAnySetValue() Expression { return e.at(node{kind: kindAnyValue}) }

// AtParent cancels the step before it.
func (e Expression) AtParent() Expression { return e.at(node{kind: kindParent}) }

// Copy returns e. Expressions are immutable, so there is never a need to call it.
func (e Expression) Copy() Expression { return e }

// Equal reports whether both have the same steps as written, and are both relative or both not.
func (e Expression) Equal(o Expression) bool { return e.root == o.root && e.last.equal(o.last) }

// Matches reports whether path fits the whole expression. Nothing matches the empty path.
func (e Expression) Matches(path Path) bool { return e.Steps().Matches(path.Steps()) }

// MatchesParent reports whether path is an ancestor of something that e could match.
func (e Expression) MatchesParent(path Path) bool { return e.Steps().MatchesParent(path.Steps()) }

// Merge returns other if it starts at the root, and otherwise e followed by other.
func (e Expression) Merge(other Expression) Expression {
	if other.root {
		return other
	}
	e.last = other.last.onto(e.last)
	return e
}

// MergeExpressions merges each of others into e and drops duplicates.
// Without arguments it returns just e.
func (e Expression) MergeExpressions(others ...Expression) Expressions {
	if len(others) == 0 {
		return Expressions{e}
	}
	merged := make(Expressions, 0, len(others))
	// Each member of a group merges all the others, so a new last name spares the search.
	names := make(map[string]bool, len(others))
	for _, other := range others {
		if other = e.Merge(other); other.last == nil || names[other.last.text] {
			merged.Append(other)
		} else {
			names[other.last.text], merged = true, append(merged, other)
		}
	}
	return merged
}

// Resolve applies the parent steps. The result is empty if they climb above the first step.
func (e Expression) Resolve() Expression {
	e.last, _ = e.last.resolve()
	return e
}

// Steps returns the steps as written in a new slice, outermost first.
func (e Expression) Steps() ExpressionSteps { return unroll(e.last, (*node).expressionStep) }

// String renders the expression for people, as in a[*].<.b.
func (e Expression) String() string { return e.Steps().String() }

// Expressions is a collection of expressions.
type Expressions []Expression

// Append adds the expressions that e lacks, and returns the result.
func (e *Expressions) Append(expressions ...Expression) Expressions { return appendNew(e, expressions) }

// Contains reports whether e holds an expression equal to checkExpression.
func (e Expressions) Contains(checkExpression Expression) bool {
	return slices.ContainsFunc(e, checkExpression.Equal)
}

// Matches reports whether checkPath fits at least one of the expressions.
func (e Expressions) Matches(checkPath Path) bool {
	return slices.ContainsFunc(e, func(x Expression) bool { return x.Matches(checkPath) })
}

// String renders the non-empty expressions, as in [a,b[*]].
func (e Expressions) String() string { return bracket(e) }
