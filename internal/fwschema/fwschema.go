// Package fwschema declares what the framework needs to know of a schema.
//
// The interfaces stand apart from the structs in package schema because those
// hold hooks, hooks receive a tfsdk.Config, and a Config holds its schema.
//
// [Schema], [Attribute] and [Block] are those interfaces, and [Object] is the members of any of
// them. What only some attributes have is read by a function, and [Within] is the one walk:
//
//	for names, member := range fwschema.Within(s) {
//		fmt.Println(names, fwschema.Unordered(member)) // [rules ports] true
//	}
package fwschema

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// Schema describes the root object of a configuration, plan or state.
// The maps that it and the nested objects return are their own: do not write to them.
type Schema interface {
	tftypes.AttributePathStepper
	Documented

	AttributeAtPath(context.Context, path.Path) (Attribute, diag.Diagnostics)
	AttributeAtTerraformPath(context.Context, *tftypes.AttributePath) (Attribute, error)
	GetAttributes() map[string]Attribute
	GetBlocks() map[string]Block
	GetVersion() int64
	Type() attr.Type
	TypeAtPath(context.Context, path.Path) (attr.Type, diag.Diagnostics)
	TypeAtTerraformPath(context.Context, *tftypes.AttributePath) (attr.Type, error)
}

// Attribute describes a value that is written as name = value.
type Attribute interface {
	tftypes.AttributePathStepper
	Documented

	Equal(Attribute) bool
	GetType() attr.Type
	IsComputed() bool
	IsOptional() bool
	IsOptionalForImport() bool
	IsRequired() bool
	IsRequiredForImport() bool
	IsSensitive() bool
	IsWriteOnly() bool
}

// NestedAttribute is an attribute whose objects have attributes of their own.
type NestedAttribute interface {
	Attribute

	GetNestedObject() NestedAttributeObject
	GetNestingMode() NestingMode
}

// NestedAttributeObject describes each object of a [NestedAttribute].
type NestedAttributeObject interface {
	tftypes.AttributePathStepper

	Equal(NestedAttributeObject) bool
	GetAttributes() map[string]Attribute
	GetKey() []string
	Type() basetypes.ObjectTypable
}

// Block describes objects that are written as name { ... }.
type Block interface {
	tftypes.AttributePathStepper
	Documented

	Equal(Block) bool
	GetNestedObject() NestedBlockObject
	GetNestingMode() BlockNestingMode
	Type() attr.Type
}

// NestedBlockObject describes each object of a [Block].
type NestedBlockObject interface {
	tftypes.AttributePathStepper

	Equal(NestedBlockObject) bool
	GetAttributes() map[string]Attribute
	GetBlocks() map[string]Block
	GetKey() []string
	Type() basetypes.ObjectTypable
}

// Documented is what schemas, attributes and blocks say to their users.
type Documented interface {
	GetDeprecationMessage() string
	GetDescription() string
	GetMarkdownDescription() string
}

// NestingMode says how a nested attribute holds its objects.
type NestingMode uint8

// The ways in which a nested attribute holds its objects.
const (
	NestingModeSingle NestingMode = iota + 1
	NestingModeList
	NestingModeSet
	NestingModeMap
)

// BlockNestingMode says how a block holds its objects.
type BlockNestingMode uint8

// The ways in which a block holds its objects.
const (
	BlockNestingModeList BlockNestingMode = iota + 1
	BlockNestingModeSet
	BlockNestingModeSingle
)
