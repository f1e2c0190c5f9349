package function

import (
	"context"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// Return describes the result of a function. Use the struct of its kind, such as
// [StringReturn].
type Return interface {
	// GetType returns the type of the result.
	GetType() attr.Type

	// NewResultData returns the Result that a [RunResponse] starts with.
	NewResultData(context.Context) (ResultData, *FuncError)
}

// BoolReturn declares that a function yields a boolean.
type BoolReturn struct {
	// CustomType replaces the built-in type.
	CustomType basetypes.BoolTypable
}

// StringReturn declares that a function yields a string.
type StringReturn struct {
	// CustomType replaces the built-in type.
	CustomType basetypes.StringTypable
}

// DynamicReturn declares that a function yields a value of any type. Wrap it in
// types.DynamicValue.
type DynamicReturn struct {
	// CustomType replaces the built-in type.
	CustomType basetypes.DynamicTypable
}

// Int32Return declares that a function yields a whole number that fits 32 bits.
type Int32Return struct {
	// CustomType replaces the built-in type.
	CustomType basetypes.Int32Typable
}

// Int64Return declares that a function yields a whole number that fits 64 bits.
type Int64Return struct {
	// CustomType replaces the built-in type.
	CustomType basetypes.Int64Typable
}

// Float32Return declares that a function yields a number in the range of a float32.
type Float32Return struct {
	// CustomType replaces the built-in type.
	CustomType basetypes.Float32Typable
}

// Float64Return declares that a function yields a number in the range of a float64.
type Float64Return struct {
	// CustomType replaces the built-in type.
	CustomType basetypes.Float64Typable
}

// NumberReturn declares that a function yields a number of any size and precision.
type NumberReturn struct {
	// CustomType replaces the built-in type.
	CustomType basetypes.NumberTypable
}

// ListReturn declares that a function yields a list.
type ListReturn struct {
	// ElementType is required unless CustomType is set. It cannot be or hold a dynamic type.
	ElementType attr.Type

	// CustomType replaces the built-in type.
	CustomType basetypes.ListTypable
}

// SetReturn declares that a function yields a set.
type SetReturn struct {
	// ElementType is required unless CustomType is set. It cannot be or hold a dynamic type.
	ElementType attr.Type

	// CustomType replaces the built-in type.
	CustomType basetypes.SetTypable
}

// MapReturn declares that a function yields a map.
type MapReturn struct {
	// ElementType is required unless CustomType is set. It cannot be or hold a dynamic type.
	ElementType attr.Type

	// CustomType replaces the built-in type.
	CustomType basetypes.MapTypable
}

// ObjectReturn declares that a function yields an object.
type ObjectReturn struct {
	// AttributeTypes gives the type of each attribute, unless CustomType is set.
	AttributeTypes map[string]attr.Type

	// CustomType replaces the built-in type.
	CustomType basetypes.ObjectTypable
}
