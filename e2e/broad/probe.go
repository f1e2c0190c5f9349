package broad

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
)

// probe is a validator and plan modifier that changes nothing. When on, it puts what it was given
// into the title of a warning, so that comparing two builds also compares their calls to hooks.
type probe struct{ on bool }

func (probe) Description(context.Context) string         { return "reports its arguments" }
func (probe) MarkdownDescription(context.Context) string { return "reports its arguments" }

func (p probe) validated(at path.Path, expression path.Expression, config attr.Value) diag.Diagnostics {
	return p.report(at, "validate %s as %s: %T %s", at, expression, config, config)
}

func (p probe) planned(at path.Path, config, state, plan attr.Value) diag.Diagnostics {
	return p.report(at, "plan %s: config %s, state %s, plan %s", at, config, state, plan)
}

func (p probe) report(at path.Path, format string, args ...any) diag.Diagnostics {
	if !p.on {
		return nil
	}
	return diag.Diagnostics{diag.NewAttributeWarningDiagnostic(at, fmt.Sprintf(format, args...), "")}
}

func (p probe) ValidateString(_ context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	resp.Diagnostics.Append(p.validated(req.Path, req.PathExpression, req.ConfigValue)...)
}

func (p probe) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.Diagnostics.Append(p.planned(req.Path, req.ConfigValue, req.StateValue, req.PlanValue)...)
}

func (p probe) ValidateList(_ context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	resp.Diagnostics.Append(p.validated(req.Path, req.PathExpression, req.ConfigValue)...)
}

func (p probe) PlanModifyList(_ context.Context, req planmodifier.ListRequest, resp *planmodifier.ListResponse) {
	resp.Diagnostics.Append(p.planned(req.Path, req.ConfigValue, req.StateValue, req.PlanValue)...)
}

func (p probe) ValidateMap(_ context.Context, req validator.MapRequest, resp *validator.MapResponse) {
	resp.Diagnostics.Append(p.validated(req.Path, req.PathExpression, req.ConfigValue)...)
}

func (p probe) PlanModifyMap(_ context.Context, req planmodifier.MapRequest, resp *planmodifier.MapResponse) {
	resp.Diagnostics.Append(p.planned(req.Path, req.ConfigValue, req.StateValue, req.PlanValue)...)
}

func (p probe) ValidateObject(_ context.Context, req validator.ObjectRequest, resp *validator.ObjectResponse) {
	resp.Diagnostics.Append(p.validated(req.Path, req.PathExpression, req.ConfigValue)...)
}

func (p probe) PlanModifyObject(_ context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	resp.Diagnostics.Append(p.planned(req.Path, req.ConfigValue, req.StateValue, req.PlanValue)...)
}

func (p probe) ValidateDynamic(_ context.Context, req validator.DynamicRequest, resp *validator.DynamicResponse) {
	resp.Diagnostics.Append(p.validated(req.Path, req.PathExpression, req.ConfigValue)...)
}

func (p probe) PlanModifyDynamic(_ context.Context, req planmodifier.DynamicRequest, resp *planmodifier.DynamicResponse) {
	resp.Diagnostics.Append(p.planned(req.Path, req.ConfigValue, req.StateValue, req.PlanValue)...)
}
