package schema

import (
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// NumberAttribute is a number of any size and precision. A model holds it as types.Number.
type NumberAttribute struct {
	// CustomType replaces types.NumberType, and so the Go type of the value.
	CustomType basetypes.NumberTypable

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
	Validators []validator.Number
	// PlanModifiers adjust the planned value, in order. Resources only.
	PlanModifiers []planmodifier.Number
	// Default is planned when the configuration is null. It needs Computed. Resources only.
	Default defaults.Number

	// NullIsEmpty keeps the held form, null or 0, when apply or refresh returns the other.
	// Terraform forbids a plan to bridge the two, so editing one into the other is still an
	// update.
	NullIsEmpty bool

	// RequiredForImport means that an import must give it. Identity schemas only.
	RequiredForImport bool
	// OptionalForImport means that an import may give it. Identity schemas only.
	OptionalForImport bool
}

// Int32Attribute is a whole number that fits 32 bits. A model holds it as types.Int32.
type Int32Attribute struct {
	// CustomType replaces types.Int32Type, and so the Go type of the value.
	CustomType basetypes.Int32Typable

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
	Validators []validator.Int32
	// PlanModifiers adjust the planned value, in order. Resources only.
	PlanModifiers []planmodifier.Int32
	// Default is planned when the configuration is null. It needs Computed. Resources only.
	Default defaults.Int32

	// NullIsEmpty keeps the held form, null or 0, when apply or refresh returns the other.
	// Terraform forbids a plan to bridge the two, so editing one into the other is still an
	// update.
	NullIsEmpty bool

	// RequiredForImport means that an import must give it. Identity schemas only.
	RequiredForImport bool
	// OptionalForImport means that an import may give it. Identity schemas only.
	OptionalForImport bool
}

// Int64Attribute is a whole number that fits 64 bits. A model holds it as types.Int64.
type Int64Attribute struct {
	// CustomType replaces types.Int64Type, and so the Go type of the value.
	CustomType basetypes.Int64Typable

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
	Validators []validator.Int64
	// PlanModifiers adjust the planned value, in order. Resources only.
	PlanModifiers []planmodifier.Int64
	// Default is planned when the configuration is null. It needs Computed. Resources only.
	Default defaults.Int64

	// NullIsEmpty keeps the held form, null or 0, when apply or refresh returns the other.
	// Terraform forbids a plan to bridge the two, so editing one into the other is still an
	// update.
	NullIsEmpty bool

	// RequiredForImport means that an import must give it. Identity schemas only.
	RequiredForImport bool
	// OptionalForImport means that an import may give it. Identity schemas only.
	OptionalForImport bool
}

// Float32Attribute is a number that the API keeps as a float32. A model holds it as
// types.Float32.
type Float32Attribute struct {
	// CustomType replaces types.Float32Type, and so the Go type of the value.
	CustomType basetypes.Float32Typable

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
	Validators []validator.Float32
	// PlanModifiers adjust the planned value, in order. Resources only.
	PlanModifiers []planmodifier.Float32
	// Default is planned when the configuration is null. It needs Computed. Resources only.
	Default defaults.Float32

	// NullIsEmpty keeps the held form, null or 0, when apply or refresh returns the other.
	// Terraform forbids a plan to bridge the two, so editing one into the other is still an
	// update.
	NullIsEmpty bool

	// RequiredForImport means that an import must give it. Identity schemas only.
	RequiredForImport bool
	// OptionalForImport means that an import may give it. Identity schemas only.
	OptionalForImport bool
}

// Float64Attribute is a number that the API keeps as a float64. A model holds it as
// types.Float64.
type Float64Attribute struct {
	// CustomType replaces types.Float64Type, and so the Go type of the value.
	CustomType basetypes.Float64Typable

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
	Validators []validator.Float64
	// PlanModifiers adjust the planned value, in order. Resources only.
	PlanModifiers []planmodifier.Float64
	// Default is planned when the configuration is null. It needs Computed. Resources only.
	Default defaults.Float64

	// NullIsEmpty keeps the held form, null or 0, when apply or refresh returns the other.
	// Terraform forbids a plan to bridge the two, so editing one into the other is still an
	// update.
	NullIsEmpty bool

	// RequiredForImport means that an import must give it. Identity schemas only.
	RequiredForImport bool
	// OptionalForImport means that an import may give it. Identity schemas only.
	OptionalForImport bool
}
