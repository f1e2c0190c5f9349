package typed

import (
	"errors"
	"slices"
	"strings"

	"github.com/isoform-tf/isoform/path"
)

// ErrNotFound says that the object does not exist. From the Read of a refresh it removes the
// resource from the state, from Delete it is success, and anywhere else it is an error.
// It may be wrapped. If [errors.Join] puts another error beside it, that error counts. Within a
// [Warning] it is only a warning.
var ErrNotFound = errors.New("the object does not exist")

// Partial marks an error of Create or Update that came after the API had changed, so that the
// model is stored all the same. Terraform then replaces a newly created object on the next
// apply. Partial returns nil for nil.
func Partial(err error) error {
	return mark(err, func(p *problem) { p.partial = true })
}

// Warning marks an error that is shown to the user but does not fail the operation. Use
// [errors.Join] to return several, or one beside an error. Warning returns nil for nil.
func Warning(err error) error {
	return mark(err, func(p *problem) { p.warning = true })
}

// At points an error or a warning at an attribute, so that Terraform shows its line of the
// configuration. At returns nil for nil.
func At(attribute path.Path, err error) error {
	return mark(err, func(p *problem) { p.attribute = &attribute })
}

// markedError is an error with a note on each problem in it.
type markedError struct {
	error
	note func(*problem)
}

func (m *markedError) Unwrap() error { return m.error }

func mark(err error, note func(*problem)) error {
	if err == nil {
		return nil
	}
	return &markedError{err, note}
}

// problem is a part of an error that becomes one diagnostic.
type problem struct {
	err                        error
	attribute                  *path.Path
	warning, partial, notFound bool
}

func (p problem) isError() bool    { return !p.warning }
func (p problem) isPartial() bool  { return p.partial }
func (p problem) isNotFound() bool { return p.notFound && !p.warning }

// outcome is what a method returned, taken apart.
type outcome []problem

func (o outcome) failed() bool  { return slices.ContainsFunc(o, problem.isError) }
func (o outcome) partial() bool { return slices.ContainsFunc(o, problem.isPartial) }

// gone reports whether the object is missing and nothing else went wrong. It returns what is
// left to report.
func (o outcome) gone() (rest outcome, gone bool) {
	rest = slices.DeleteFunc(slices.Clone(o), problem.isNotFound)
	if rest.failed() {
		return o, false
	}
	return rest, slices.ContainsFunc(o, problem.isNotFound)
}

// outcomeOf splits err where it was joined. An error that adds words of its own stays whole, and
// is a warning only if all that it wraps is. Nor do its words make an object gone that was not.
//
//nolint:errorlint // It walks the tree itself, one level at a time.
func outcomeOf(err error) outcome {
	var causes []error
	switch err := err.(type) {
	case nil:
		return nil
	case *markedError:
		o := outcomeOf(err.error)
		for i := range o {
			err.note(&o[i])
		}
		return o
	case interface{ Unwrap() error }:
		causes = []error{err.Unwrap()}
	case interface{ Unwrap() []error }:
		causes = err.Unwrap()
	}

	var parts outcome
	var texts []string
	notFound := errors.Is(err, ErrNotFound)
	for _, cause := range causes {
		if cause == nil {
			continue
		}
		o := outcomeOf(cause)
		parts, texts = append(parts, o...), append(texts, cause.Error())
		if _, gone := o.gone(); !gone && errors.Is(cause, ErrNotFound) {
			notFound = false
		}
	}
	if joined := len(texts) > 1 && err.Error() == strings.Join(texts, "\n"); joined {
		return parts
	}
	whole := problem{err: err, warning: len(parts) > 0 && !parts.failed(), partial: parts.partial(), notFound: notFound}
	if len(parts) == 1 {
		whole.attribute = parts[0].attribute
	}
	return outcome{whole}
}
