package config

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	tfaddr "github.com/hashicorp/terraform-registry-address"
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
		if l.hasRequiredProviders {
			l.fail(required.DefRange, "Duplicate required providers configuration", "There can be only one required_providers block. Merge them.")
		}
		l.hasRequiredProviders = true
		attrs, diags := required.Body.JustAttributes()
		l.check(diags)
		for _, a := range inOrder(attrs) {
			l.providerName(a.Name, a.NameRange)
			l.requirement(a.Expr)
		}
	}
}

// requirement reads an entry of required_providers: an object, or a bare version.
func (l *loader) requirement(entry hcl.Expression) {
	const invalid = "Invalid required_providers object"
	if _, isVersion := constantString(entry); isVersion {
		l.versionConstraint(entry)
		return
	}
	members, diags := hcl.ExprMap(entry)
	if diags.HasErrors() {
		l.fail(entry.Range(), invalid, "Write an object with source, version or both.")
	}
	for _, member := range members {
		switch name, _ := constantString(member.Key); name {
		case "source":
			l.source(member.Value)
		case "version":
			l.versionConstraint(member.Value)
		case "configuration_aliases":
			l.unsupported(member.Key.Range(), "the configuration_aliases argument")
		default:
			l.fail(member.Key.Range(), invalid, "It takes only source and version. Correct or remove this key.")
		}
	}
}

func (l *loader) source(expr hcl.Expression) {
	l.config.Source, _ = constantString(expr)
	if _, err := tfaddr.ParseProviderSource(l.config.Source); err != nil {
		l.fail(expr.Range(), "Invalid provider source string", "Write the source in quotes, as NAMESPACE/NAME or HOST/NAMESPACE/NAME.")
	}
}

var comparison = regexp.MustCompile(`^\s*(=|!=|[<>]=?|~>)?\s*v?\d+(\.\d+)*(-[\w.-]+)?(\+[\w.-]+)?\s*$`)

func (l *loader) versionConstraint(expr hcl.Expression) {
	text, _ := constantString(expr)
	for part := range strings.SplitSeq(text, ",") {
		if !comparison.MatchString(part) {
			l.fail(expr.Range(), "Invalid version constraint", `Write versions in quotes, with commas between them, such as ">= 1.2, < 2.0".`)
			return
		}
	}
}

// constantString returns the value of an expression if that is a string that depends on nothing.
func constantString(expr hcl.Expression) (string, bool) {
	value, diags := expr.Value(nil)
	if diags.HasErrors() || value.Type() != cty.String || value.IsNull() {
		return "", false
	}
	return value.AsString(), true
}
