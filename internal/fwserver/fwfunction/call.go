// Package fwfunction carries out a call of a provider's function, whatever the protocol.
//
// [Call] checks each argument against its parameter, gathers the variadic ones into one
// tuple, and runs the function. For join(separator, parts...):
//
//	arguments  "-", "a", "b"
//	Run gets   "-", ["a", "b"]
package fwfunction

import (
	"context"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// Call validates args, runs f and returns its result. There is one element of args for
// each argument in the call, of its parameter's type, and def has passed ValidateImplementation.
func Call(ctx context.Context, f function.Function, def function.Definition, args []attr.Value) (attr.Value, *function.FuncError) {
	fixed := len(def.Parameters)
	errs := make([]*function.FuncError, len(args))
	for i, value := range args {
		parameter := def.VariadicParameter
		if i < fixed {
			parameter = def.Parameters[i]
		}
		errs[i] = argument{parameter, int64(i), value}.validate(ctx)
	}
	if err := function.ConcatFuncErrors(errs...); err != nil {
		return nil, err
	}

	if def.VariadicParameter != nil {
		args = append(args[:fixed:fixed], tuple(ctx, args[fixed:]))
	}
	result, err := def.Return.NewResultData(ctx)
	if err != nil {
		return nil, err
	}
	resp := function.RunResponse{Result: result}
	f.Run(ctx, function.RunRequest{Arguments: function.NewArgumentsData(args)}, &resp)
	if resp.Error != nil {
		return nil, explained(resp.Error)
	}
	if resp.Result.Value() == nil {
		return nil, function.NewFuncError("the provider replaced the function's Result by an empty one. It must call Result.Set")
	}
	return resp.Result.Value(), nil
}

func tuple(ctx context.Context, values []attr.Value) attr.Value {
	types := make([]attr.Type, len(values))
	for i, value := range values {
		types[i] = value.Type(ctx)
	}
	return basetypes.NewTupleValueMust(types, values)
}

// explained gives an error without text some, lest it be dropped as no error at all.
func explained(err *function.FuncError) *function.FuncError {
	if err == nil || err.Text != "" {
		return err
	}
	return &function.FuncError{Text: "the provider reported an error without a message", FunctionArgument: err.FunctionArgument}
}
