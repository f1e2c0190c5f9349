package planmodifier

import (
	"context"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/privatestate"
	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// missedByImport reports whether the prior value is null because an import could not read it.
//
// For a password in an object, after an import that gave:
//
//	login = { password = null }   it was missed
//	login = null                  it was missed with all of its object
//	logins = [{ name = "a" }]     in a second element it was not: the API has no such element
func missedByImport[V attr.Value](ctx context.Context, req Request[V]) bool {
	if !req.StateValue.IsNull() || !privatestate.Adopting(req.Private) {
		return false
	}
	if !req.InNewObject {
		return true
	}
	enclosing := req.State.Raw
	for _, step := range req.priorPath().ParentPath().Steps() {
		var found bool
		if enclosing, found = tfvalue.Child(ctx, enclosing, step); !found || enclosing.IsNull() {
			return found
		}
	}
	return false
}
