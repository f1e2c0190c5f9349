package fwserver

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/internal/fwserver/fwfunction"
	"github.com/isoform-tf/isoform/internal/fwserver/protoschema"
	"github.com/isoform-tf/isoform/internal/fwserver/wire"
	"github.com/isoform-tf/isoform/internal/tree"
)

// GetFunctions checks and describes the functions.
func (s *Server) GetFunctions(ctx context.Context, _ *tfprotov6.GetFunctionsRequest) (*tfprotov6.GetFunctionsResponse, error) {
	resp := new(tfprotov6.GetFunctionsResponse)
	resp.Diagnostics = s.serve(ctx, func(c *call) { resp.Functions = c.describeFunctions() })
	return resp, nil
}

func (c *call) describeFunctions() map[string]*tfprotov6.Function {
	entries := functions.catalog(c)
	out := make(map[string]*tfprotov6.Function, len(entries))
	for _, name := range functions.names(c) {
		if def, ok := c.define(name, entries[name].create()); ok {
			out[name] = protoschema.Function(c.ctx, def)
		}
	}
	return out
}

func (c *call) define(name string, impl function.Function) (_ function.Definition, ok bool) {
	resp := ask(c.ctx, function.Function.Definition, impl, function.DefinitionRequest{})
	checked := function.DefinitionValidateResponse{Diagnostics: resp.Diagnostics}
	if !resp.Diagnostics.HasError() {
		resp.Definition.ValidateImplementation(c.ctx, function.DefinitionValidateRequest{FuncName: name}, &checked)
	}
	c.report(checked.Diagnostics...)
	return resp.Definition, !checked.Diagnostics.HasError()
}

// signature is a definition, compiled.
type signature struct {
	function.Definition
	parameters []*tree.Node // the variadic one last
	result     *tree.Node
}

func (c *call) signature(name string, e entry[function.Function]) signature {
	return remember(c, memoKey{functions.title, name}, func(c *call) (s signature) {
		def, ok := c.define(name, e.create())
		if !ok {
			return s
		}
		node := func(t attr.Type) *tree.Node { return tree.Finish(tree.OfType(c.ctx, t)) }
		s = signature{Definition: def, result: node(def.Return.GetType())}
		for _, p := range def.Parameters {
			s.parameters = append(s.parameters, node(p.GetType()))
		}
		if def.VariadicParameter != nil {
			s.parameters = append(s.parameters, node(def.VariadicParameter.GetType()))
		}
		return s
	})
}

// CallFunction runs a function. It has one error in place of diagnostics.
func (s *Server) CallFunction(ctx context.Context, req *tfprotov6.CallFunctionRequest) (*tfprotov6.CallFunctionResponse, error) {
	var result *tfprotov6.DynamicValue
	var err *function.FuncError
	for _, d := range s.serve(ctx, func(c *call) {
		if result, err = c.callFunction(req); err != nil {
			err = &function.FuncError{Text: c.cleaner()(err.Text), FunctionArgument: err.FunctionArgument}
		}
	}) {
		if d.Severity == tfprotov6.DiagnosticSeverityError {
			err = function.ConcatFuncErrors(err, function.NewFuncError(d.Summary+": "+d.Detail))
		}
	}
	resp := &tfprotov6.CallFunctionResponse{Result: result}
	if err != nil {
		resp.Result, resp.Error = nil, &tfprotov6.FunctionError{Text: err.Text, FunctionArgument: err.FunctionArgument}
	}
	return resp, nil
}

func (c *call) callFunction(req *tfprotov6.CallFunctionRequest) (*tfprotov6.DynamicValue, *function.FuncError) {
	e := functions.find(c, req.Name)
	if c.failed() {
		return nil, nil
	}
	sig := c.signature(req.Name, e)
	if c.failed() {
		return nil, nil
	}
	args, err := sig.decode(c.ctx, req.Arguments)
	if err != nil {
		return nil, err
	}
	result, err := fwfunction.Call(c.ctx, e.create(), sig.Definition, args)
	if err != nil {
		return nil, err
	}
	raw, fault := result.ToTerraformValue(c.ctx)
	if fault != nil {
		c.fail("Unable to Convert Function Result", "The result cannot be sent: %v. Report this to the provider's developers.", fault)
		return nil, nil
	}
	return c.encode(&layout{root: sig.result}, "Function Result", raw, wire.Passing), nil
}

func (s signature) decode(ctx context.Context, arguments []*tfprotov6.DynamicValue) ([]attr.Value, *function.FuncError) {
	if fixed := len(s.Parameters); len(arguments) < fixed || len(arguments) > fixed && s.VariadicParameter == nil {
		return nil, function.NewFuncError(fmt.Sprintf("Unexpected Function Arguments Data: the function has %d parameters, but the call has %d arguments.", fixed, len(arguments)))
	}
	values := make([]attr.Value, len(arguments))
	for i, argument := range arguments {
		n := s.parameters[min(i, len(s.parameters)-1)]
		raw, err := wire.Decode(n, unlessEmpty(argument))
		if err == nil {
			values[i], err = n.Type.ValueFromTerraform(ctx, raw)
		}
		if err != nil {
			return nil, function.NewArgumentFuncError(int64(i), fmt.Sprintf("Unable to Convert Function Argument: %v.", err))
		}
	}
	return values, nil
}
