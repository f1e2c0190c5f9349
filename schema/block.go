package schema

import (
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// SingleNestedBlock is a block that may be written once. An absent one is null.
type SingleNestedBlock struct {
	// Attributes are the attributes inside, by name.
	Attributes map[string]Attribute
	// Blocks are the blocks inside, by name. No attribute may have the same name.
	Blocks map[string]Block
	// CustomType replaces types.ObjectType, and so the Go type of the value. It must agree with
	// what is inside.
	CustomType basetypes.ObjectTypable

	// Optional lets the configuration leave the block out, whatever is inside it. Without it, an
	// absent block is checked like an empty one, so one required attribute makes it required.
	Optional bool

	// Description is documentation in plain text.
	Description string
	// MarkdownDescription is documentation in Markdown. It wins over Description.
	MarkdownDescription string
	// DeprecationMessage is shown as a warning to those who configure it. Say what to use instead.
	DeprecationMessage string

	// Validators check the configured block, in order, even if it is null or unknown.
	Validators []validator.Object
	// PlanModifiers adjust the planned block, in order. Resources only.
	PlanModifiers []planmodifier.Object
}

// ListNestedBlock is a block that may be repeated, in order. Only the configuration decides
// how many there are.
type ListNestedBlock struct {
	// NestedObject describes each element.
	NestedObject NestedBlockObject
	// CustomType replaces types.ListType, and so the Go type of the value. It must agree with what
	// is inside.
	CustomType basetypes.ListTypable

	// Description is documentation in plain text.
	Description string
	// MarkdownDescription is documentation in Markdown. It wins over Description.
	MarkdownDescription string
	// DeprecationMessage is shown as a warning to those who configure it. Say what to use instead.
	DeprecationMessage string

	// Validators check the configured list, in order, even if it is null or unknown.
	Validators []validator.List
	// PlanModifiers adjust the planned list, in order. Resources only.
	PlanModifiers []planmodifier.List

	// Unordered keeps the held order when only the order differs. Unlike in a set, duplicates
	// count. Terraform checks a plan index by index, so one real edit shows the reordering too.
	Unordered bool
}

// SetNestedBlock is a block that may be repeated, in no order. Nothing in it can be write-
// only.
type SetNestedBlock struct {
	// NestedObject describes each element.
	NestedObject NestedBlockObject
	// CustomType replaces types.SetType, and so the Go type of the value. It must agree with what
	// is inside.
	CustomType basetypes.SetTypable

	// Description is documentation in plain text.
	Description string
	// MarkdownDescription is documentation in Markdown. It wins over Description.
	MarkdownDescription string
	// DeprecationMessage is shown as a warning to those who configure it. Say what to use instead.
	DeprecationMessage string

	// Validators check the configured set, in order, even if it is null or unknown.
	Validators []validator.Set
	// PlanModifiers adjust the planned set, in order. Resources only.
	PlanModifiers []planmodifier.Set
}

// NestedBlockObject describes each element of a list or set block.
type NestedBlockObject struct {
	// Attributes are the attributes inside, by name.
	Attributes map[string]Attribute
	// Blocks are the blocks inside, by name. No attribute may have the same name.
	Blocks map[string]Block
	// CustomType replaces types.ObjectType, and so the Go type of the value. It must agree with
	// what is inside.
	CustomType basetypes.ObjectTypable

	// Validators check each configured object, in order.
	Validators []validator.Object
	// PlanModifiers adjust each planned object, in order. Resources only.
	PlanModifiers []planmodifier.Object

	// Key names the attributes that identify an element of a list or set. An element then finds
	// its prior by them, wherever it has moved, and a configuration that repeats a key is refused.
	// They must be configurable and not write-only.
	Key []string
}
