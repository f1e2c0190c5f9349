package resource

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/compile"
	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/tfsdk"
)

// ChangedPaths returns the innermost paths at which the plan differs from the
// state, in order, for an API that takes partial updates. A set, a sensitive value
// and a list of another length or order each count as one path. Another spelling of
// a value is no change, and nor is a computed value that is yet unknown, unless it
// replaces a nested attribute that was removed from the configuration.
func (r UpdateRequest) ChangedPaths(ctx context.Context) (path.Paths, diag.Diagnostics) {
	return changes{r.Plan, r.State, equality.ComputedUnknowns}.paths(ctx)
}

// HasChange reports whether the plan differs from the state at p or below it, in the
// sense of [UpdateRequest.ChangedPaths]. A path that the schema lacks is an error.
func (r UpdateRequest) HasChange(ctx context.Context, p path.Path) (bool, diag.Diagnostics) {
	return changes{r.Plan, r.State, equality.ComputedUnknowns}.at(ctx, p)
}

// ChangedPaths is like [UpdateRequest.ChangedPaths], except that a value that is
// unknown in the configuration is a change: it may turn out to be one.
func (r ModifyPlanRequest) ChangedPaths(ctx context.Context) (path.Paths, diag.Diagnostics) {
	return r.changes().paths(ctx)
}

// HasChange is like [UpdateRequest.HasChange], in the sense of [ModifyPlanRequest.ChangedPaths].
func (r ModifyPlanRequest) HasChange(ctx context.Context, p path.Path) (bool, diag.Diagnostics) {
	return r.changes().at(ctx, p)
}

func (r ModifyPlanRequest) changes() changes {
	// The nodes at which the configuration is unknown, found once the tree is at hand.
	var configured map[*tree.Node]bool
	return changes{r.Plan, r.State, func(n *tree.Node, v tftypes.Value) bool {
		if !equality.ComputedUnknowns(n, v) {
			return false
		}
		if configured == nil {
			configured = map[*tree.Node]bool{}
			root := n
			for root.Parent != nil {
				root = root.Parent
			}
			root.Any(r.Config.Raw, tree.Computed, func(n *tree.Node, v tftypes.Value) bool {
				configured[n] = configured[n] || !v.IsKnown()
				return false
			})
		}
		return !configured[n]
	}}
}

type changes struct {
	plan   tfsdk.Plan
	state  tfsdk.State
	ignore equality.Wildcard
}

func (c changes) relation(ctx context.Context) equality.Relation {
	return equality.Relation{Tolerance: equality.Mutual, Wildcard: c.ignore, Removals: true, Hooks: &equality.Hooks{Context: ctx}}
}

// compile also refuses what only a request that was built by hand can hold.
func (c changes) compile(ctx context.Context) (root *tree.Node, diags diag.Diagnostics) {
	if c.plan.Schema == nil {
		diags.AddError("Plan Read Error", "The plan has no schema. Use the request that the server gave, or set Plan.Schema.")
		return nil, diags
	}
	root = compile.Schema(ctx, c.plan.Schema)
	fits := func(v tftypes.Value) bool { return !tfvalue.Present(v) || v.Type().UsableAs(root.Raw) }
	if !fits(c.plan.Raw) || !fits(c.state.Raw) {
		diags.AddError("Plan Read Error", "The plan or the state is not of the type of Plan.Schema. Build Plan.Raw and State.Raw with that type.")
	}
	return root, diags
}

func (c changes) paths(ctx context.Context) (paths path.Paths, diags diag.Diagnostics) {
	root, diags := c.compile(ctx)
	if diags.HasError() {
		return nil, diags
	}
	relation := c.relation(ctx)
	plan, state := tfvalue.Fields(c.plan.Raw), tfvalue.Fields(c.state.Raw)
	if plan != nil && state != nil {
		for d := range relation.Differences(ctx, root, c.plan.Raw, c.state.Raw) {
			paths = append(paths, d.Path)
		}
	} else { // a create or destroy changes each attribute that has a value
		for _, f := range root.Fields {
			if !relation.Holds(f, f.In(plan), f.In(state)) {
				paths = append(paths, path.Root(f.Name))
			}
		}
	}
	diags.Append(relation.Hooks.Diagnostics...)
	return paths, diags
}

func (c changes) at(ctx context.Context, p path.Path) (changed bool, diags diag.Diagnostics) {
	n, diags := c.compile(ctx)
	if diags.HasError() {
		return false, diags
	}
	if _, diags = c.plan.Schema.TypeAtPath(ctx, p); diags.HasError() {
		return false, diags
	}
	relation := c.relation(ctx)
	plan, state := c.plan.Raw, c.state.Raw
	for _, step := range p.Steps() {
		if !plan.IsKnown() {
			break
		}
		n = n.Child(step)
		plan, _ = tfvalue.Child(ctx, plan, step)
		state, _ = tfvalue.Child(ctx, state, step)
	}
	changed = !relation.Holds(n, plan, state)
	diags.Append(relation.Hooks.Diagnostics...)
	return changed, diags
}
