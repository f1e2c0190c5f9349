package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/attr/xattr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// sizeValue is a custom type, to which "1GiB" and "1024 MiB" are the same.
type sizeValue struct{ basetypes.StringValue }

func (sizeValue) Type(context.Context) attr.Type { return sizeType{} }

func (v sizeValue) Equal(other attr.Value) bool {
	o, ok := other.(sizeValue)
	return ok && v.StringValue.Equal(o.StringValue)
}

func (v sizeValue) StringSemanticEquals(ctx context.Context, other basetypes.StringValuable) (bool, diag.Diagnostics) {
	o, diags := other.ToStringValue(ctx)
	return sameSize(v.ValueString(), o.ValueString()), diags
}

func (v sizeValue) ValidateAttribute(_ context.Context, req xattr.ValidateAttributeRequest, resp *xattr.ValidateAttributeResponse) {
	if v.IsNull() || v.IsUnknown() {
		return
	}
	if _, err := parseSize(v.ValueString()); err != nil {
		resp.Diagnostics.AddAttributeError(req.Path, "Invalid Size", err.Error())
	}
}

type sizeType struct{ basetypes.StringType }

func (sizeType) String() string { return "sizeType" }

func (sizeType) ValueType(context.Context) attr.Value { return sizeValue{} }

func (sizeType) Equal(other attr.Type) bool {
	_, ok := other.(sizeType)
	return ok
}

func (sizeType) ValueFromString(_ context.Context, v basetypes.StringValue) (basetypes.StringValuable, diag.Diagnostics) {
	return sizeValue{v}, nil
}

func (t sizeType) ValueFromTerraform(ctx context.Context, raw tftypes.Value) (attr.Value, error) {
	v, err := t.StringType.ValueFromTerraform(ctx, raw)
	s, _ := v.(basetypes.StringValue)
	return sizeValue{s}, err
}
