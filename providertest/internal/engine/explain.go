package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/rules"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// The titles under which Terraform rejects a provider's answers.
const (
	invalidPlan        = "Provider produced invalid plan"
	invalidObject      = "Provider produced invalid object"
	invalidUpgrade     = "Invalid resource state upgrade"
	invalidMove        = "Provider returned invalid value"
	invalidResult      = "Provider returned invalid result object after apply"
	inconsistentPlan   = "Provider produced inconsistent final plan"
	inconsistentResult = "Provider produced inconsistent result after apply"
)

// view is a marked object to quote from, and what to call it.
type view struct {
	label string
	value cty.Value
}

// explain turns broken rules into errors that show what each view holds at the place.
func explain(summary string, found []rules.Violation, views ...view) error {
	var errs []error
	for _, violation := range found {
		path := violation.Path
		for _, v := range views {
			path = render.Visible(path, v.value)
		}
		var b strings.Builder
		switch {
		case len(path) < len(violation.Path):
			b.WriteString("Something in " + render.Path(path))
		case len(path) == 0:
			b.WriteString("The resource")
		default:
			b.WriteString(render.Path(path))
		}
		b.WriteString(" " + violation.Reason + ".")
		if len(path) > 0 {
			quote(&b, path, views)
		}
		errs = append(errs, report.Diagnostic{Summary: summary, Detail: b.String(), Path: render.Path(path)})
	}
	return errors.Join(errs...)
}

// quote hides every view if one of them holds a secret, which the others may hold unmarked.
func quote(b *strings.Builder, path cty.Path, views []view) {
	secret := false
	for _, v := range views {
		value, ok := render.At(v.value, path)
		secret = secret || ok && value.ContainsMarked()
	}
	for _, v := range views {
		value, ok := render.At(v.value, path)
		if !ok {
			continue
		}
		if secret {
			value = value.Mark(shape.Sensitive)
		}
		fmt.Fprintf(b, "\n  %-11s %s", v.label+":", render.Value(value))
	}
}

// checkKnown rejects an object that holds an unknown value.
func checkKnown(summary string, o Object) error {
	return checkObject(summary, o, rules.Unknowns(o.Value))
}

// checkWriteOnly rejects an object that holds a write-only value.
func checkWriteOnly(summary string, o Object) error {
	return checkObject(summary, o, rules.WriteOnly(o.Schema.Object, o.Value))
}

func checkObject(summary string, o Object, found []rules.Violation) error {
	if len(found) == 0 {
		return nil
	}
	return explain(summary, found, view{"returned", o.shown()})
}

func checkIdentity(o Object) error {
	return explain("Provider produced invalid identity", rules.Unknowns(o.Identity))
}
