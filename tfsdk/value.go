package tfsdk

import (
	"context"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/path"
)

// ValueAs stores val in what target points to, by the rules of [State.Get].
func ValueAs(ctx context.Context, val attr.Value, target any) diag.Diagnostics {
	if p, ok := target.(*attr.Value); ok && p != nil {
		*p = val
		return nil
	}
	raw, diags := rawOf(ctx, val)
	if diags != nil {
		return diags
	}
	return bind.Decode(ctx, val.Type(ctx), raw, target, bind.Options{})
}

// ValueFrom converts the Go value val to a value of targetType, by the rules of
// [State.Set], and stores that in what target points to.
func ValueFrom(ctx context.Context, val any, targetType attr.Type, target any) diag.Diagnostics {
	raw, diags := bind.Encode(ctx, targetType, val, path.Empty())
	if diags.HasError() {
		return diags
	}
	// A custom value stays what it is, unless the target asks for another.
	if v, ok := val.(attr.Value); ok && standsFor(ctx, v, targetType) {
		if into := reflect.ValueOf(target); into.Kind() == reflect.Pointer && !into.IsNil() && reflect.TypeOf(v).AssignableTo(into.Type().Elem()) {
			into.Elem().Set(reflect.ValueOf(v))
			return diags
		}
	}
	diags.Append(bind.Decode(ctx, targetType, raw, target, bind.Options{})...)
	return diags
}

// standsFor reports whether v has the Terraform type of typ, in a Go type of its own.
func standsFor(ctx context.Context, v attr.Value, typ attr.Type) bool {
	if p := reflect.ValueOf(v); p.Kind() == reflect.Pointer && p.IsNil() {
		return false
	}
	return reflect.TypeOf(v) != reflect.TypeOf(typ.ValueType(ctx)) && v.Type(ctx).TerraformType(ctx).Equal(typ.TerraformType(ctx))
}

// ConvertValue returns val as a value of typ, which must have the same Terraform
// type. It does not validate the result.
func ConvertValue(ctx context.Context, val attr.Value, typ attr.Type) (attr.Value, diag.Diagnostics) {
	raw, diags := rawOf(ctx, val)
	if diags != nil {
		return nil, diags
	}
	converted, err := typ.ValueFromTerraform(ctx, raw)
	if err != nil {
		diags.AddError("Error converting value", fmt.Sprintf("A %T cannot become a value of %s: %v.", val, typ, err))
		return nil, diags
	}
	return converted, nil
}

func rawOf(ctx context.Context, val attr.Value) (raw tftypes.Value, diags diag.Diagnostics) {
	if val == nil {
		diags.AddError(bind.ConversionError, "The value is nil. Pass a null value of the wanted type.")
		return raw, diags
	}
	raw, err := val.ToTerraformValue(ctx)
	if err != nil {
		diags.AddError(bind.ConversionError, fmt.Sprintf("A %T cannot be converted: %v.", val, err))
	}
	return raw, diags
}
