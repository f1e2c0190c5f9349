package function_test

import (
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/types"
)

func TestValidateImplementation(t *testing.T) {
	a, text := function.StringParameter{Name: "a"}, function.StringReturn{}
	taking := func(p ...function.Parameter) function.Definition {
		return function.Definition{Parameters: p, Return: text}
	}
	dynamicField := map[string]attr.Type{"a": types.StringType, "b": types.DynamicType}
	for name, tt := range map[string]struct {
		definition function.Definition
		want       []string
	}{
		"no parameters":     {taking(), nil},
		"dynamic parameter": {taking(function.DynamicParameter{Name: "a"}), nil},
		"dynamic in object": {taking(function.ObjectParameter{Name: "a", AttributeTypes: dynamicField}), nil},
		"custom type":       {taking(function.ListParameter{Name: "a", CustomType: types.ListType{ElemType: types.DynamicType}}), nil},
		"no return":         {function.Definition{}, []string{"Return is nil"}},
		"nil parameter":     {taking(a, nil), []string{"Parameters[1] is nil"}},
		"no names":          {taking(function.BoolParameter{}, function.BoolParameter{}), []string{"Parameters[0] has no Name", "Parameters[1] has no Name"}},
		"repeated name": {
			function.Definition{Parameters: []function.Parameter{a, a}, VariadicParameter: a, Return: text},
			[]string{`Parameters[1] has the Name "a", as does Parameters[0]`, `VariadicParameter has the Name "a"`},
		},
		"no element type":       {taking(function.MapParameter{Name: "a"}), []string{"Parameters[0] lacks the type"}},
		"no inner element type": {function.Definition{Return: function.ListReturn{ElementType: types.SetType{}}}, []string{"Return lacks the type"}},
		"nil attribute type":    {function.Definition{Return: function.ObjectReturn{AttributeTypes: map[string]attr.Type{"a": nil}}}, []string{"Return lacks the type"}},
		"dynamic in list":       {taking(function.ListParameter{Name: "a", ElementType: types.DynamicType}), []string{"dynamic type inside"}},
		"dynamic deep in set": {
			function.Definition{Return: function.SetReturn{ElementType: types.TupleType{ElemTypes: []attr.Type{types.ObjectType{AttrTypes: dynamicField}}}}},
			[]string{"Return has a dynamic type inside"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var resp function.DefinitionValidateResponse
			tt.definition.ValidateImplementation(t.Context(), function.DefinitionValidateRequest{FuncName: "parse"}, &resp)
			if resp.Diagnostics.ErrorsCount() != len(tt.want) {
				t.Fatalf("got %v, want %q", resp.Diagnostics, tt.want)
			}
			for i, d := range resp.Diagnostics {
				if !strings.Contains(d.Detail(), tt.want[i]) || !strings.Contains(d.Detail(), `"parse"`) {
					t.Errorf("got %q, want the function's name and %q", d.Detail(), tt.want[i])
				}
			}
		})
	}
}
