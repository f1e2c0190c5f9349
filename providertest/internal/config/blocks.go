package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// providerName accepts the names of the provider under test. One that has only functions takes the first name given.
func (l *loader) providerName(name string, where hcl.Range) {
	switch names := l.config.ProviderNames; {
	case len(names) == 0:
		l.config.ProviderNames = []string{name}
	case !slices.Contains(names, name):
		l.unsupported(where, "the provider "+name+", only the one under test ("+strings.Join(names, ", ")+")")
	}
}

func (l *loader) provider(b *hcl.Block) {
	l.providerName(b.Labels[0], b.DefRange)
	acceptBlocks(b.Body, l.schema.Config)
	body := l.refuse(b.Body, hcl.BodySchema{Attributes: arguments("alias", "version")})
	l.declare(&Provider{Decl: Decl{ID: ProviderID, Range: b.DefRange}, Body: body})
}

func (l *loader) locals(b *hcl.Block) {
	attrs, diags := b.Body.JustAttributes()
	l.check(diags)
	for _, a := range inOrder(attrs) {
		l.declare(&Local{Decl: Decl{ID: "local." + a.Name, Range: a.NameRange}, Expr: a.Expr})
	}
}

func (l *loader) output(b *hcl.Block) {
	body := l.refuse(b.Body, hcl.BodySchema{
		Attributes: arguments("ephemeral", "deprecated", "type"),
		Blocks:     []hcl.BlockHeaderSchema{{Type: "precondition"}},
	})
	content, diags := body.Content(&hcl.BodySchema{
		Attributes: append(arguments("description", "sensitive", "depends_on"), hcl.AttributeSchema{Name: "value", Required: true}),
	})
	if l.check(diags); diags.HasErrors() {
		return
	}
	o := &Output{
		Decl: Decl{ID: "output." + b.Labels[0], Range: b.DefRange, DependsOn: l.dependsOn("output."+b.Labels[0], content.Attributes["depends_on"])},
		Name: b.Labels[0], Expr: content.Attributes["value"].Expr,
	}
	constant(l, content.Attributes["description"], new(string))
	constant(l, content.Attributes["sensitive"], &o.Sensitive)
	l.declare(o)
}

func (l *loader) dependsOn(node string, a *hcl.Attribute) []string {
	if a == nil {
		return nil
	}
	exprs, diags := hcl.ExprList(a.Expr)
	l.check(diags)
	var ids []string
	for _, expr := range exprs {
		steps, diags := hcl.AbsTraversalForExpr(expr)
		if l.check(diags); diags.HasErrors() {
			continue
		}
		id, rest := l.target(steps)
		if slices.ContainsFunc(rest, isName) {
			l.fail(expr.Range(), "Invalid depends_on reference", "depends_on takes whole objects. Write %s.", id)
		}
		ids, l.awaited[node] = append(ids, id), append(l.awaited[node], steps)
	}
	return ids
}

func list(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}
