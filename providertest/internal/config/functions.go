package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/funcs"
)

// refuseFunctions reports the calls to functions that the kit leaves out. It cannot wait for
// them to fail, since try and can would then give another result than in Terraform.
func (l *loader) refuseFunctions(body hcl.Body) {
	var calls []*hclsyntax.FunctionCallExpr
	if native, ok := body.(*hclsyntax.Body); ok {
		calls = funcs.LeftOut(native)
	} else {
		members, _ := body.JustAttributes() // What is wrong with the body is reported when it is read.
		for _, a := range members {
			calls = append(calls, leftOutInJSON(a.Expr)...)
		}
	}
	slices.SortFunc(calls, func(a, b *hclsyntax.FunctionCallExpr) int { return a.NameRange.Start.Byte - b.NameRange.Start.Byte })
	for _, call := range calls {
		l.unsupported(call.NameRange, "the function "+call.Name)
	}
}

// leftOutInJSON searches the strings in a JSON value, each of which is a template.
func leftOutInJSON(expr hcl.Expression) []*hclsyntax.FunctionCallExpr {
	parts, _ := hcl.ExprList(expr)
	members, _ := hcl.ExprMap(expr)
	for _, member := range members {
		parts = append(parts, member.Key, member.Value)
	}
	var calls []*hclsyntax.FunctionCallExpr
	for _, part := range parts {
		calls = append(calls, leftOutInJSON(part)...)
	}
	if len(parts) > 0 {
		return calls
	}
	if text, _ := expr.Value(nil); text.Type() == cty.String {
		if template, diags := hclsyntax.ParseTemplate([]byte(text.AsString()), expr.Range().Filename, expr.Range().Start); !diags.HasErrors() {
			return funcs.LeftOut(template)
		}
	}
	return nil
}
