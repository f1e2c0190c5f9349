package path

import (
	"slices"
	"strconv"

	"github.com/isoform-tf/isoform/attr"
)

// PathStep is one level of a [Path]. The four PathStep types of this package are its
// only implementations, so a type switch over them is complete.
type PathStep interface {
	// Equal reports whether both steps lead to the same child.
	Equal(PathStep) bool

	// ExpressionStep returns the pattern that matches only this step.
	ExpressionStep() ExpressionStep

	// String renders the step for people.
	String() string

	pathStep()
}

// PathStepAttributeName selects an attribute or block of an object.
type PathStepAttributeName string

// Equal reports whether o selects the same name.
func (s PathStepAttributeName) Equal(o PathStep) bool { return o == s }

// ExpressionStep returns the pattern that matches only s.
func (s PathStepAttributeName) ExpressionStep() ExpressionStep {
	return ExpressionStepAttributeNameExact(s)
}

// String returns the name.
func (s PathStepAttributeName) String() string { return string(s) }

// PathStepElementKeyInt selects an element of a list or tuple.
type PathStepElementKeyInt int64

// Equal reports whether o selects the same index.
func (s PathStepElementKeyInt) Equal(o PathStep) bool { return o == s }

// ExpressionStep returns the pattern that matches only s.
func (s PathStepElementKeyInt) ExpressionStep() ExpressionStep {
	return ExpressionStepElementKeyIntExact(s)
}

// String returns the index, as in [0].
func (s PathStepElementKeyInt) String() string { return "[" + strconv.FormatInt(int64(s), 10) + "]" }

// PathStepElementKeyString selects an element of a map.
type PathStepElementKeyString string

// Equal reports whether o selects the same key.
func (s PathStepElementKeyString) Equal(o PathStep) bool { return o == s }

// ExpressionStep returns the pattern that matches only s.
func (s PathStepElementKeyString) ExpressionStep() ExpressionStep {
	return ExpressionStepElementKeyStringExact(s)
}

// String returns the key, as in ["k"].
func (s PathStepElementKeyString) String() string { return "[" + strconv.Quote(string(s)) + "]" }

// PathStepElementKeyValue selects an element of a set.
type PathStepElementKeyValue struct {
	// Value is the whole element.
	attr.Value

	sensitive bool
}

// Equal reports whether o selects an equal element.
func (s PathStepElementKeyValue) Equal(o PathStep) bool {
	other, ok := o.(PathStepElementKeyValue)
	return ok && sameValue(s.Value, other.Value)
}

// ExpressionStep returns the pattern that matches only s.
func (s PathStepElementKeyValue) ExpressionStep() ExpressionStep {
	return ExpressionStepElementKeyValueExact(s)
}

// String returns the element, as in [Value("x")], unless it came from [Path.AtSensitiveSetValue].
func (s PathStepElementKeyValue) String() string {
	switch {
	case s.sensitive:
		return "[Value(<sensitive>)]"
	case s.Value == nil:
		return "[Value(" + attr.UnsetValueString + ")]"
	}
	return "[Value(" + s.Value.String() + ")]"
}

func (PathStepAttributeName) pathStep()    {}
func (PathStepElementKeyInt) pathStep()    {}
func (PathStepElementKeyString) pathStep() {}
func (PathStepElementKeyValue) pathStep()  {}

// PathSteps is a path as a slice, outermost step first.
type PathSteps []PathStep

// Append adds steps to the end, and returns the result.
func (s *PathSteps) Append(steps ...PathStep) PathSteps { return appendAll(s, steps) }

// Copy returns the steps in a new slice.
func (s PathSteps) Copy() PathSteps { return slices.Clone(s) }

// Equal reports whether both have equal steps in the same order.
func (s PathSteps) Equal(o PathSteps) bool { return slices.EqualFunc(s, o, PathStep.Equal) }

// LastStep returns the last step, or nil if there is none, and a copy of those before it.
func (s PathSteps) LastStep() (PathStep, PathSteps) { return splitLast(s) }

// NextStep returns the first step, or nil if there is none, and a copy of those after it.
func (s PathSteps) NextStep() (PathStep, PathSteps) { return splitFirst(s) }

// ExpressionSteps returns the pattern that matches only s.
func (s PathSteps) ExpressionSteps() ExpressionSteps {
	steps := make(ExpressionSteps, len(s))
	for i, step := range s {
		steps[i] = step.ExpressionStep()
	}
	return steps
}

// String renders the steps as [Path.String] does.
func (s PathSteps) String() string { return dotted(s) }
