package function

import "github.com/isoform-tf/isoform/types/basetypes"

// Int32Parameter takes a whole number that fits 32 bits. Read it into a types.Int32 or a
// *int32.
type Int32Parameter struct {
	// AllowNullValue passes null on to the function. Otherwise Terraform rejects it.
	AllowNullValue bool

	// AllowUnknownValues passes unknowns on. Otherwise they make the result unknown without a
	// call.
	AllowUnknownValues bool

	// CustomType replaces the built-in type, and with it the Go type of the argument.
	CustomType basetypes.Int32Typable

	// Description documents the parameter in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// Name appears in documentation and errors. It is required, and unique in the function.
	Name string

	// Validators check the argument, in order, before the function runs.
	Validators []Int32ParameterValidator
}

// Int64Parameter takes a whole number that fits 64 bits. Read it into a types.Int64 or a
// *int64.
type Int64Parameter struct {
	// AllowNullValue passes null on to the function. Otherwise Terraform rejects it.
	AllowNullValue bool

	// AllowUnknownValues passes unknowns on. Otherwise they make the result unknown without a
	// call.
	AllowUnknownValues bool

	// CustomType replaces the built-in type, and with it the Go type of the argument.
	CustomType basetypes.Int64Typable

	// Description documents the parameter in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// Name appears in documentation and errors. It is required, and unique in the function.
	Name string

	// Validators check the argument, in order, before the function runs.
	Validators []Int64ParameterValidator
}

// Float32Parameter takes a number in the range of a float32. Read it into a types.Float32 or a
// *float32.
type Float32Parameter struct {
	// AllowNullValue passes null on to the function. Otherwise Terraform rejects it.
	AllowNullValue bool

	// AllowUnknownValues passes unknowns on. Otherwise they make the result unknown without a
	// call.
	AllowUnknownValues bool

	// CustomType replaces the built-in type, and with it the Go type of the argument.
	CustomType basetypes.Float32Typable

	// Description documents the parameter in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// Name appears in documentation and errors. It is required, and unique in the function.
	Name string

	// Validators check the argument, in order, before the function runs.
	Validators []Float32ParameterValidator
}

// Float64Parameter takes a number in the range of a float64. Read it into a types.Float64 or a
// *float64.
type Float64Parameter struct {
	// AllowNullValue passes null on to the function. Otherwise Terraform rejects it.
	AllowNullValue bool

	// AllowUnknownValues passes unknowns on. Otherwise they make the result unknown without a
	// call.
	AllowUnknownValues bool

	// CustomType replaces the built-in type, and with it the Go type of the argument.
	CustomType basetypes.Float64Typable

	// Description documents the parameter in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// Name appears in documentation and errors. It is required, and unique in the function.
	Name string

	// Validators check the argument, in order, before the function runs.
	Validators []Float64ParameterValidator
}

// NumberParameter takes a number of any size and precision. Read it into a types.Number or a
// *big.Float.
type NumberParameter struct {
	// AllowNullValue passes null on to the function. Otherwise Terraform rejects it.
	AllowNullValue bool

	// AllowUnknownValues passes unknowns on. Otherwise they make the result unknown without a
	// call.
	AllowUnknownValues bool

	// CustomType replaces the built-in type, and with it the Go type of the argument.
	CustomType basetypes.NumberTypable

	// Description documents the parameter in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// Name appears in documentation and errors. It is required, and unique in the function.
	Name string

	// Validators check the argument, in order, before the function runs.
	Validators []NumberParameterValidator
}
