package fwfunction_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/internal/fwserver/fwfunction"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

var x = types.StringValue("x")

type run func(context.Context, function.RunRequest, *function.RunResponse)

func (run) Metadata(context.Context, function.MetadataRequest, *function.MetadataResponse)       {}
func (run) Definition(context.Context, function.DefinitionRequest, *function.DefinitionResponse) {}
func (f run) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	f(ctx, req, resp)
}

// echo returns the text of its two arguments.
var echo run = func(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var a, b attr.Value
	if resp.Error = req.Arguments.Get(ctx, &a, &b); resp.Error == nil {
		resp.Error = resp.Result.Set(ctx, fmt.Sprint(a, b))
	}
}

// checkedType rejects "bad" through the type.
type checkedType struct{ basetypes.StringType }

func (checkedType) Validate(_ context.Context, raw tftypes.Value, _ path.Path) (diags diag.Diagnostics) {
	if raw.Equal(tftypes.NewValue(tftypes.String, "bad")) {
		diags.AddError("Type", "bad")
	}
	return diags
}

// checkedValue rejects "worse" through the value.
type checkedValue struct{ basetypes.StringValue }

func (v checkedValue) ValidateParameter(_ context.Context, req function.ValidateParameterRequest, resp *function.ValidateParameterResponse) {
	if v.ValueString() == "worse" {
		resp.Error = function.NewArgumentFuncError(req.Position, "value")
	}
}

func TestCall(t *testing.T) {
	bad, worse := types.StringValue("bad"), types.StringValue("worse")
	plain, checked := function.StringParameter{}, function.StringParameter{CustomType: checkedType{}}
	twice := function.StringParameter{CustomType: checkedType{}, Validators: []function.StringParameterValidator{refuse{}, refuse{}}}
	const refusal = `basetypes.StringValue "x"`
	at := function.NewArgumentFuncError
	for name, tt := range map[string]struct {
		variadic function.Parameter
		args     []attr.Value
		want     string
		err      *function.FuncError
	}{
		"no variadic arguments":            {plain, []attr.Value{x}, `"x" []`, nil},
		"variadic arguments are one tuple": {plain, []attr.Value{x, bad, types.StringNull()}, `"x" ["bad",<null>]`, nil},
		"the type validates":               {checked, []attr.Value{bad, x, bad, bad}, "", at(2, "Type: bad\nType: bad")},
		"the value validates":              {checked, []attr.Value{x, checkedValue{worse}}, "", at(1, "value")},
		"the value replaces the type":      {checked, []attr.Value{x, checkedValue{bad}}, `"x" ["bad"]`, nil},
		"all validators see a base value":  {twice, []attr.Value{x, checkedValue{x}}, "", at(1, refusal+"\n"+refusal)},
		"an invalid value skips them":      {twice, []attr.Value{x, bad}, "", at(1, "Type: bad")},
	} {
		t.Run(name, func(t *testing.T) {
			def := function.Definition{Parameters: []function.Parameter{plain}, VariadicParameter: tt.variadic, Return: function.StringReturn{}}
			before := fmt.Sprint(tt.args)
			got, err := fwfunction.Call(t.Context(), echo, def, tt.args)
			if !err.Equal(tt.err) || (got == nil) != (tt.err != nil) || got != nil && !got.Equal(types.StringValue(tt.want)) {
				t.Errorf("got %v and %#v, want %s and %#v", got, err, tt.want, tt.err)
			}
			if fmt.Sprint(tt.args) != before {
				t.Errorf("the caller's arguments became %v", tt.args)
			}
		})
	}
}

func TestFailedRunHasAMessageAndNoResult(t *testing.T) {
	for want, spoil := range map[string]func(*function.RunResponse){
		"no such host":      func(resp *function.RunResponse) { resp.Error = function.NewFuncError("no such host") },
		"without a message": func(resp *function.RunResponse) { resp.Error = &function.FuncError{} },
		"Result.Set":        func(resp *function.RunResponse) { resp.Result = function.ResultData{} },
	} {
		var f run = func(_ context.Context, _ function.RunRequest, resp *function.RunResponse) { spoil(resp) }
		got, err := fwfunction.Call(t.Context(), f, function.Definition{Return: function.StringReturn{}}, nil)
		if got != nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v and %q, want only an error with %q", got, err, want)
		}
	}
}
