package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// terraform reads required_providers. Versions choose a binary, and the kit is given its server.
func (l *loader) terraform(b *hcl.Block) {
	body := l.refuse(b.Body, hcl.BodySchema{
		Attributes: arguments("required_version", "experiments", "language"),
		Blocks: []hcl.BlockHeaderSchema{
			{Type: "backend", LabelNames: []string{"type"}},
			{Type: "state_store", LabelNames: []string{"type"}},
			{Type: "provider_meta", LabelNames: []string{"provider"}},
			{Type: "cloud"},
		},
	})
	content, diags := body.Content(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "required_providers"}}})
	l.check(diags)
	for _, required := range content.Blocks {
		attrs, diags := required.Body.JustAttributes()
		l.check(diags)
		for _, a := range inOrder(attrs) {
			l.providerName(a.Name, a.NameRange)
			l.source(a.Expr)
		}
	}
}

// source reads the address from an entry of required_providers, which may also be a bare version.
func (l *loader) source(entry hcl.Expression) {
	members, _ := hcl.ExprMap(entry)
	for _, member := range members {
		if key, _ := member.Key.Value(nil); key.RawEquals(cty.StringVal("source")) {
			constant(l, &hcl.Attribute{Expr: member.Value}, &l.config.Source)
		}
	}
}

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
		Decl: Decl{ID: "output." + b.Labels[0], Range: b.DefRange, DependsOn: l.dependsOn(content.Attributes["depends_on"])},
		Name: b.Labels[0], Expr: content.Attributes["value"].Expr,
	}
	constant(l, content.Attributes["description"], new(string))
	constant(l, content.Attributes["sensitive"], &o.Sensitive)
	l.declare(o)
}

func (l *loader) dependsOn(a *hcl.Attribute) []string {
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
		ids = append(ids, id)
	}
	return ids
}

func list(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}
