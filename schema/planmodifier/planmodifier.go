// Package planmodifier adjusts the planned value of an attribute or block, or
// asks for the resource to be replaced.
//
// Modifiers run on every plan but a destroy, after defaults are filled in and
// computed values are marked unknown. Those of one attribute run in order,
// each on the result of the last, and before those of its children. They can
// run twice in one plan, so they should have no side effects.
package planmodifier

import (
	"context"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/privatestate"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/tfsdk"
)

// Describer explains a modifier to the people who write configurations.
type Describer interface {
	// Description returns plain text.
	Description(context.Context) string
	// MarkdownDescription returns Markdown.
	MarkdownDescription(context.Context) string
}

// Request is what a modifier receives.
type Request[V attr.Value] struct {
	// Path locates the value. Use it in diagnostics.
	Path path.Path
	// PathExpression matches exactly Path. Merge relative expressions into it.
	PathExpression path.Expression
	// Config is the whole configuration.
	Config tfsdk.Config
	// ConfigValue is the configured value.
	ConfigValue V
	// Plan is the whole plan, as it was before any modifier ran.
	Plan tfsdk.Plan
	// PlanValue is the planned value, as earlier modifiers left it.
	PlanValue V
	// State is the whole prior state. It is null on create.
	State tfsdk.State
	// StateValue is the prior value.
	StateValue V
	// StatePath locates StateValue in State where that may not be at Path: within an element of
	// a set, or one that has left its index or the spelling of its map key. Elsewhere it is empty.
	StatePath path.Path
	// Private is the resource's private data, a *resource.PrivateData.
	Private *privatestate.ProviderData
	// InNewObject is set if the element or nested object that holds the value has
	// no counterpart in prior state, so that StateValue is null for want of a prior.
	// In a set element that was edited, that can hold for its computed values alone.
	InNewObject bool
}

// priorPath locates StateValue in State.
func (r Request[V]) priorPath() path.Path {
	if len(r.StatePath.Steps()) == 0 {
		return r.Path
	}
	return r.StatePath
}

// Response is what a modifier fills in.
type Response[V attr.Value] struct {
	// PlanValue is the value to plan, and starts as the request's. Terraform accepts
	// only the configured or the prior value, unless the attribute is computed and unset.
	PlanValue V
	// RequiresReplace asks for the resource to be destroyed and created again.
	// Terraform heeds it only if the value changes.
	RequiresReplace bool
	// Private is the private data to keep with the plan, and starts as the request's.
	Private *privatestate.ProviderData
	// Diagnostics holds errors and warnings. An error ends planning.
	Diagnostics diag.Diagnostics
}
