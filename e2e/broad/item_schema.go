package broad

import (
	"context"
	"maps"
	"math/big"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework-timeouts/resource/timeouts"
	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework-validators/boolvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/float64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/int32validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/setvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float32default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int32default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

var pointType = map[string]attr.Type{"x": types.Int64Type, "label": types.StringType}

func (r item) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Description:         "Every kind of attribute and block.",
		MarkdownDescription: "Every **kind** of attribute and block.",
		Attributes:          r.attributes(),
		Blocks:              r.blocks(ctx),
	}
	maps.Copy(resp.Schema.Attributes, defaulted())
}

func (r item) attributes() map[string]schema.Attribute {
	return map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown(), r.probe}},
		"etag": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{r.probe}},
		"name": schema.StringAttribute{
			Required:      true,
			Description:   "Replaces the item.",
			Validators:    []validator.String{stringvalidator.LengthAtLeast(1), r.probe},
			PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		},
		"zone": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{
			stringplanmodifier.UseNonNullStateForUnknown(), stringplanmodifier.RequiresReplaceIfConfigured(),
		}},
		"secret": schema.StringAttribute{Optional: true, Sensitive: true},
		"key":    schema.StringAttribute{Optional: true, WriteOnly: true},
		"alias": schema.StringAttribute{Optional: true, DeprecationMessage: "Use name.", Validators: []validator.String{
			stringvalidator.ConflictsWith(path.MatchRoot("zone")),
		}},
		"enabled": schema.BoolAttribute{Optional: true, Validators: []validator.Bool{boolvalidator.AlsoRequires(path.MatchRoot("rule").AtAnyListIndex().AtName("note"))}},
		"int32":   schema.Int32Attribute{Optional: true, Validators: []validator.Int32{int32validator.AtMost(100)}},
		"int64": schema.Int64Attribute{Optional: true, PlanModifiers: []planmodifier.Int64{
			int64planmodifier.RequiresReplaceIf(func(_ context.Context, req planmodifier.Int64Request, resp *int64planmodifier.RequiresReplaceIfFuncResponse) {
				resp.RequiresReplace = req.PlanValue.ValueInt64() < req.StateValue.ValueInt64()
			}, "Cannot shrink.", "Cannot shrink."),
		}},
		"float32": schema.Float32Attribute{Optional: true},
		"float64": schema.Float64Attribute{Optional: true, Validators: []validator.Float64{float64validator.AtLeast(0)}},
		"number":  schema.NumberAttribute{Optional: true},
		"list": schema.ListAttribute{
			Optional:      true,
			ElementType:   types.StringType,
			Validators:    []validator.List{listvalidator.ValueStringsAre(r.probe), listvalidator.UniqueValues()},
			PlanModifiers: []planmodifier.List{r.probe},
		},
		"set": schema.SetAttribute{
			Optional:      true,
			ElementType:   types.Int64Type,
			Validators:    []validator.Set{setvalidator.SizeAtMost(2)},
			PlanModifiers: []planmodifier.Set{setplanmodifier.RequiresReplace()},
		},
		"map":       schema.MapAttribute{Optional: true, ElementType: types.ListType{ElemType: types.BoolType}, Validators: []validator.Map{r.probe}},
		"object":    schema.ObjectAttribute{Optional: true, AttributeTypes: pointType, PlanModifiers: []planmodifier.Object{r.probe}},
		"dynamic":   schema.DynamicAttribute{Optional: true, Validators: []validator.Dynamic{r.probe}, PlanModifiers: []planmodifier.Dynamic{r.probe}},
		"mirror":    schema.DynamicAttribute{Computed: true},
		"json":      schema.StringAttribute{Optional: true, CustomType: jsontypes.NormalizedType{}, Validators: []validator.String{r.probe}},
		"json_list": schema.ListAttribute{Optional: true, ElementType: jsontypes.NormalizedType{}},
		"time":      schema.StringAttribute{Optional: true, CustomType: timetypes.RFC3339Type{}},
	}
}

func defaulted() map[string]schema.Attribute {
	one := []attr.Value{types.StringValue("one")}
	origin := types.ObjectValueMust(pointType, map[string]attr.Value{"x": types.Int64Value(0), "label": types.StringNull()})
	return map[string]schema.Attribute{
		"default_bool":    schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(true)},
		"default_string":  schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("plain")},
		"default_int32":   schema.Int32Attribute{Optional: true, Computed: true, Default: int32default.StaticInt32(32)},
		"default_int64":   schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(64)},
		"default_float32": schema.Float32Attribute{Optional: true, Computed: true, Default: float32default.StaticFloat32(0.25)},
		"default_float64": schema.Float64Attribute{Optional: true, Computed: true, Default: float64default.StaticFloat64(0.5)},
		"default_number":  schema.NumberAttribute{Optional: true, Computed: true, Default: numberdefault.StaticBigFloat(big.NewFloat(1.5))},
		"default_dynamic": schema.DynamicAttribute{Optional: true, Computed: true, Default: dynamicdefault.StaticValue(types.DynamicValue(one[0]))},
		"default_object":  schema.ObjectAttribute{Optional: true, Computed: true, AttributeTypes: pointType, Default: objectdefault.StaticValue(origin)},
		"default_list": schema.ListAttribute{
			Optional: true, Computed: true, ElementType: types.StringType,
			Default: listdefault.StaticValue(types.ListValueMust(types.StringType, one)),
		},
		"default_set": schema.SetAttribute{
			Optional: true, Computed: true, ElementType: types.StringType,
			Default: setdefault.StaticValue(types.SetValueMust(types.StringType, one)),
		},
		"default_map": schema.MapAttribute{
			Optional: true, Computed: true, ElementType: types.StringType,
			Default: mapdefault.StaticValue(types.MapValueMust(types.StringType, map[string]attr.Value{})),
		},
	}
}

func (r item) blocks(ctx context.Context) map[string]schema.Block {
	return map[string]schema.Block{
		"rule": schema.ListNestedBlock{
			Validators:    []validator.List{r.probe},
			PlanModifiers: []planmodifier.List{r.probe},
			NestedObject: schema.NestedBlockObject{
				Validators:    []validator.Object{r.probe},
				PlanModifiers: []planmodifier.Object{r.probe},
				Attributes: map[string]schema.Attribute{
					"port":     schema.Int64Attribute{Required: true},
					"protocol": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("tcp")},
					"note":     schema.StringAttribute{Optional: true, Validators: []validator.String{r.probe}, PlanModifiers: []planmodifier.String{r.probe}},
					"uid":      schema.StringAttribute{Computed: true},
				},
				Blocks: map[string]schema.Block{
					"source": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{
						Attributes: map[string]schema.Attribute{"host": schema.StringAttribute{Required: true}},
					}},
				},
			},
		},
		"member": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true, Validators: []validator.String{r.probe}},
			"uid":  schema.StringAttribute{Computed: true},
		}}},
		"options": schema.SingleNestedBlock{
			DeprecationMessage: "Use rule.",
			Validators:         []validator.Object{r.probe},
			PlanModifiers:      []planmodifier.Object{r.probe},
			Attributes: map[string]schema.Attribute{
				"mode": schema.StringAttribute{Optional: true, Validators: []validator.String{r.probe}, PlanModifiers: []planmodifier.String{r.probe}},
			},
		},
		"timeouts": timeouts.Block(ctx, timeouts.Opts{Create: true}),
	}
}
