package broad

import (
	"context"
	"math/big"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework-validators/int32validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func (broadProvider) Functions(context.Context) []func() function.Function {
	return []func() function.Function{
		echo[*bool]("bool", function.BoolParameter{Name: "v", AllowNullValue: true}, function.BoolReturn{}),
		echo[string]("string", function.StringParameter{Name: "v", MarkdownDescription: "Any *text*."}, function.StringReturn{}),
		echo[int32]("int32", function.Int32Parameter{Name: "v", Validators: []function.Int32ParameterValidator{int32validator.AtMost(100)}}, function.Int32Return{}),
		echo[types.Int64]("int64", function.Int64Parameter{Name: "v", AllowUnknownValues: true}, function.Int64Return{}),
		echo[types.Float32]("float32", function.Float32Parameter{Name: "v"}, function.Float32Return{}),
		echo[float64]("float64", function.Float64Parameter{Name: "v"}, function.Float64Return{}),
		echo[*big.Float]("number", function.NumberParameter{Name: "v"}, function.NumberReturn{}),
		echo[[]*string]("list", function.ListParameter{Name: "v", ElementType: types.StringType}, function.ListReturn{ElementType: types.StringType}),
		echo[types.Set]("set", function.SetParameter{Name: "v", ElementType: types.BoolType}, function.SetReturn{ElementType: types.BoolType}),
		echo[map[string]int]("map", function.MapParameter{Name: "v", ElementType: types.Int64Type}, function.MapReturn{ElementType: types.Int64Type}),
		echo[point]("object", function.ObjectParameter{Name: "v", AttributeTypes: pointType}, function.ObjectReturn{AttributeTypes: pointType}),
		echo[types.Dynamic]("dynamic", function.DynamicParameter{Name: "v", AllowNullValue: true, AllowUnknownValues: true}, function.DynamicReturn{}),
		echo[jsontypes.Normalized]("json",
			function.StringParameter{Name: "v", CustomType: jsontypes.NormalizedType{}}, function.StringReturn{CustomType: jsontypes.NormalizedType{}}),
		func() function.Function { return join{} },
	}
}

// echoFunction returns its argument, after a trip through the Go type T.
type echoFunction[T any] struct {
	name       string
	definition function.Definition
}

func echo[T any](kind string, parameter function.Parameter, result function.Return) func() function.Function {
	return func() function.Function {
		return echoFunction[T]{"echo_" + kind, function.Definition{Parameters: []function.Parameter{parameter}, Return: result}}
	}
}

func (f echoFunction[T]) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = f.name
}

func (f echoFunction[T]) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = f.definition
}

func (echoFunction[T]) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var v T
	if resp.Error = req.Arguments.Get(ctx, &v); resp.Error == nil {
		resp.Error = resp.Result.Set(ctx, v)
	}
}

// join is a variadic function.
type join struct{}

func (join) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "join"
}

func (join) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Summary:           "Joins strings.",
		Description:       "No part may be empty.",
		Parameters:        []function.Parameter{function.StringParameter{Name: "separator"}},
		VariadicParameter: function.StringParameter{Name: "parts", Validators: []function.StringParameterValidator{stringvalidator.LengthAtLeast(1)}},
		Return:            function.StringReturn{},
	}
}

func (join) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var separator string
	var parts []string
	if resp.Error = req.Arguments.Get(ctx, &separator, &parts); resp.Error == nil {
		resp.Error = resp.Result.Set(ctx, strings.Join(parts, separator))
	}
}
