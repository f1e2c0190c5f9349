package safety_test

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/attr/xattr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// schema has the same type for every kind, and nothing that protocol 5 lacks.
func (p *probe) schema(kind string) schema.Schema {
	p.bare(kind + ".Schema")
	managed := kind == "resource"
	note := schema.StringAttribute{Optional: true, Computed: managed, Validators: []validator.String{hook{p}}}
	if managed {
		note.Default, note.PlanModifiers = hook{p}, []planmodifier.String{hook{p}}
	}
	login := map[string]schema.Attribute{
		"user": schema.StringAttribute{Optional: true},
		"pass": schema.StringAttribute{Optional: true, Sensitive: true},
	}
	s := schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":     schema.StringAttribute{Optional: true, Computed: managed},
			"note":   note,
			"custom": schema.StringAttribute{Optional: true, CustomType: customType{p: p}},
			"ruled":  schema.StringAttribute{Optional: true, Semantic: hook{p}},
			"ratio":  schema.Float64Attribute{Optional: true},
			"size":   schema.NumberAttribute{Optional: true},
			"tags":   schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"extra":  schema.DynamicAttribute{Optional: true},

			"password": schema.StringAttribute{Optional: true, Sensitive: true},
			"token":    schema.StringAttribute{Optional: true, Sensitive: !managed, WriteOnly: managed},
			"pin":      schema.Int64Attribute{Optional: true, Sensitive: true},
			"keys":     schema.SetAttribute{Optional: true, Sensitive: true, ElementType: types.StringType},
			"vault":    schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.ListType{ElemType: types.StringType}},
			"blob":     schema.DynamicAttribute{Optional: true, Sensitive: true},
		},
		Blocks: map[string]schema.Block{
			"login":  schema.SingleNestedBlock{Attributes: login},
			"member": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: login}},
		},
	}
	if managed {
		if s.Version = 2; p.edit != nil {
			p.edit(&s)
		}
	}
	return s
}

// hook is a validator, modifier, default and semantic rule.
type hook struct{ p *probe }

func (hook) Description(context.Context) string         { return "probe" }
func (hook) MarkdownDescription(context.Context) string { return "probe" }

func (h hook) ValidateString(ctx context.Context, _ validator.StringRequest, resp *validator.StringResponse) {
	h.p.at(ctx, "hook.Validator", &resp.Diagnostics)
}

func (h hook) ValidateResource(ctx context.Context, _ resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	h.p.at(ctx, "hook.ConfigValidator", &resp.Diagnostics)
}

func (h hook) ValidateParameterString(ctx context.Context, _ function.StringParameterValidatorRequest, resp *function.StringParameterValidatorResponse) {
	var diags diag.Diagnostics
	h.p.at(ctx, "hook.ParameterValidator", &diags)
	resp.Error = function.FuncErrorFromDiags(ctx, diags)
}

func (h hook) PlanModifyString(ctx context.Context, _ planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	h.p.at(ctx, "hook.Modifier", &resp.Diagnostics)
}

func (h hook) DefaultString(_ context.Context, _ defaults.StringRequest, resp *defaults.StringResponse) {
	resp.PlanValue = types.StringValue("default")
	h.p.bare("hook.Default")
}

func (h hook) Equal(a, b string) bool {
	h.p.bare("rule.Equal")
	return strings.EqualFold(a, b)
}

func (h hook) Validate(string) error {
	h.p.bare("rule.Validate")
	return nil
}

type customType struct {
	basetypes.StringType
	p *probe
}

func (t customType) Equal(o attr.Type) bool { _, ok := o.(customType); return ok }

func (t customType) ValueType(context.Context) attr.Value { return customValue{p: t.p} }

func (t customType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	t.p.bare("type.ValueFromTerraform")
	v, err := t.StringType.ValueFromTerraform(ctx, in)
	text, _ := v.(types.String)
	return customValue{text, t.p}, err
}

type customValue struct {
	basetypes.StringValue
	p *probe
}

func (v customValue) Type(context.Context) attr.Type { return customType{p: v.p} }

func (v customValue) ValidateAttribute(ctx context.Context, _ xattr.ValidateAttributeRequest, resp *xattr.ValidateAttributeResponse) {
	v.p.at(ctx, "type.ValidateAttribute", &resp.Diagnostics)
}

func (v customValue) StringSemanticEquals(ctx context.Context, o basetypes.StringValuable) (_ bool, diags diag.Diagnostics) {
	v.p.at(ctx, "type.SemanticEquals", &diags)
	other, _ := o.ToStringValue(ctx)
	return strings.EqualFold(v.ValueString(), other.ValueString()), diags
}
