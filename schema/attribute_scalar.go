package schema

import (
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// StringAttribute is text. A model holds it as types.String.
type StringAttribute struct {
	// CustomType replaces types.StringType, and so the Go type of the value.
	CustomType basetypes.StringTypable

	// Required means that the configuration must set it. It excludes Optional and Computed.
	Required bool
	// Optional means that the configuration may set it.
	Optional bool
	// Computed means that the provider sets it; with Optional, only if the configuration does not.
	Computed bool
	// Sensitive hides the value from output. State still holds it in the clear.
	Sensitive bool
	// WriteOnly keeps the value out of plan and state: read it from Config. It excludes Computed.
	WriteOnly bool

	// Description is documentation in plain text.
	Description string
	// MarkdownDescription is documentation in Markdown. It wins over Description.
	MarkdownDescription string
	// DeprecationMessage is shown as a warning to those who configure it. Say what to use instead.
	DeprecationMessage string

	// Validators check the configured value, in order, even if it is null or unknown.
	Validators []validator.String
	// PlanModifiers adjust the planned value, in order. Resources only.
	PlanModifiers []planmodifier.String
	// Default is planned when the configuration is null. It needs Computed. Resources only.
	Default defaults.String

	// Semantic says when two strings mean the same, so that a respelling is not a change.
	Semantic semantic.Rule
	// NullIsEmpty keeps the held form, null or "", when apply or refresh returns the other.
	// Terraform forbids a plan to bridge the two, so editing one into the other is still an
	// update.
	NullIsEmpty bool

	// RequiredForImport means that an import must give it. Identity schemas only.
	RequiredForImport bool
	// OptionalForImport means that an import may give it. Identity schemas only.
	OptionalForImport bool
}

// BoolAttribute is true or false. A model holds it as types.Bool.
type BoolAttribute struct {
	// CustomType replaces types.BoolType, and so the Go type of the value.
	CustomType basetypes.BoolTypable

	// Required means that the configuration must set it. It excludes Optional and Computed.
	Required bool
	// Optional means that the configuration may set it.
	Optional bool
	// Computed means that the provider sets it; with Optional, only if the configuration does not.
	Computed bool
	// Sensitive hides the value from output. State still holds it in the clear.
	Sensitive bool
	// WriteOnly keeps the value out of plan and state: read it from Config. It excludes Computed.
	WriteOnly bool

	// Description is documentation in plain text.
	Description string
	// MarkdownDescription is documentation in Markdown. It wins over Description.
	MarkdownDescription string
	// DeprecationMessage is shown as a warning to those who configure it. Say what to use instead.
	DeprecationMessage string

	// Validators check the configured value, in order, even if it is null or unknown.
	Validators []validator.Bool
	// PlanModifiers adjust the planned value, in order. Resources only.
	PlanModifiers []planmodifier.Bool
	// Default is planned when the configuration is null. It needs Computed. Resources only.
	Default defaults.Bool

	// NullIsEmpty keeps the held form, null or false, when apply or refresh returns the other.
	// Terraform forbids a plan to bridge the two, so editing one into the other is still an
	// update.
	NullIsEmpty bool

	// RequiredForImport means that an import must give it. Identity schemas only.
	RequiredForImport bool
	// OptionalForImport means that an import may give it. Identity schemas only.
	OptionalForImport bool
}

// DynamicAttribute is a value whose type the configuration decides. A model holds it as
// types.Dynamic. It cannot stand inside a list, set or map.
type DynamicAttribute struct {
	// CustomType replaces types.DynamicType, and so the Go type of the value.
	CustomType basetypes.DynamicTypable

	// Required means that the configuration must set it. It excludes Optional and Computed.
	Required bool
	// Optional means that the configuration may set it.
	Optional bool
	// Computed means that the provider sets it; with Optional, only if the configuration does not.
	Computed bool
	// Sensitive hides the value from output. State still holds it in the clear.
	Sensitive bool
	// WriteOnly keeps the value out of plan and state: read it from Config. It excludes Computed.
	WriteOnly bool

	// Description is documentation in plain text.
	Description string
	// MarkdownDescription is documentation in Markdown. It wins over Description.
	MarkdownDescription string
	// DeprecationMessage is shown as a warning to those who configure it. Say what to use instead.
	DeprecationMessage string

	// Validators check the configured value, in order, even if it is null or unknown.
	Validators []validator.Dynamic
	// PlanModifiers adjust the planned value, in order. Resources only.
	PlanModifiers []planmodifier.Dynamic
	// Default is planned when the configuration is null. It needs Computed. Resources only.
	Default defaults.Dynamic
}
