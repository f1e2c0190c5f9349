package planner

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// prepared returns the sites as they stand before marking. The request need have no proposal.
func prepared(ctx context.Context, req Request) (*planner, *site) {
	p, root := newPlanner(ctx, req)
	if req.Proposed.Type() == nil {
		p.unmerged, root.plan = true, req.Config
	}
	p.prepare(root)
	return p, root
}

// amendment says what to put in place of v, if anything. other is its like in a second value.
type amendment func(s *site, v, other tftypes.Value) (_ tftypes.Value, ok bool)

// amend applies an amendment to the computed values within v, which has the shape of the
// plan at s. It goes by name, key and index, so it does not enter a set.
func (p *planner) amend(s *site, v, other tftypes.Value, change amendment) tftypes.Value {
	if !s.node.Has(tree.Computed) {
		return v
	}
	if amended, ok := change(s, v, other); ok {
		return amended
	}
	if s.node.Kind == tfvalue.Set || !sameShape(v, s.value()) || p.open(s) == nil {
		return v
	}
	return s.assemble(v, func(child *site) tftypes.Value { return p.amend(child, child.in(v), child.in(other), change) })
}

// sameShape reports whether two objects, maps or lists have children at the same places.
func sameShape(a, b tftypes.Value) bool {
	anyChildren := func(_, _ tftypes.Value) bool { return true }
	return tfvalue.Present(a) && tfvalue.Present(b) &&
		len(tfvalue.Items(a)) == len(tfvalue.Items(b)) && tfvalue.MapsEqual(tfvalue.Fields(a), tfvalue.Fields(b), anyChildren)
}
