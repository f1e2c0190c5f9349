// Package xattr lets a custom type or value validate itself.
//
// These interfaces would belong in attr, but they need diag and path, which import it.
package xattr

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
)

// ValidateableAttribute is a value that checks itself whenever it is read from or
// written to configuration, plan or state.
type ValidateableAttribute interface {
	// ValidateAttribute is also called on null and unknown values.
	ValidateAttribute(context.Context, ValidateAttributeRequest, *ValidateAttributeResponse)
}

// ValidateAttributeRequest is the input of [ValidateableAttribute].
type ValidateAttributeRequest struct {
	// Path locates the value, for use in diagnostics.
	Path path.Path
}

// ValidateAttributeResponse is the output of [ValidateableAttribute].
type ValidateAttributeResponse struct {
	// Diagnostics rejects the value if it holds an error.
	Diagnostics diag.Diagnostics
}

// TypeWithValidate is a type that checks raw data. It is consulted only for values that
// do not implement [ValidateableAttribute], which new code should prefer.
type TypeWithValidate interface {
	attr.Type

	// Validate returns what is wrong with the data found at the path.
	Validate(context.Context, tftypes.Value, path.Path) diag.Diagnostics
}
