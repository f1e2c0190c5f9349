// Package function is what a provider implements to add functions to Terraform's language.
// Start with [Function].
package function

import (
	"context"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
)

//go:generate go run ../internal/cmd/genfunction

// Function computes a value from its arguments. It must be pure: Terraform calls it at any
// stage, without configuring the provider, and fails if the same arguments give another
// result.
type Function interface {
	// Metadata names the function.
	Metadata(context.Context, MetadataRequest, *MetadataResponse)

	// Definition describes the parameters and the result.
	Definition(context.Context, DefinitionRequest, *DefinitionResponse)

	// Run computes the result. It is called only if every argument passed validation.
	Run(context.Context, RunRequest, *RunResponse)
}

// MetadataRequest is the input of [Function.Metadata].
type MetadataRequest struct{}

// MetadataResponse is the output of [Function.Metadata].
type MetadataResponse struct {
	// Name has no provider prefix: users call provider::acme::name().
	Name string
}

// DefinitionRequest is the input of [Function.Definition].
type DefinitionRequest struct{}

// DefinitionResponse is the output of [Function.Definition].
type DefinitionResponse struct {
	// Definition is the function's signature and documentation.
	Definition Definition

	// Diagnostics holds errors and warnings for the user. An error stops the provider from
	// loading.
	Diagnostics diag.Diagnostics
}

// RunRequest is the input of [Function.Run].
type RunRequest struct {
	// Arguments holds a value for each parameter.
	Arguments ArgumentsData
}

// RunResponse is the output of [Function.Run].
type RunResponse struct {
	// Error makes the call fail. Use [ConcatFuncErrors] to add to it.
	Error *FuncError

	// Result starts as an unknown value of the return type. Call its Set method.
	Result ResultData
}

// ValidateableParameter is a custom value that checks itself when it is passed as an argument.
type ValidateableParameter interface {
	// ValidateParameter runs before the parameter's validators.
	ValidateParameter(context.Context, ValidateParameterRequest, *ValidateParameterResponse)
}

// ValidateParameterRequest is the input of [ValidateableParameter].
type ValidateParameterRequest struct {
	// Position is the argument's place in the call, from zero. Pass it to [NewArgumentFuncError].
	Position int64
}

// ValidateParameterResponse is the output of [ValidateableParameter].
type ValidateParameterResponse struct {
	// Error rejects the argument.
	Error *FuncError
}

// ParameterValidatorRequest is the input of a parameter's validator.
// Each kind has an alias, such as [StringParameterValidatorRequest].
type ParameterValidatorRequest[V attr.Value] struct {
	// ArgumentPosition is the argument's place in the call, from zero. Pass it to [NewArgumentFuncError].
	ArgumentPosition int64

	// Value is the argument. It may be null or unknown if the parameter allows that.
	Value V
}

// ParameterValidatorResponse is the output of a parameter's validator.
type ParameterValidatorResponse struct {
	// Error rejects the argument.
	Error *FuncError
}
