package engine

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// context holds the values that a node refers to.
func (w *walk) context(d *config.Decl) *hcl.EvalContext {
	values := map[string]cty.Value{"path": w.paths}
	for _, id := range d.Refs {
		if id != config.ProviderID {
			values[id] = w.values[id]
		}
	}
	return &hcl.EvalContext{Variables: nest(values), Functions: w.table}
}

// paths is the value of path. The one module is the working directory.
func paths() cty.Value {
	cwd, _ := filepath.Abs(".")
	return cty.ObjectVal(map[string]cty.Value{"module": cty.StringVal("."), "root": cty.StringVal("."), "cwd": cty.StringVal(filepath.ToSlash(cwd))})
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

func decodeMarked(body hcl.Body, o *shape.Object, ctx *hcl.EvalContext) (cty.Value, error) {
	marked, diags := hcldec.Decode(dynblock.Expand(body, ctx), o.Spec(), ctx)
	return marked, report.FromHCL(diags)
}

// decode evaluates a block that is never stored, and returns where its value is sensitive apart from it.
func decode(body hcl.Body, o *shape.Object, ctx *hcl.EvalContext) (cty.Value, []cty.Path, error) {
	marked, err := decodeMarked(body, o, ctx)
	if err != nil {
		return cty.NilVal, nil, err
	}
	value, sensitive := shape.Unmark(marked)
	return value, sensitive, nil
}

// configured is decode for a resource or data source, of which only what is write-only may be ephemeral.
// The error about that comes with the value.
func (in instance) configured() (cty.Value, []cty.Path, error) {
	schema := in.Schema.Object
	marked, err := decodeMarked(in.Body, schema, in.context)
	if declared := schema.Declared(); declared != schema && (err != nil || marked.ContainsMarked()) {
		// A real set words its errors as Terraform does, and takes on the marks of its elements.
		marked, err = decodeMarked(in.Body, declared, in.context)
	}
	if err != nil {
		return cty.NilVal, nil, err
	}
	value, sensitive, ephemeral := shape.Marks(marked)
	for _, path := range slices.DeleteFunc(ephemeral, in.Schema.InWriteOnly) {
		err = errors.Join(err, report.Diagnostic{
			Summary: "Invalid use of ephemeral value", Path: render.Path(render.Visible(path, marked)),
			Detail: "This attribute is stored, so it cannot take an ephemeral value. Only a write-only one can.",
		})
	}
	return schema.Recast(value), sensitive, err
}
