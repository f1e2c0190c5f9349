package fwfunction_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/internal/fwserver/fwfunction"
	"github.com/isoform-tf/isoform/types"
)

// refuse validates every kind, and rejects each value with its description.
type refuse struct{}

type response = function.ParameterValidatorResponse

func describe[V attr.Value](req function.ParameterValidatorRequest[V]) *function.FuncError {
	return function.NewArgumentFuncError(req.ArgumentPosition, fmt.Sprintf("%T %s", req.Value, req.Value))
}

func (refuse) ValidateParameterBool(_ context.Context, req function.BoolParameterValidatorRequest, resp *response) {
	resp.Error = describe(req)
}

func (refuse) ValidateParameterDynamic(_ context.Context, req function.DynamicParameterValidatorRequest, resp *response) {
	resp.Error = describe(req)
}

func (refuse) ValidateParameterFloat32(_ context.Context, req function.Float32ParameterValidatorRequest, resp *response) {
	resp.Error = describe(req)
}

func (refuse) ValidateParameterFloat64(_ context.Context, req function.Float64ParameterValidatorRequest, resp *response) {
	resp.Error = describe(req)
}

func (refuse) ValidateParameterInt32(_ context.Context, req function.Int32ParameterValidatorRequest, resp *response) {
	resp.Error = describe(req)
}

func (refuse) ValidateParameterInt64(_ context.Context, req function.Int64ParameterValidatorRequest, resp *response) {
	resp.Error = describe(req)
}

func (refuse) ValidateParameterList(_ context.Context, req function.ListParameterValidatorRequest, resp *response) {
	resp.Error = describe(req)
}

func (refuse) ValidateParameterMap(_ context.Context, req function.MapParameterValidatorRequest, resp *response) {
	resp.Error = describe(req)
}

func (refuse) ValidateParameterNumber(_ context.Context, req function.NumberParameterValidatorRequest, resp *response) {
	resp.Error = describe(req)
}

func (refuse) ValidateParameterObject(_ context.Context, req function.ObjectParameterValidatorRequest, resp *response) {
	resp.Error = describe(req)
}

func (refuse) ValidateParameterSet(_ context.Context, req function.SetParameterValidatorRequest, resp *response) {
	resp.Error = describe(req)
}

func (refuse) ValidateParameterString(_ context.Context, req function.StringParameterValidatorRequest, resp *response) {
	resp.Error = describe(req)
}

func TestValidatorsOfEveryKindRun(t *testing.T) {
	for _, tt := range []struct {
		parameter function.Parameter
		value     attr.Value
	}{
		{function.BoolParameter{Validators: []function.BoolParameterValidator{refuse{}}}, types.BoolValue(true)},
		{function.DynamicParameter{Validators: []function.DynamicParameterValidator{refuse{}}}, types.DynamicValue(x)},
		{function.Float32Parameter{Validators: []function.Float32ParameterValidator{refuse{}}}, types.Float32Value(1)},
		{function.Float64Parameter{Validators: []function.Float64ParameterValidator{refuse{}}}, types.Float64Value(1)},
		{function.Int32Parameter{Validators: []function.Int32ParameterValidator{refuse{}}}, types.Int32Value(1)},
		{function.Int64Parameter{Validators: []function.Int64ParameterValidator{refuse{}}}, types.Int64Value(1)},
		{function.ListParameter{ElementType: types.StringType, Validators: []function.ListParameterValidator{refuse{}}}, types.ListNull(types.StringType)},
		{function.MapParameter{ElementType: types.StringType, Validators: []function.MapParameterValidator{refuse{}}}, types.MapUnknown(types.StringType)},
		{function.NumberParameter{Validators: []function.NumberParameterValidator{refuse{}}}, types.NumberNull()},
		{function.ObjectParameter{Validators: []function.ObjectParameterValidator{refuse{}}}, types.ObjectNull(nil)},
		{function.SetParameter{ElementType: types.StringType, Validators: []function.SetParameterValidator{refuse{}}}, types.SetNull(types.StringType)},
		{function.StringParameter{Validators: []function.StringParameterValidator{refuse{}}}, x},
	} {
		def := function.Definition{Parameters: []function.Parameter{function.StringParameter{}, tt.parameter}, Return: function.StringReturn{}}
		_, err := fwfunction.Call(t.Context(), echo, def, []attr.Value{x, tt.value})
		if want := function.NewArgumentFuncError(1, fmt.Sprintf("%T %s", tt.value, tt.value)); !err.Equal(want) {
			t.Errorf("%T gives %q, want %q at position 1", tt.parameter, err, want)
		}
	}
}
