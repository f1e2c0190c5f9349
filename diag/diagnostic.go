// Package diag holds the errors and warnings that a provider shows to its users.
//
// Responses carry a [Diagnostics] instead of returning an error, so that one call can
// report several problems, each pointing at the line of configuration that caused it.
package diag

import "github.com/isoform-tf/isoform/path"

// Severity says whether a diagnostic stops the operation.
type Severity int

// The severities. Only an error stops an operation; the zero value is not valid.
const (
	SeverityInvalid Severity = iota
	SeverityError
	SeverityWarning
)

// String returns "Error", "Warning" or "Invalid".
func (s Severity) String() string {
	switch s {
	case SeverityError:
		return "Error"
	case SeverityWarning:
		return "Warning"
	default:
		return "Invalid"
	}
}

// Diagnostic is one message for the user.
type Diagnostic interface {
	// Severity tells an error from a warning.
	Severity() Severity

	// Summary is a title of a few words.
	Summary() string

	// Detail says what went wrong and what to do about it.
	Detail() string

	// Equal decides which diagnostics [Diagnostics.Append] drops as duplicates.
	Equal(Diagnostic) bool
}

// DiagnosticWithPath is a diagnostic about one attribute.
// Terraform prints the configuration that sets it.
type DiagnosticWithPath interface {
	Diagnostic

	// Path locates the attribute.
	Path() path.Path
}

// ErrorDiagnostic is an error that is not tied to an attribute.
type ErrorDiagnostic struct{ detail, summary string }

// NewErrorDiagnostic returns an error with the given title and explanation.
func NewErrorDiagnostic(summary, detail string) ErrorDiagnostic {
	return ErrorDiagnostic{summary: summary, detail: detail}
}

// Severity returns [SeverityError].
func (ErrorDiagnostic) Severity() Severity { return SeverityError }

// Summary returns the title.
func (d ErrorDiagnostic) Summary() string { return d.summary }

// Detail returns the explanation.
func (d ErrorDiagnostic) Detail() string { return d.detail }

// Equal reports whether other is an ErrorDiagnostic with the same text.
func (d ErrorDiagnostic) Equal(other Diagnostic) bool { return other == d }

// WarningDiagnostic is a warning that is not tied to an attribute.
type WarningDiagnostic struct{ detail, summary string }

// NewWarningDiagnostic returns a warning with the given title and explanation.
func NewWarningDiagnostic(summary, detail string) WarningDiagnostic {
	return WarningDiagnostic{summary: summary, detail: detail}
}

// Severity returns [SeverityWarning].
func (WarningDiagnostic) Severity() Severity { return SeverityWarning }

// Summary returns the title.
func (d WarningDiagnostic) Summary() string { return d.summary }

// Detail returns the explanation.
func (d WarningDiagnostic) Detail() string { return d.detail }

// Equal reports whether other is a WarningDiagnostic with the same text.
func (d WarningDiagnostic) Equal(other Diagnostic) bool { return other == d }

// NewAttributeErrorDiagnostic returns an error about the attribute at path.
func NewAttributeErrorDiagnostic(path path.Path, summary, detail string) DiagnosticWithPath {
	return WithPath(path, NewErrorDiagnostic(summary, detail))
}

// NewAttributeWarningDiagnostic returns a warning about the attribute at path.
func NewAttributeWarningDiagnostic(path path.Path, summary, detail string) DiagnosticWithPath {
	return WithPath(path, NewWarningDiagnostic(summary, detail))
}

// WithPath ties d to path, replacing a path that this package gave it before.
func WithPath(path path.Path, d Diagnostic) DiagnosticWithPath {
	if located, ok := d.(withPath); ok {
		d = located.Diagnostic
	}
	return withPath{Diagnostic: d, At: path}
}

type withPath struct {
	Diagnostic
	At path.Path // exported so that %v prints the path and not an address
}

func (d withPath) Path() path.Path { return d.At }

func (d withPath) Equal(other Diagnostic) bool {
	o, ok := other.(withPath)
	return ok && d.At.Equal(o.At) && equal(d.Diagnostic, o.Diagnostic)
}

func equal(a, b Diagnostic) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Equal(b)
}
