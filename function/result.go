package function

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/path"
)

// ResultData holds the value that a function returns.
type ResultData struct{ value attr.Value }

// NewResultData returns a result for a unit test. The value's type decides what Set accepts.
func NewResultData(value attr.Value) ResultData { return ResultData{value: value} }

func unknownResult(ctx context.Context, typ attr.Type) (ResultData, *FuncError) {
	value, err := typ.ValueFromTerraform(ctx, tfvalue.Unknown(typ.TerraformType(ctx)))
	if err != nil {
		return ResultData{}, NewFuncError(fmt.Sprintf("%s: the return type %T cannot make an unknown value: %v", bind.ConversionError, typ, err))
	}
	return ResultData{value: value}, nil
}

// Equal reports whether both hold equal values.
func (d ResultData) Equal(o ResultData) bool { return sameValue(d.value, o.value) }

// Value returns what the result holds.
func (d ResultData) Value() attr.Value { return d.value }

// Set stores value, which is a value type such as types.String or a plain Go type, as in
// tfsdk.ValueFrom. After an error the result is as it was.
func (d *ResultData) Set(ctx context.Context, value any) *FuncError {
	if d.value == nil {
		return NewFuncError("Invalid Result Data Usage: the result has no type. In a unit test, set the response's Result with NewResultData")
	}
	typ := d.value.Type(ctx)
	raw, diags := bind.Encode(ctx, typ, value, path.Root("result"))
	if err := FuncErrorFromDiags(ctx, diags); err != nil {
		return err
	}
	result, err := typ.ValueFromTerraform(ctx, raw)
	if err != nil {
		return NewFuncError(fmt.Sprintf("%s: result cannot be converted by %T: %v", bind.ConversionError, typ, err))
	}
	d.value = result
	return nil
}
