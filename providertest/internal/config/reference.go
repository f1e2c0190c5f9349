package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/report"
)

// Reference names a managed resource, an instance of it or a part of one, such as a.b[each.key].tags["x"].
type Reference struct {
	Resource addr.Resource
	// Key is nil if it names no instance.
	Key   hcl.Expression
	Range hcl.Range

	path []hcl.Expression // the names and indexes after the key
}

// unquoted returns the expression within a constant string, which is how JSON syntax writes a reference.
func unquoted(expr hcl.Expression) hcl.Expression {
	if text, ok := constantString(expr); ok {
		if inner, diags := hclsyntax.ParseExpression([]byte(text), expr.Range().Filename, expr.Range().Start); !diags.HasErrors() {
			return inner
		}
	}
	return expr
}

// step is a name, or else an index.
type step struct {
	name string
	key  hcl.Expression
}

// flatten returns the steps of a chain of names and indexes, or nothing if expr is something else.
func flatten(expr hcl.Expression) []step {
	var (
		steps []step
		rest  hcl.Traversal
	)
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		steps, rest = []step{{name: expr.Traversal.RootName()}}, expr.Traversal[1:]
	case *hclsyntax.RelativeTraversalExpr:
		steps, rest = flatten(expr.Source), expr.Traversal
	case *hclsyntax.IndexExpr:
		if steps = flatten(expr.Collection); steps != nil {
			steps = append(steps, step{key: expr.Key})
		}
	}
	if steps == nil {
		return nil
	}
	for _, next := range rest {
		switch next := next.(type) {
		case hcl.TraverseAttr:
			steps = append(steps, step{next.Name, hcl.StaticExpr(cty.StringVal(next.Name), next.SrcRange)})
		case hcl.TraverseIndex:
			steps = append(steps, step{key: hcl.StaticExpr(next.Key, next.SrcRange)})
		}
	}
	return steps
}

var notResources = []string{"var", "local", "data", "ephemeral", "list", "count", "each", "path", "self", "terraform"}

// reference reads expr, or fails under the title.
func (l *loader) reference(expr hcl.Expression, title string) (Reference, bool) {
	where := expr.Range()
	if _, native := expr.(hclsyntax.Expression); !native {
		expr = unquoted(expr)
	}
	steps := flatten(expr)
	switch {
	case len(steps) > 0 && steps[0].name == "module":
		l.unsupported(where, "a reference to a module")
		return Reference{}, false
	case len(steps) < 2 || steps[1].name == "" || slices.Contains(notResources, steps[0].name):
		l.fail(where, title, "This must name a managed resource. Write TYPE.NAME, without quotes.")
		return Reference{}, false
	}
	r := Reference{Resource: addr.Resource{Type: steps[0].name, Name: steps[1].name}, Range: where}
	if steps = steps[2:]; len(steps) > 0 && steps[0].name == "" {
		r.Key, steps = steps[0].key, steps[1:]
	}
	for _, s := range steps {
		r.path = append(r.path, s.key)
	}
	return r, true
}

// address is reference where no attribute may follow.
func (l *loader) address(a *hcl.Attribute) (Reference, bool) {
	const title = "Invalid address"
	r, ok := l.reference(a.Expr, title)
	if len(r.path) > 0 {
		l.fail(r.Range, title, "%s takes a resource or an instance, not an attribute. Remove the rest.", a.Name)
		return r, false
	}
	return r, ok
}

func (r Reference) variables() []hcl.Traversal {
	var all []hcl.Traversal
	if r.Key != nil {
		all = r.Key.Variables()
	}
	for _, key := range r.path {
		all = append(all, key.Variables()...)
	}
	return all
}

// Resolve evaluates the indexes, and returns the instance and the way from it to the part.
func (r Reference) Resolve(ctx *hcl.EvalContext) (addr.Instance, hcl.Traversal, error) {
	address := addr.Instance{Resource: r.Resource}
	if r.Key != nil {
		key, diags := r.Key.Value(ctx)
		if diags.HasErrors() {
			return address, nil, report.FromHCL(diags)
		}
		var ok bool
		if address.Key, ok = addr.KeyOf(key); !ok {
			return address, nil, report.At(r.Range, "Invalid index", "The key of an instance must be a string or a whole number, known during the plan and not sensitive.")
		}
	}
	var path hcl.Traversal
	for _, expr := range r.path {
		key, diags := expr.Value(ctx)
		if diags.HasErrors() {
			return address, nil, report.FromHCL(diags)
		}
		path = append(path, hcl.TraverseIndex{Key: key})
	}
	return address, path, nil
}
