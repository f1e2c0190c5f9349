// Package traps finds schemas that are valid but will hurt their users.
package traps

import (
	"regexp"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

var secretName = regexp.MustCompile(`(^|_)(password|passphrase|secret|(api|access|auth|refresh|bearer)_token|(api|private|secret|secret_access)_key)$|^token$`)

// Exposed warns of the strings that are named like secrets, but that plans would show.
func Exposed(o *shape.Object) []report.Diagnostic { return exposed(o, "") }

func exposed(o *shape.Object, prefix string) []report.Diagnostic {
	var found []report.Diagnostic
	for _, f := range o.Fields {
		switch {
		case f.Sensitive || f.WriteOnly:
		case f.Nested != nil:
			found = append(found, exposed(f.Nested, prefix+f.Name+".")...)
		case f.Type == cty.String && secretName.MatchString(f.Name):
			found = append(found, warning("Secret is not sensitive", prefix+f.Name,
				"The name suggests a secret, and plans will print its value. Set Sensitive, or WriteOnly to keep it out of the state too."))
		}
	}
	return found
}

func warning(summary, path, detail string) report.Diagnostic {
	return report.Diagnostic{Warning: true, Summary: summary, Path: path, Detail: detail}
}
