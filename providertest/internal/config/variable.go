package config

import (
	"errors"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

func (l *loader) variable(b *hcl.Block) {
	body := l.refuse(b.Body, hcl.BodySchema{
		Attributes: arguments("deprecated", "const"),
		Blocks:     []hcl.BlockHeaderSchema{{Type: "validation"}},
	})
	content, diags := body.Content(&hcl.BodySchema{Attributes: arguments("type", "default", "description", "sensitive", "ephemeral", "nullable")})
	l.check(diags)
	v := &Variable{Decl: Decl{ID: "var." + b.Labels[0], Range: b.DefRange}, Name: b.Labels[0], Type: cty.DynamicPseudoType, Nullable: true}
	switch v.Name {
	case "source", "version", "providers", "count", "for_each", "lifecycle", "depends_on", "locals", "provider":
		l.fail(b.DefRange, "Invalid variable name", "Terraform reserves the name %q. Choose another.", v.Name)
	}
	constant(l, content.Attributes["description"], new(string))
	constant(l, content.Attributes["sensitive"], &v.Sensitive)
	constant(l, content.Attributes["ephemeral"], &v.Ephemeral)
	constant(l, content.Attributes["nullable"], &v.Nullable)
	if a := content.Attributes["type"]; a != nil {
		l.variableType(v, a.Expr)
	}
	if a := content.Attributes["default"]; a != nil {
		value, diags := a.Expr.Value(nil)
		l.check(diags)
		value, err := v.convert(value)
		if err == nil && value.IsNull() && !v.Nullable {
			err = errors.New("it is null, and the variable is not nullable")
		}
		if err != nil {
			l.fail(a.Range, "Invalid default value for variable", "The default does not suit %s: %v.", v.ID, err)
		}
		v.Default = &value
	}
	l.declare(v)
}

func (l *loader) variableType(v *Variable, expr hcl.Expression) {
	switch hcl.ExprAsKeyword(expr) {
	case "list":
		v.Type = cty.List(cty.DynamicPseudoType)
	case "map":
		v.Type = cty.Map(cty.DynamicPseudoType)
	default:
		ty, defaults, diags := typeexpr.TypeConstraintWithDefaults(expr)
		l.check(diags)
		if v.Type = ty; defaults != nil {
			v.fill = defaults.Apply
		}
	}
}

func (v *Variable) convert(value cty.Value) (cty.Value, error) {
	if v.fill != nil && !value.IsNull() {
		value = v.fill(value)
	}
	return convert.Convert(value, v.Type)
}

// Value returns the value of the variable, given those that the test set.
func (v *Variable) Value(given map[string]cty.Value) (cty.Value, error) {
	value, ok := given[v.Name]
	if !ok || value.IsNull() && !v.Nullable {
		if v.Default == nil {
			return cty.NilVal, report.Errorf("No value for required variable", "Give %s a default, or set it with SetVariables.", v.ID)
		}
		value = *v.Default
	}
	value, err := v.convert(value)
	if err != nil {
		reason := err.Error()
		if v.Sensitive || v.Ephemeral {
			reason = typeexpr.TypeString(v.Type) + " is required"
		}
		return cty.NilVal, report.Errorf("Invalid value for input variable", "The value does not suit %s: %s.", v.ID, reason)
	}
	if v.Sensitive {
		value = value.Mark(shape.Sensitive)
	}
	if v.Ephemeral {
		value = value.Mark(shape.Ephemeral)
	}
	return value, nil
}

// ParseVariables reads the text of a .tfvars file, in HCL or JSON syntax.
func ParseVariables(text string) (map[string]cty.Value, error) {
	body, err := parse(text, "terraform.tfvars")
	if err != nil {
		return nil, err
	}
	attrs, diags := body.JustAttributes()
	values := map[string]cty.Value{}
	for _, a := range inOrder(attrs) {
		value, more := a.Expr.Value(nil)
		values[a.Name], diags = value, diags.Extend(more)
	}
	return values, report.FromHCL(diags)
}
