package planmodifier

import (
	"context"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
)

// RequiresReplace replaces the resource when the value changes, or becomes unknown.
func RequiresReplace() AnyKind { return requiresReplace{replaceOnChange} }

// RequiresReplaceIfConfigured is [RequiresReplace], except when the
// configuration leaves the value null.
func RequiresReplaceIfConfigured() AnyKind { return requiresReplaceIfConfigured{replaceIfConfigured} }

// UseStateForUnknown plans the prior value, null included, in place of
// "(known after apply)". Use it for a computed value that no update changes.
// In a new resource, element or nested object the value stays unknown.
func UseStateForUnknown() AnyKind { return useStateForUnknown{keepState} }

// UseNonNullStateForUnknown is [UseStateForUnknown], except that a null prior
// value leaves the plan unknown, so that an update may fill it in.
func UseNonNullStateForUnknown() AnyKind { return useNonNullStateForUnknown{keepNonNullState} }

// RequiresReplaceIfFunc decides whether a change replaces the resource.
type RequiresReplaceIfFunc[V attr.Value] func(context.Context, Request[V], *RequiresReplaceIfFuncResponse)

// RequiresReplaceIfFuncResponse is what a [RequiresReplaceIfFunc] fills in.
type RequiresReplaceIfFuncResponse struct {
	// Diagnostics holds errors and warnings. An error ends planning.
	Diagnostics diag.Diagnostics
	// RequiresReplace asks for the resource to be destroyed and created again.
	RequiresReplace bool
}

// RequiresReplaceIf asks f whenever [RequiresReplace] would replace the resource.
func RequiresReplaceIf[V attr.Value](f RequiresReplaceIfFunc[V], plainDescription, markdownDescription string) Typed[V] {
	return Typed[V]{
		description: description{plainDescription, markdownDescription},
		modify: func(ctx context.Context, req Request[V], resp *Response[V]) {
			if f == nil {
				resp.Diagnostics.AddAttributeError(req.Path, "Invalid Attribute Implementation",
					req.Path.String()+" has a RequiresReplaceIf whose function is nil. Pass a function, or use RequiresReplace.")
				return
			}
			if !changes(req) {
				return
			}
			var answer RequiresReplaceIfFuncResponse
			f(ctx, req, &answer)
			resp.Diagnostics.Append(answer.Diagnostics...)
			resp.RequiresReplace = answer.RequiresReplace
		},
	}
}

// stock is a modifier that needs no more of a value than [attr.Value] tells.
type stock uint8

const (
	replaceOnChange stock = iota
	replaceIfConfigured
	keepState
	keepNonNullState
)

// Each has a type of its own, by which logs and schema tools tell them apart.
type (
	requiresReplace             struct{ stock }
	requiresReplaceIfConfigured struct{ stock }
	useStateForUnknown          struct{ stock }
	useNonNullStateForUnknown   struct{ stock }
)

var stockDescriptions = [...]string{
	replaceOnChange:     "Changing this value replaces the resource.",
	replaceIfConfigured: "Changing this value replaces the resource, unless it is removed from the configuration.",
	keepState:           "Updates leave this value as it is.",
	keepNonNullState:    "Once this value is not null, updates leave it as it is.",
}

func (m stock) Description(context.Context) string         { return stockDescriptions[m] }
func (m stock) MarkdownDescription(context.Context) string { return stockDescriptions[m] }

func apply[V attr.Value](m stock, req Request[V], resp *Response[V]) {
	switch m {
	case replaceOnChange, replaceIfConfigured:
		if (m == replaceOnChange || !req.ConfigValue.IsNull()) && changes(req) {
			resp.RequiresReplace = true
		}
	case keepState, keepNonNullState:
		hasPrior := !req.StateValue.IsNull()
		if m == keepState {
			hasPrior = !req.State.Raw.IsNull() && !req.InNewObject
		}
		if hasPrior && req.PlanValue.IsUnknown() && !req.ConfigValue.IsUnknown() {
			resp.PlanValue = req.StateValue
		}
	}
}

// changes reports whether an update, not a create or destroy, alters the value.
func changes[V attr.Value](req Request[V]) bool {
	return !req.State.Raw.IsNull() && !req.Plan.Raw.IsNull() && !req.PlanValue.Equal(req.StateValue)
}
