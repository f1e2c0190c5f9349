package broad

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// quirkSchema is that of broad_quirk, whose attributes the two frameworks plan differently on purpose.
func quirkSchema() schema.Schema {
	name := schema.StringAttribute{Required: true}
	withUID := schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
		"name": name,
		"uid":  schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
	}}
	off := schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(false)}

	return schema.Schema{Attributes: map[string]schema.Attribute{
		"etag":  schema.StringAttribute{Computed: true},
		"ratio": schema.NumberAttribute{Optional: true},
		"json": schema.StringAttribute{
			Optional: true, CustomType: jsontypes.NormalizedType{},
			PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		},
		"at":     schema.StringAttribute{Optional: true, CustomType: timetypes.RFC3339Type{}},
		"docs":   schema.MapAttribute{Optional: true, ElementType: jsontypes.NormalizedType{}},
		"status": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{restart{}}},
		"folded": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{keepCase{}}},
		"set":    schema.SetNestedAttribute{Optional: true, NestedObject: withUID},
		"map":    schema.MapNestedAttribute{Optional: true, NestedObject: withUID},
		"flags": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{"a": off, "b": off, "uid": schema.StringAttribute{Computed: true}},
		}},
	}}
}

// keepCase restores the prior value where only the case differs.
type keepCase struct{ probe }

func (keepCase) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !req.StateValue.IsNull() && strings.EqualFold(req.StateValue.ValueString(), req.PlanValue.ValueString()) {
		resp.PlanValue = req.StateValue
	}
}

// restart plans "running" for what has stopped, and otherwise keeps the prior value.
type restart struct{ probe }

func (restart) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if resp.PlanValue = req.StateValue; req.StateValue.ValueString() == "stopped" {
		resp.PlanValue = types.StringValue("running")
	}
}
