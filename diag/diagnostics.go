package diag

import (
	"slices"

	"github.com/isoform-tf/isoform/path"
)

// Diagnostics is a list of errors and warnings in the order they arose.
// The zero value is empty and ready to use.
type Diagnostics []Diagnostic

// AddError appends an error.
func (diags *Diagnostics) AddError(summary, detail string) {
	diags.Append(NewErrorDiagnostic(summary, detail))
}

// AddWarning appends a warning.
func (diags *Diagnostics) AddWarning(summary, detail string) {
	diags.Append(NewWarningDiagnostic(summary, detail))
}

// AddAttributeError appends an error about the attribute at path.
func (diags *Diagnostics) AddAttributeError(path path.Path, summary, detail string) {
	diags.Append(NewAttributeErrorDiagnostic(path, summary, detail))
}

// AddAttributeWarning appends a warning about the attribute at path.
func (diags *Diagnostics) AddAttributeWarning(path path.Path, summary, detail string) {
	diags.Append(NewAttributeWarningDiagnostic(path, summary, detail))
}

// Append adds the diagnostics that are neither nil nor already present.
//
// A call looks through the whole list, but a large batch does so only once:
// to add thousands, collect them in a slice and pass them together.
func (diags *Diagnostics) Append(in ...Diagnostic) {
	if len(in) >= indexThreshold {
		*diags = appendIndexed(*diags, in)
		return
	}
	for _, d := range in {
		if d != nil && !diags.Contains(d) {
			*diags = append(*diags, d)
		}
	}
}

// Contains reports whether the list holds a diagnostic equal to in.
func (diags Diagnostics) Contains(in Diagnostic) bool {
	return slices.ContainsFunc(diags, func(d Diagnostic) bool { return equal(d, in) })
}

// Equal reports whether both lists hold equal diagnostics in the same order.
func (diags Diagnostics) Equal(other Diagnostics) bool { return slices.EqualFunc(diags, other, equal) }

// HasError reports whether the list holds an error.
func (diags Diagnostics) HasError() bool { return slices.ContainsFunc(diags, SeverityError.of) }

// Errors returns the errors in a new list.
func (diags Diagnostics) Errors() Diagnostics { return diags.only(SeverityError) }

// Warnings returns the warnings in a new list.
func (diags Diagnostics) Warnings() Diagnostics { return diags.only(SeverityWarning) }

// ErrorsCount returns the number of errors.
func (diags Diagnostics) ErrorsCount() int { return len(diags.Errors()) }

// WarningsCount returns the number of warnings.
func (diags Diagnostics) WarningsCount() int { return len(diags.Warnings()) }

func (diags Diagnostics) only(s Severity) Diagnostics {
	kept := Diagnostics{}
	for _, d := range diags {
		if s.of(d) {
			kept = append(kept, d)
		}
	}
	return kept
}

func (s Severity) of(d Diagnostic) bool { return d != nil && d.Severity() == s }
