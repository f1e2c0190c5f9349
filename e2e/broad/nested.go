package broad

import (
	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// nestedSchema is that of broad_nested: every kind of nested attribute, so protocol 6 only.
func nestedSchema(p probe) schema.Schema {
	leaves := map[string]schema.Attribute{
		"name":   schema.StringAttribute{Required: true, Validators: []validator.String{p}, PlanModifiers: []planmodifier.String{p}},
		"weight": schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(1)},
		"kind":   schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"uid":    schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseNonNullStateForUnknown()}},
		"json":   schema.StringAttribute{Optional: true, CustomType: jsontypes.NormalizedType{}},
		"key":    schema.StringAttribute{Optional: true, WriteOnly: true},
	}
	element := schema.NestedAttributeObject{Attributes: leaves, Validators: []validator.Object{p}, PlanModifiers: []planmodifier.Object{p}}
	named := map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true, Validators: []validator.String{p}},
		"uid":  schema.StringAttribute{Computed: true},
	}
	size := map[string]attr.Type{"size": types.Int64Type}

	return schema.Schema{Attributes: map[string]schema.Attribute{
		"etag":   schema.StringAttribute{Computed: true},
		"single": schema.SingleNestedAttribute{Optional: true, Attributes: leaves, Validators: []validator.Object{p}, PlanModifiers: []planmodifier.Object{p}},
		"list":   schema.ListNestedAttribute{Optional: true, NestedObject: element, Validators: []validator.List{p}, PlanModifiers: []planmodifier.List{p}},
		"map":    schema.MapNestedAttribute{Optional: true, NestedObject: element, Validators: []validator.Map{p}, PlanModifiers: []planmodifier.Map{p}},
		"set":    schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: named}},
		"deep": schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: map[string]schema.Attribute{
			"inner": schema.ListNestedAttribute{Optional: true, Computed: true, NestedObject: schema.NestedAttributeObject{Attributes: named}},
		}},
		"limits": schema.SingleNestedAttribute{
			Optional: true, Computed: true,
			Default: objectdefault.StaticValue(types.ObjectValueMust(size, map[string]attr.Value{"size": types.Int64Value(2)})),
			Attributes: map[string]schema.Attribute{
				"size": schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(3)},
			},
		},
	}}
}
