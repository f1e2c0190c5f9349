// Package defaults supplies the value of a resource attribute that the
// configuration leaves null. Terraform lets a provider choose a value only for
// a computed attribute, so an attribute with a default must be Computed.
package defaults

import (
	"context"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
)

// Describer explains a default to the people who write configurations.
type Describer interface {
	// Description returns plain text.
	Description(context.Context) string
	// MarkdownDescription returns Markdown.
	MarkdownDescription(context.Context) string
}

// Request is what a default receives.
type Request struct {
	// Path locates the attribute. Use it in diagnostics.
	Path path.Path
}

// Response is what a default fills in.
type Response[V attr.Value] struct {
	// Diagnostics holds errors and warnings. An error ends planning.
	Diagnostics diag.Diagnostics
	// PlanValue is the value to plan.
	PlanValue V
}
