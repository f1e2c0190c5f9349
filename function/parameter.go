package function

import (
	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// Parameter describes one argument of a function. Use the struct of its kind, such as
// [StringParameter].
type Parameter interface {
	// GetAllowNullValue reports whether the argument may be null.
	GetAllowNullValue() bool

	// GetAllowUnknownValues reports whether it may be or hold an unknown value.
	GetAllowUnknownValues() bool

	// GetDescription returns the documentation in plain text.
	GetDescription() string

	// GetMarkdownDescription returns the documentation in Markdown.
	GetMarkdownDescription() string

	// GetName returns the name that documentation and errors use.
	GetName() string

	// GetType returns the type that Terraform converts the argument to.
	GetType() attr.Type
}

// BoolParameter takes a boolean. Read it into a types.Bool or a *bool.
type BoolParameter struct {
	// AllowNullValue passes null on to the function. Otherwise Terraform rejects it.
	AllowNullValue bool

	// AllowUnknownValues passes unknowns on. Otherwise they make the result unknown without a
	// call.
	AllowUnknownValues bool

	// CustomType replaces the built-in type, and with it the Go type of the argument.
	CustomType basetypes.BoolTypable

	// Description documents the parameter in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// Name appears in documentation and errors. It is required, and unique in the function.
	Name string

	// Validators check the argument, in order, before the function runs.
	Validators []BoolParameterValidator
}

// StringParameter takes a string. Read it into a types.String or a *string.
type StringParameter struct {
	// AllowNullValue passes null on to the function. Otherwise Terraform rejects it.
	AllowNullValue bool

	// AllowUnknownValues passes unknowns on. Otherwise they make the result unknown without a
	// call.
	AllowUnknownValues bool

	// CustomType replaces the built-in type, and with it the Go type of the argument.
	CustomType basetypes.StringTypable

	// Description documents the parameter in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// Name appears in documentation and errors. It is required, and unique in the function.
	Name string

	// Validators check the argument, in order, before the function runs.
	Validators []StringParameterValidator
}

// DynamicParameter takes a value of any type. Read it into a types.Dynamic.
type DynamicParameter struct {
	// AllowNullValue passes null on to the function. Otherwise Terraform rejects it.
	AllowNullValue bool

	// AllowUnknownValues passes unknowns on. Otherwise they make the result unknown without a
	// call.
	AllowUnknownValues bool

	// CustomType replaces the built-in type, and with it the Go type of the argument.
	CustomType basetypes.DynamicTypable

	// Description documents the parameter in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// Name appears in documentation and errors. It is required, and unique in the function.
	Name string

	// Validators check the argument, in order, before the function runs.
	Validators []DynamicParameterValidator
}
