package fwfunction

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/attr/xattr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/types/basetypes"
)

type argument struct {
	parameter function.Parameter
	position  int64
	value     attr.Value
}

func (a argument) validate(ctx context.Context) *function.FuncError {
	if err := a.validateType(ctx); err != nil {
		return err
	}
	for _, validators := range kinds {
		if err := validators(ctx, a); err != nil {
			return err
		}
	}
	return nil
}

func (a argument) validateType(ctx context.Context) *function.FuncError {
	if v, ok := a.value.(function.ValidateableParameter); ok {
		var resp function.ValidateParameterResponse
		v.ValidateParameter(ctx, function.ValidateParameterRequest{Position: a.position}, &resp)
		return explained(resp.Error)
	}
	t, ok := a.parameter.GetType().(xattr.TypeWithValidate)
	if !ok {
		return nil
	}
	raw, err := a.value.ToTerraformValue(ctx)
	if err != nil {
		return a.fail("the argument cannot be converted for validation: " + err.Error())
	}
	return a.failure(ctx, t.Validate(ctx, raw, path.Empty()))
}

func (a argument) fail(text string) *function.FuncError {
	return function.NewArgumentFuncError(a.position, text)
}

func (a argument) failure(ctx context.Context, diags diag.Diagnostics) *function.FuncError {
	if err := function.FuncErrorFromDiags(ctx, diags); err != nil {
		return a.fail(err.Text)
	}
	return nil
}

var kinds = [...]func(context.Context, argument) *function.FuncError{
	kind(basetypes.BoolValuable.ToBoolValue, function.BoolParameterValidator.ValidateParameterBool),
	kind(basetypes.DynamicValuable.ToDynamicValue, function.DynamicParameterValidator.ValidateParameterDynamic),
	kind(basetypes.Float32Valuable.ToFloat32Value, function.Float32ParameterValidator.ValidateParameterFloat32),
	kind(basetypes.Float64Valuable.ToFloat64Value, function.Float64ParameterValidator.ValidateParameterFloat64),
	kind(basetypes.Int32Valuable.ToInt32Value, function.Int32ParameterValidator.ValidateParameterInt32),
	kind(basetypes.Int64Valuable.ToInt64Value, function.Int64ParameterValidator.ValidateParameterInt64),
	kind(basetypes.ListValuable.ToListValue, function.ListParameterValidator.ValidateParameterList),
	kind(basetypes.MapValuable.ToMapValue, function.MapParameterValidator.ValidateParameterMap),
	kind(basetypes.NumberValuable.ToNumberValue, function.NumberParameterValidator.ValidateParameterNumber),
	kind(basetypes.ObjectValuable.ToObjectValue, function.ObjectParameterValidator.ValidateParameterObject),
	kind(basetypes.SetValuable.ToSetValue, function.SetParameterValidator.ValidateParameterSet),
	kind(basetypes.StringValuable.ToStringValue, function.StringParameterValidator.ValidateParameterString),
}

// kind returns a check that runs a parameter's validators if they are of type Validator.
func kind[Valuable, V attr.Value, Validator any](
	convert func(Valuable, context.Context) (V, diag.Diagnostics),
	run func(Validator, context.Context, function.ParameterValidatorRequest[V], *function.ParameterValidatorResponse),
) func(context.Context, argument) *function.FuncError {
	return func(ctx context.Context, a argument) *function.FuncError {
		p, ok := a.parameter.(interface{ GetValidators() []Validator })
		if !ok || len(p.GetValidators()) == 0 {
			return nil
		}
		valuable, ok := a.value.(Valuable)
		if !ok {
			return a.fail(fmt.Sprintf("the parameter's validators need a %T, but its type makes a %T. The provider must embed the one in the other", *new(V), a.value))
		}
		value, diags := convert(valuable, ctx)
		if err := a.failure(ctx, diags); err != nil {
			return err
		}
		var errs []*function.FuncError
		for _, validator := range p.GetValidators() {
			var resp function.ParameterValidatorResponse
			run(validator, ctx, function.ParameterValidatorRequest[V]{ArgumentPosition: a.position, Value: value}, &resp)
			errs = append(errs, explained(resp.Error))
		}
		return function.ConcatFuncErrors(errs...)
	}
}
