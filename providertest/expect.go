package providertest

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/isoform-tf/isoform/providertest/internal/funcs"
	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/rules"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// Expect fails the test, and shows the differences, unless the value equals an HCL expression.
// That is first converted to the value's type, as an argument would be: ["b", "a"] may stand
// for a set, and attributes that an object leaves out stand for null.
//
//	w.Resource("quota_limit.a").Attr("threshold").Expect(`{ pct = 10.4 }`)
func (v Value) Expect(expression string) {
	v.t.Helper()
	got, sensitive := shape.Unmark(v.value)
	want, err := literal(expression, got.Type())
	switch {
	case err != nil:
		v.t.Fatalf("%s cannot be compared with the expected value: %v", v.name, err)
	case !rules.Same(got, want):
		v.t.Fatalf("%s differs (expected -> actual):%s", v.name, differences(shape.MarkPaths(want, sensitive), v.value))
	}
}

func differences(before, after cty.Value) string {
	var b strings.Builder
	for _, line := range render.Diff(before, after) {
		b.WriteString("\n  " + line.String())
	}
	return b.String()
}

// literal evaluates an expression that refers to nothing, as a value of type ty.
func literal(expression string, ty cty.Type) (cty.Value, error) {
	expr, diags := hclsyntax.ParseExpression([]byte(expression), "expression", hcl.InitialPos)
	if diags.HasErrors() {
		return cty.NilVal, report.FromHCL(diags)
	}
	value, diags := expr.Value(&hcl.EvalContext{Functions: funcs.Builtin()})
	if diags.HasErrors() {
		return cty.NilVal, report.FromHCL(diags)
	}
	value, _ = value.UnmarkDeep()
	if err := noExtras(value, ty); err != nil {
		return cty.NilVal, err
	}
	return convert.Convert(value, lenient(ty))
}

// noExtras finds attributes that ty does not have, which a conversion would drop in silence.
func noExtras(v cty.Value, ty cty.Type) error {
	if v.IsNull() || !v.CanIterateElements() {
		return nil
	}
	for key, element := range v.Elements() {
		var err error
		switch {
		case ty.IsCollectionType():
			err = noExtras(element, ty.ElementType())
		case ty.IsTupleType() && cty.UnknownVal(ty).HasIndex(key).RawEquals(cty.True):
			err = noExtras(element, cty.UnknownVal(ty).Index(key).Type())
		case !ty.IsObjectType() || key.Type() != cty.String:
		case ty.HasAttribute(key.AsString()):
			err = noExtras(element, ty.AttributeType(key.AsString()))
		default:
			err = fmt.Errorf("there is no attribute %q", key.AsString())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// lenient makes the attributes of ty optional, at every depth.
func lenient(ty cty.Type) cty.Type {
	switch {
	case ty.IsListType():
		return cty.List(lenient(ty.ElementType()))
	case ty.IsSetType():
		return cty.Set(lenient(ty.ElementType()))
	case ty.IsMapType():
		return cty.Map(lenient(ty.ElementType()))
	case ty.IsObjectType():
		types := map[string]cty.Type{}
		var all []string
		for name, attribute := range ty.AttributeTypes() {
			types[name], all = lenient(attribute), append(all, name)
		}
		return cty.ObjectWithOptionalAttrs(types, all)
	default:
		return ty
	}
}
