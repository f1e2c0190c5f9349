package path

import "github.com/isoform-tf/isoform/attr"

// ExpressionStep is one level of an [Expression]. Only this package implements it.
type ExpressionStep interface {
	// Equal reports whether both are the same pattern.
	Equal(ExpressionStep) bool

	// Matches reports whether the step of a path fits the pattern.
	Matches(PathStep) bool

	// String renders the step for people.
	String() string

	expressionStep()
}

// ExpressionStepAttributeNameExact matches one attribute or block of an object.
type ExpressionStepAttributeNameExact string

// Equal reports whether o is the same pattern.
func (s ExpressionStepAttributeNameExact) Equal(o ExpressionStep) bool { return o == s }

// Matches reports whether pathStep selects that very child.
func (s ExpressionStepAttributeNameExact) Matches(pathStep PathStep) bool {
	return PathStepAttributeName(s).Equal(pathStep)
}

// String returns the name.
func (s ExpressionStepAttributeNameExact) String() string { return PathStepAttributeName(s).String() }

// ExpressionStepElementKeyIntExact matches one element of a list or tuple.
type ExpressionStepElementKeyIntExact int64

// Equal reports whether o is the same pattern.
func (s ExpressionStepElementKeyIntExact) Equal(o ExpressionStep) bool { return o == s }

// Matches reports whether pathStep selects that very child.
func (s ExpressionStepElementKeyIntExact) Matches(pathStep PathStep) bool {
	return PathStepElementKeyInt(s).Equal(pathStep)
}

// String returns the index, as in [0].
func (s ExpressionStepElementKeyIntExact) String() string { return PathStepElementKeyInt(s).String() }

// ExpressionStepElementKeyStringExact matches one element of a map.
type ExpressionStepElementKeyStringExact string

// Equal reports whether o is the same pattern.
func (s ExpressionStepElementKeyStringExact) Equal(o ExpressionStep) bool { return o == s }

// Matches reports whether pathStep selects that very child.
func (s ExpressionStepElementKeyStringExact) Matches(pathStep PathStep) bool {
	return PathStepElementKeyString(s).Equal(pathStep)
}

// String returns the key, as in ["k"].
func (s ExpressionStepElementKeyStringExact) String() string {
	return PathStepElementKeyString(s).String()
}

// ExpressionStepElementKeyValueExact matches one element of a set.
type ExpressionStepElementKeyValueExact struct {
	// Value is the whole element.
	attr.Value

	sensitive bool
}

// Equal reports whether o is the same pattern.
func (s ExpressionStepElementKeyValueExact) Equal(o ExpressionStep) bool {
	other, ok := o.(ExpressionStepElementKeyValueExact)
	return ok && sameValue(s.Value, other.Value)
}

// Matches reports whether pathStep selects that very child.
func (s ExpressionStepElementKeyValueExact) Matches(pathStep PathStep) bool {
	return PathStepElementKeyValue(s).Equal(pathStep)
}

// String returns the element, as in [Value("x")], unless it is sensitive.
func (s ExpressionStepElementKeyValueExact) String() string {
	return PathStepElementKeyValue(s).String()
}

// ExpressionStepElementKeyIntAny matches every element of a list or tuple.
type ExpressionStepElementKeyIntAny struct{}

// Equal reports whether o is the same wildcard.
func (s ExpressionStepElementKeyIntAny) Equal(o ExpressionStep) bool { return o == s }

// Matches reports whether pathStep selects an element of a list or tuple.
func (ExpressionStepElementKeyIntAny) Matches(pathStep PathStep) bool {
	_, ok := pathStep.(PathStepElementKeyInt)
	return ok
}

// String returns [*].
func (ExpressionStepElementKeyIntAny) String() string { return "[*]" }

// ExpressionStepElementKeyStringAny matches every element of a map.
type ExpressionStepElementKeyStringAny struct{}

// Equal reports whether o is the same wildcard.
func (s ExpressionStepElementKeyStringAny) Equal(o ExpressionStep) bool { return o == s }

// Matches reports whether pathStep selects an element of a map.
func (ExpressionStepElementKeyStringAny) Matches(pathStep PathStep) bool {
	_, ok := pathStep.(PathStepElementKeyString)
	return ok
}

// String returns ["*"].
func (ExpressionStepElementKeyStringAny) String() string { return `["*"]` }

// ExpressionStepElementKeyValueAny matches every element of a set.
type ExpressionStepElementKeyValueAny struct{}

// Equal reports whether o is the same wildcard.
func (s ExpressionStepElementKeyValueAny) Equal(o ExpressionStep) bool { return o == s }

// Matches reports whether pathStep selects an element of a set.
func (ExpressionStepElementKeyValueAny) Matches(pathStep PathStep) bool {
	_, ok := pathStep.(PathStepElementKeyValue)
	return ok
}

// String returns [Value(*)].
func (ExpressionStepElementKeyValueAny) String() string { return "[Value(*)]" }

// ExpressionStepParent cancels the step before it.
type ExpressionStepParent struct{}

// Equal reports whether o is a parent step too.
func (s ExpressionStepParent) Equal(o ExpressionStep) bool { return o == s }

// Matches returns false: parent steps are resolved before matching.
func (ExpressionStepParent) Matches(PathStep) bool { return false }

// String returns "<".
func (ExpressionStepParent) String() string { return "<" }

func (ExpressionStepAttributeNameExact) expressionStep()    {}
func (ExpressionStepElementKeyIntExact) expressionStep()    {}
func (ExpressionStepElementKeyStringExact) expressionStep() {}
func (ExpressionStepElementKeyValueExact) expressionStep()  {}
func (ExpressionStepElementKeyIntAny) expressionStep()      {}
func (ExpressionStepElementKeyStringAny) expressionStep()   {}
func (ExpressionStepElementKeyValueAny) expressionStep()    {}
func (ExpressionStepParent) expressionStep()                {}
