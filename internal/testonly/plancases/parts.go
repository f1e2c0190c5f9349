package plancases

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

type (
	attributes = map[string]schema.Attribute
	blocks     = map[string]schema.Block
	texts      = []string
)

var (
	required = schema.StringAttribute{Required: true}
	optional = schema.StringAttribute{Optional: true}
	computed = schema.StringAttribute{Computed: true}
	either   = schema.StringAttribute{Optional: true, Computed: true}
	stable   = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{planmodifier.UseStateForUnknown()}}
	flag     = schema.BoolAttribute{Optional: true, Computed: true, Default: defaults.StaticBool(false)}
	document = schema.StringAttribute{Required: true, CustomType: Loose(strings.NewReplacer(" ", "").Replace)}
	replace  = []planmodifier.String{planmodifier.RequiresReplace()}

	compact = Each("doc", func(v tftypes.Value) tftypes.Value { return text(strings.ReplaceAll(tfvalue.Text(v), " ", "")) })
	reverse = Each("v", func(v tftypes.Value) tftypes.Value {
		items := slices.Clone(tfvalue.Items(v))
		slices.Reverse(items)
		return tftypes.NewValue(v.Type(), items)
	})
)

func v(a schema.Attribute) attributes { return attributes{"v": a} }
func object(a attributes) schema.NestedAttributeObject {
	return schema.NestedAttributeObject{Attributes: a}
}
func text(s string) tftypes.Value { return tftypes.NewValue(tftypes.String, s) }

func setOf(a attributes) attributes {
	return v(schema.SetNestedAttribute{Required: true, NestedObject: object(a)})
}

func both(first, second API) API {
	return func(ctx context.Context, state *tfsdk.State) diag.Diagnostics { return run(ctx, state, first, second) }
}

// sets is the API that gives v a fixed value.
func sets[T any](value T) API {
	return func(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
		return state.SetAttribute(ctx, path.Root("v"), value)
	}
}

// Loose returns a custom string type, written out by hand as existing providers
// do, whose values are equal if they fold to the same text.
func Loose(fold func(string) string) basetypes.StringTypable {
	return looseType{equal: func(fresh, held string) bool { return fold(fresh) == fold(held) }}
}

type looseType struct {
	basetypes.StringType
	equal func(fresh, held string) bool
	// complains makes it report an error for values that differ.
	complains bool
}

func (looseType) Equal(o attr.Type) bool {
	_, ok := o.(looseType)
	return ok
}

func (t looseType) ValueType(context.Context) attr.Value { return looseValue{of: t} }

func (t looseType) ValueFromString(_ context.Context, s types.String) (basetypes.StringValuable, diag.Diagnostics) {
	return looseValue{s, t}, nil
}

func (t looseType) ValueFromTerraform(ctx context.Context, raw tftypes.Value) (attr.Value, error) {
	s, err := t.StringType.ValueFromTerraform(ctx, raw)
	base, _ := s.(types.String)
	return looseValue{base, t}, err
}

type looseValue struct {
	basetypes.StringValue
	of looseType
}

func (v looseValue) Type(context.Context) attr.Type { return v.of }

func (v looseValue) Equal(o attr.Value) bool {
	other, ok := o.(looseValue)
	return ok && v.StringValue.Equal(other.StringValue)
}

func (v looseValue) StringSemanticEquals(ctx context.Context, held basetypes.StringValuable) (bool, diag.Diagnostics) {
	s, diags := held.ToStringValue(ctx)
	equal := v.of.equal(v.ValueString(), s.ValueString())
	if !equal && v.of.complains {
		diags.AddError("Values Differ", "The hook expected the same value.")
	}
	return equal, diags
}

// modifier is a plan modifier for strings.
type modifier func(planmodifier.StringRequest, *planmodifier.StringResponse)

func (modifier) Description(context.Context) string         { return "A modifier of the test." }
func (modifier) MarkdownDescription(context.Context) string { return "A modifier of the test." }

func (m modifier) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	m(req, resp)
}
