// Package planner makes the plan for one resource out of Terraform's proposal.
//
// It pairs configuration, prior state and plan once, into a tree of sites, and
// makes four passes over it: defaults, semantic equality, marking computed values
// unknown, and plan modifiers. Then it sees whether the plan settles.
package planner

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/privatestate"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/tfsdk"
)

// Request is what a plan is made from.
type Request struct {
	Root                    *tree.Node
	Schema                  tfsdk.Schema
	Config, Prior, Proposed tftypes.Value
	// Private is stored private data that is known to decode.
	Private []byte
	// Exact turns semantic equality off.
	Exact bool
	// ModifyPlan is the resource's last word on the plan. It may be nil.
	ModifyPlan func(*resource.ModifyPlanResponse)
}

// Result is a finished plan.
type Result struct {
	resource.ModifyPlanResponse

	root      *site
	unchanged bool
}

// Plan plans a create, an update or, if the proposal is null, a destroy.
func Plan(ctx context.Context, req Request) Result {
	result, marked := attempt(ctx, req, false)
	if !marked || result.Diagnostics.HasError() || !mayBeUnchanged(req, result.Plan.Raw) {
		return result
	}
	// Only unknowns are left of the change. A value cannot tell whether we marked
	// it or the provider means it, so plan again without marking what is unchanged.
	if again, _ := attempt(ctx, req, true); again.unchanged {
		return again
	}
	return result
}

func mayBeUnchanged(req Request, plan tftypes.Value) bool {
	return equality.Relation{Wildcard: equality.ComputedUnknowns}.Holds(req.Root, plan, req.Prior)
}

// planner is the state of one attempt.
type planner struct {
	Request
	ctx      context.Context
	relation equality.Relation
	// settling spares the computed values that still equal their prior.
	settling bool
	marked   bool
	// sameAsPrior is what held before the modifiers ran.
	sameAsPrior bool

	snapshot tfsdk.Plan
	private  *privatestate.ProviderData
	replace  path.Paths
	diags    diag.Diagnostics
}

// attempt also reports whether it marked any value unknown.
func attempt(ctx context.Context, req Request, settling bool) (Result, bool) {
	p := planner{Request: req, ctx: ctx, settling: settling}
	p.relation = equality.Relation{Tolerance: equality.Mutual, Hooks: &equality.Hooks{Context: ctx}}
	if req.Exact {
		p.relation.Tolerance = equality.Exact
	}
	p.private, _ = privatestate.Decode(req.Private)

	root := &site{node: req.Root, config: req.Config, prior: req.Prior, plan: req.Proposed, path: path.Empty(), located: true}
	if !root.plan.IsNull() {
		p.passes(root)
	}
	p.diags.Append(p.relation.Hooks.Diagnostics...)

	// Comparing large sets is dear, so it is not repeated for a plan that nothing has touched.
	untouched := p.sameAsPrior && !root.stale && req.ModifyPlan == nil
	result := Result{root: root}
	result.Plan = tfsdk.Plan{Schema: req.Schema, Raw: root.value()}
	result.Private, result.Diagnostics = p.private, p.diags
	if req.ModifyPlan != nil && !p.diags.HasError() {
		p.lastWord(&result.ModifyPlanResponse)
	}
	result.RequiresReplace = append(p.replace, result.RequiresReplace...)
	if !result.Diagnostics.HasError() && tfvalue.Present(req.Prior) && (untouched || equality.Same(req.Root, result.Plan.Raw, req.Prior)) {
		result.unchanged = true
		result.Plan.Raw = req.Prior // to the last bit of precision, which Terraform's sets can see
	}
	return result, p.marked
}

func (p *planner) passes(root *site) {
	if p.applyDefaults(root); p.diags.HasError() {
		return
	}
	p.link(root)
	if p.sameAsPrior = equality.Same(p.Root, root.value(), p.Prior); !p.sameAsPrior {
		p.mark(root)
	}
	if p.Root.Has(tree.Modifiers) {
		p.snapshot = tfsdk.Plan{Schema: p.Schema, Raw: root.value()}
		p.modify(root)
	}
	if !p.sameAsPrior {
		p.refuseMerged(root)
	}
}

// lastWord runs ModifyPlan, and undoes what a trip through a model does to a plan.
func (p *planner) lastWord(resp *resource.ModifyPlanResponse) {
	before := resp.Plan.Raw
	p.ModifyPlan(resp)
	if resp.Diagnostics.HasError() {
		return
	}
	if !p.Root.Fits(resp.Plan.Raw) {
		resp.Diagnostics.AddError("Plan Write Error", "ModifyPlan left a Plan.Raw that does not have the schema's type. Use Plan.Set or Plan.SetAttribute.")
		resp.Plan.Raw = before
		return
	}
	resp.Plan.Raw = p.Root.NullifyWriteOnly(resp.Plan.Raw)
	if !mayBeUnchanged(p.Request, resp.Plan.Raw) {
		resp.Plan.Raw = equality.Relation{Tolerance: equality.Digits}.Keep(p.Root, before, resp.Plan.Raw)
	}
}
