// Package attr defines what every type and value in a provider has in common.
//
// Most providers use the implementations in package types and meet this package
// only in signatures. Implement [Type] and [Value] to make a custom type.
package attr

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Type describes a family of values and builds them from Terraform's own representation.
type Type interface {
	// TerraformType is the type that Terraform sees.
	TerraformType(context.Context) tftypes.Type

	// ValueFromTerraform wraps data, which may be null or unknown, in this type's [Value].
	ValueFromTerraform(context.Context, tftypes.Value) (Value, error)

	// ValueType returns any value of this type. Callers look only at its Go type.
	ValueType(context.Context) Value

	// Equal reports whether both are the same type, element and attribute types included.
	Equal(Type) bool

	// String names the type in messages. The text is not stable.
	String() string

	// Stepping into a type yields the [Type] of that element or attribute.
	tftypes.AttributePathStepper
}

// TypeWithAttributeTypes is an object type.
type TypeWithAttributeTypes interface {
	Type

	// WithAttributeTypes returns a copy that has the given attributes.
	WithAttributeTypes(map[string]Type) TypeWithAttributeTypes

	// AttributeTypes returns each attribute's type by name.
	AttributeTypes() map[string]Type
}

// TypeWithElementType is a list, set or map type.
type TypeWithElementType interface {
	Type

	// WithElementType returns a copy whose elements have the given type.
	WithElementType(Type) TypeWithElementType

	// ElementType returns the type that all elements share.
	ElementType() Type
}

// TypeWithElementTypes is a tuple type.
type TypeWithElementTypes interface {
	Type

	// WithElementTypes returns a copy whose elements have the given types.
	WithElementTypes([]Type) TypeWithElementTypes

	// ElementTypes returns the type at each position.
	ElementTypes() []Type
}

// TypeWithPlaintextDescription is a type that documents itself in plain text.
type TypeWithPlaintextDescription interface {
	Type

	// Description tells a user which values the type accepts.
	Description(context.Context) string
}

// TypeWithMarkdownDescription is a type that documents itself in Markdown.
type TypeWithMarkdownDescription interface {
	Type

	// MarkdownDescription tells a user which values the type accepts.
	MarkdownDescription(context.Context) string
}
