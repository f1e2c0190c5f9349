package engine

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// context holds the values that a node refers to.
func (w *walk) context(d *config.Decl) *hcl.EvalContext {
	values := map[string]cty.Value{}
	for _, id := range d.Refs {
		if id != config.ProviderID {
			values[id] = w.values[id]
		}
	}
	return &hcl.EvalContext{Variables: nest(values), Functions: w.table}
}

// nest turns dotted names into objects.
func nest(flat map[string]cty.Value) map[string]cty.Value {
	nested, groups := map[string]cty.Value{}, map[string]map[string]cty.Value{}
	for name, value := range flat {
		first, rest, dotted := strings.Cut(name, ".")
		switch {
		case !dotted:
			nested[name] = value
		case groups[first] == nil:
			groups[first] = map[string]cty.Value{rest: value}
		default:
			groups[first][rest] = value
		}
	}
	for name, group := range groups {
		nested[name] = cty.ObjectVal(nest(group))
	}
	return nested
}

func (w *walk) expression(expr hcl.Expression, d *config.Decl) (cty.Value, error) {
	value, diags := expr.Value(w.context(d))
	return value, report.FromHCL(diags)
}

// decode evaluates a block, and returns where its value is sensitive apart from it.
func decode(body hcl.Body, o *shape.Object, ctx *hcl.EvalContext) (cty.Value, []cty.Path, error) {
	marked, diags := hcldec.Decode(dynblock.Expand(body, ctx), o.Spec(), ctx)
	if diags.HasErrors() {
		return cty.NilVal, nil, report.FromHCL(diags)
	}
	value, sensitive := shape.Unmark(marked)
	return value, sensitive, nil
}
