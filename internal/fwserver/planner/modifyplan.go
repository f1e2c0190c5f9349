package planner

// The resource's ModifyPlan comes after the modifiers, and alone runs for a destroy too.
// What it changes only by a trip through a model is undone. With a float64 field:
//
//	so far      ratio = 0.1 (to 512 bits), version = 3
//	ModifyPlan  ratio = 0.1 (to 53 bits),  version = (known after apply)
//	result      ratio = 0.1 (to 512 bits), version = (known after apply)

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/resource"
)

func (p *planner) modifyPlan(config tftypes.Value, resp *resource.ModifyPlanResponse) {
	if p.ModifyPlan == nil || resp.Diagnostics.HasError() {
		return
	}
	before := resp.Plan.Raw
	if p.ModifyPlan(config, resp); resp.Diagnostics.HasError() {
		return
	}
	if !p.Root.Fits(resp.Plan.Raw) {
		resp.Diagnostics.AddError("Plan Write Error", "ModifyPlan left a Plan.Raw that does not have the schema's type. Use Plan.Set or Plan.SetAttribute.")
		resp.Plan.Raw = before
		return
	}
	resp.Plan.Raw = p.Root.NullifyWriteOnly(resp.Plan.Raw)
	if !equality.Unchanged.Holds(p.Root, resp.Plan.Raw, p.Prior) {
		resp.Plan.Raw = equality.ThroughModel.Keep(p.Root, before, resp.Plan.Raw)
	}
}
