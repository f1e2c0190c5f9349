package function

import (
	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// ListParameter takes a list. Read it into a types.List or a slice.
type ListParameter struct {
	// ElementType is required unless CustomType is set. It cannot be or hold a dynamic type.
	ElementType attr.Type

	// AllowNullValue passes null on to the function. Otherwise Terraform rejects it.
	AllowNullValue bool

	// AllowUnknownValues passes unknowns on. Otherwise they make the result unknown without a
	// call.
	AllowUnknownValues bool

	// CustomType replaces the built-in type, and with it the Go type of the argument.
	CustomType basetypes.ListTypable

	// Description documents the parameter in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// Name appears in documentation and errors. It is required, and unique in the function.
	Name string

	// Validators check the argument, in order, before the function runs.
	Validators []ListParameterValidator
}

// SetParameter takes a set. Read it into a types.Set or a slice.
type SetParameter struct {
	// ElementType is required unless CustomType is set. It cannot be or hold a dynamic type.
	ElementType attr.Type

	// AllowNullValue passes null on to the function. Otherwise Terraform rejects it.
	AllowNullValue bool

	// AllowUnknownValues passes unknowns on. Otherwise they make the result unknown without a
	// call.
	AllowUnknownValues bool

	// CustomType replaces the built-in type, and with it the Go type of the argument.
	CustomType basetypes.SetTypable

	// Description documents the parameter in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// Name appears in documentation and errors. It is required, and unique in the function.
	Name string

	// Validators check the argument, in order, before the function runs.
	Validators []SetParameterValidator
}

// MapParameter takes a map. Read it into a types.Map or a map.
type MapParameter struct {
	// ElementType is required unless CustomType is set. It cannot be or hold a dynamic type.
	ElementType attr.Type

	// AllowNullValue passes null on to the function. Otherwise Terraform rejects it.
	AllowNullValue bool

	// AllowUnknownValues passes unknowns on. Otherwise they make the result unknown without a
	// call.
	AllowUnknownValues bool

	// CustomType replaces the built-in type, and with it the Go type of the argument.
	CustomType basetypes.MapTypable

	// Description documents the parameter in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// Name appears in documentation and errors. It is required, and unique in the function.
	Name string

	// Validators check the argument, in order, before the function runs.
	Validators []MapParameterValidator
}

// ObjectParameter takes an object. Read it into a types.Object or a pointer to a struct.
type ObjectParameter struct {
	// AttributeTypes gives the type of each attribute, unless CustomType is set.
	AttributeTypes map[string]attr.Type

	// AllowNullValue passes null on to the function. Otherwise Terraform rejects it.
	AllowNullValue bool

	// AllowUnknownValues passes unknowns on. Otherwise they make the result unknown without a
	// call.
	AllowUnknownValues bool

	// CustomType replaces the built-in type, and with it the Go type of the argument.
	CustomType basetypes.ObjectTypable

	// Description documents the parameter in plain text.
	Description string

	// MarkdownDescription documents it in Markdown, and wins over Description.
	MarkdownDescription string

	// Name appears in documentation and errors. It is required, and unique in the function.
	Name string

	// Validators check the argument, in order, before the function runs.
	Validators []ObjectParameterValidator
}
