package function

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/isoform-tf/isoform/diag"
)

// FuncError is the failure of a function call. Functions have no diagnostics: Terraform
// takes one message, and no warnings.
type FuncError struct {
	// Text goes in the middle of a sentence of Terraform's, so leave out the final period.
	Text string

	// FunctionArgument, if set, is the position from zero of the argument at fault.
	FunctionArgument *int64
}

// NewFuncError returns an error about the call as a whole.
func NewFuncError(text string) *FuncError { return &FuncError{Text: text} }

// NewArgumentFuncError returns an error about one argument, counted from zero.
func NewArgumentFuncError(functionArgument int64, text string) *FuncError {
	return &FuncError{Text: text, FunctionArgument: &functionArgument}
}

// Error returns the text.
func (e *FuncError) Error() string {
	if e == nil {
		return ""
	}
	return e.Text
}

// Equal reports whether both have the same text and position, or both are nil.
func (e *FuncError) Equal(other *FuncError) bool {
	if e == nil || other == nil {
		return e == other
	}
	a, b := e.FunctionArgument, other.FunctionArgument
	return e.Text == other.Text && (a == b || a != nil && b != nil && *a == *b)
}

// ConcatFuncErrors joins the texts with line breaks and keeps the first position.
// It returns nil if none of the errors has either.
func ConcatFuncErrors(funcErrs ...*FuncError) *FuncError {
	var texts []string
	var position *int64
	for _, err := range funcErrs {
		if err == nil {
			continue
		}
		if err.Text != "" {
			texts = append(texts, err.Text)
		}
		if position == nil {
			position = err.FunctionArgument
		}
	}
	if texts == nil && position == nil {
		return nil
	}
	return &FuncError{Text: strings.Join(texts, "\n"), FunctionArgument: position}
}

// FuncErrorFromDiags joins the errors in diags, each as "Summary: Detail", or returns nil
// if there are none. Warnings go to the provider's log.
func FuncErrorFromDiags(ctx context.Context, diags diag.Diagnostics) *FuncError {
	for _, d := range diags.Warnings() {
		tflog.Warn(ctx, "A function cannot show this warning", map[string]any{"summary": d.Summary(), "detail": d.Detail()})
	}
	var errs []*FuncError
	for _, d := range diags.Errors() {
		errs = append(errs, NewFuncError(d.Summary()+": "+d.Detail()))
	}
	return ConcatFuncErrors(errs...)
}
