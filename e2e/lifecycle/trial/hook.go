package trial

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// hookedType is the custom type of a Folded or a Lossy string, written by hand as providers do.
type hookedType struct {
	basetypes.StringType
	kind Kind
}

func (t hookedType) Equal(o attr.Type) bool { return o == attr.Type(t) }

func (t hookedType) ValueType(context.Context) attr.Value { return hookedValue{kind: t.kind} }

func (t hookedType) ValueFromString(_ context.Context, s basetypes.StringValue) (basetypes.StringValuable, diag.Diagnostics) {
	return hookedValue{s, t.kind}, nil
}

func (t hookedType) ValueFromTerraform(ctx context.Context, raw tftypes.Value) (attr.Value, error) {
	v, err := t.StringType.ValueFromTerraform(ctx, raw)
	s, _ := v.(basetypes.StringValue)
	return hookedValue{s, t.kind}, err
}

type hookedValue struct {
	basetypes.StringValue
	kind Kind
}

func (v hookedValue) Type(context.Context) attr.Type { return hookedType{kind: v.kind} }

func (v hookedValue) Equal(o attr.Value) bool {
	other, ok := o.(hookedValue)
	return ok && v.StringValue.Equal(other.StringValue)
}

func (v hookedValue) StringSemanticEquals(ctx context.Context, held basetypes.StringValuable) (bool, diag.Diagnostics) {
	s, diags := held.ToStringValue(ctx)
	a, b := strings.ToUpper(v.ValueString()), strings.ToUpper(s.ValueString())
	overlap := strings.Contains(a, b) || strings.Contains(b, a)
	return a == b || v.kind == Lossy && overlap, diags
}
