// Package validator checks configured values before anything is planned.
//
// It declares one interface for each kind of attribute, and stock validators
// such as [OneOf], [Length] and [ExactlyOneOf]. The stock validators accept
// what is still unknown, since Terraform validates again once it is known, and
// their messages never quote the configured value, which may be a secret.
package validator

import (
	"context"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/tfsdk"
)

// Describer explains a validator to the people who write configurations.
type Describer interface {
	// Description returns plain text.
	Description(context.Context) string
	// MarkdownDescription returns Markdown.
	MarkdownDescription(context.Context) string
}

// Request is what a validator receives.
type Request[V attr.Value] struct {
	// Path locates the value. Use it in diagnostics.
	Path path.Path
	// PathExpression matches exactly Path. Merge relative expressions into it.
	PathExpression path.Expression
	// Config is the whole configuration.
	Config tfsdk.Config
	// ConfigValue is the value to check. It may be null or unknown.
	ConfigValue V
	// ClientCapabilities says what the running Terraform supports.
	ClientCapabilities ValidateSchemaClientCapabilities
}

// Response is what a validator fills in.
type Response struct {
	// Diagnostics holds what is wrong with the value. An error refuses it.
	Diagnostics diag.Diagnostics
}

// ValidateSchemaClientCapabilities says what the running Terraform supports.
type ValidateSchemaClientCapabilities struct {
	// WriteOnlyAttributesAllowed is set if write-only attributes may be configured.
	WriteOnlyAttributesAllowed bool
}
