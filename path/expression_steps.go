package path

import "slices"

// ExpressionSteps is an expression as a slice, outermost step first.
type ExpressionSteps []ExpressionStep

// Append adds steps to the end, and returns the result.
func (s *ExpressionSteps) Append(steps ...ExpressionStep) ExpressionSteps { return appendAll(s, steps) }

// Copy returns the steps in a new slice.
func (s ExpressionSteps) Copy() ExpressionSteps { return slices.Clone(s) }

// Equal reports whether both have equal steps in the same order, without resolving them.
func (s ExpressionSteps) Equal(o ExpressionSteps) bool {
	return slices.EqualFunc(s, o, ExpressionStep.Equal)
}

// LastStep returns the last step, or nil if there is none, and a copy of those before it.
func (s ExpressionSteps) LastStep() (ExpressionStep, ExpressionSteps) { return splitLast(s) }

// NextStep returns the first step, or nil if there is none, and a copy of those after it.
func (s ExpressionSteps) NextStep() (ExpressionStep, ExpressionSteps) { return splitFirst(s) }

// Matches reports whether pathSteps fits all of the resolved steps. Nothing matches the empty path.
func (s ExpressionSteps) Matches(pathSteps PathSteps) bool {
	return len(pathSteps) > 0 && slices.EqualFunc(s.Resolve(), pathSteps, ExpressionStep.Matches)
}

// MatchesParent reports whether pathSteps fits the start of the resolved steps and leaves some over.
func (s ExpressionSteps) MatchesParent(pathSteps PathSteps) bool {
	resolved := s.Resolve()
	return len(pathSteps) < len(resolved) && slices.EqualFunc(resolved[:len(pathSteps)], pathSteps, ExpressionStep.Matches)
}

// Resolve returns a new slice with the parent steps applied.
// It is empty if they climb above the first step.
func (s ExpressionSteps) Resolve() ExpressionSteps {
	if s == nil {
		return nil
	}
	resolved := make(ExpressionSteps, 0, len(s))
	for _, step := range s {
		switch {
		case step != ExpressionStepParent{}:
			resolved = append(resolved, step)
		case len(resolved) == 0:
			return resolved
		default:
			resolved = resolved[:len(resolved)-1]
		}
	}
	return resolved
}

// String renders the steps as [Expression.String] does.
func (s ExpressionSteps) String() string { return dotted(s) }
