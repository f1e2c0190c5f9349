package ephemeral

import (
	"context"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/tfsdk"
)

// ConfigValidator is a reusable check on a whole configuration, such as a rule that two
// attributes exclude each other.
type ConfigValidator interface {
	// Description states the rule in plain text.
	Description(context.Context) string

	// MarkdownDescription states the rule in Markdown.
	MarkdownDescription(context.Context) string

	// ValidateEphemeralResource applies the rule.
	ValidateEphemeralResource(context.Context, ValidateConfigRequest, *ValidateConfigResponse)
}

// EphemeralResourceWithConfigValidators is an ephemeral resource with reusable checks that
// span attributes.
type EphemeralResourceWithConfigValidators interface {
	EphemeralResource

	// ConfigValidators returns the checks. All of them run, in order.
	ConfigValidators(context.Context) []ConfigValidator
}

// EphemeralResourceWithValidateConfig is an ephemeral resource with a check of its own that
// spans attributes.
type EphemeralResourceWithValidateConfig interface {
	EphemeralResource

	// ValidateConfig runs after the ConfigValidators and before the validators of attributes.
	ValidateConfig(context.Context, ValidateConfigRequest, *ValidateConfigResponse)
}

// ValidateConfigRequest is the input of a check on a whole configuration.
type ValidateConfigRequest struct {
	// Config is what the user wrote. Any value in it may be unknown; let those pass.
	Config tfsdk.Config
}

// ValidateConfigResponse is the output of a check on a whole configuration.
type ValidateConfigResponse struct {
	// Diagnostics rejects the configuration if it holds an error.
	Diagnostics diag.Diagnostics
}
