package fwserver

import (
	"cmp"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
)

// report takes the provider's diagnostics. Their methods are its code too, so they
// run here, where a panic cannot come between a created object and its state.
func (c *call) report(diags ...diag.Diagnostic) {
	for _, d := range diags {
		if d != nil {
			c.guard(func() { c.diags = append(c.diags, plain(d)) })
		}
	}
}

// plain copies d into a type of ours.
func plain(d diag.Diagnostic) (out diag.Diagnostic) {
	summary := cmp.Or(d.Summary(), "The provider gave no summary")
	if d.Severity() == diag.SeverityWarning {
		out = diag.NewWarningDiagnostic(summary, d.Detail())
	} else {
		out = diag.NewErrorDiagnostic(summary, d.Detail())
	}
	if located, ok := d.(diag.DiagnosticWithPath); ok {
		return diag.WithPath(located.Path(), out)
	}
	return out
}

// flush hands over the diagnostics so far, without repeats.
func (c *call) flush() (out []*tfprotov6.Diagnostic) {
	if len(c.diags) == 0 {
		return nil
	}
	type gist struct {
		severity               diag.Severity
		summary, detail, place string
	}
	clean, seen := c.cleaner(), map[gist]bool{}
	// A set element in a path may be of a custom type. A panic adds one of ours.
	for len(c.diags) > 0 {
		d := c.diags[0]
		c.diags = c.diags[1:]
		c.guard(func() {
			sent := c.diagnostic(d, clean)
			if key := (gist{d.Severity(), d.Summary(), d.Detail(), sent.Attribute.String()}); !seen[key] {
				seen[key], out = true, append(out, sent)
			}
		})
	}
	return out
}

func (c *call) diagnostic(d diag.Diagnostic, clean func(string) string) *tfprotov6.Diagnostic {
	out := &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityError, Summary: clean(d.Summary()), Detail: clean(d.Detail())}
	if d.Severity() == diag.SeverityWarning {
		out.Severity = tfprotov6.DiagnosticSeverityWarning
	}
	if located, ok := d.(diag.DiagnosticWithPath); ok {
		out.Attribute = c.attributePath(located.Path(), clean)
	}
	return out
}

// attributePath translates p. Terraform gets no more than the way to a set, but the
// element would still reach the protocol's log, so it is left out if it may be secret.
// So is a secret map key.
func (c *call) attributePath(p path.Path, clean func(string) string) *tftypes.AttributePath {
	var steps []tftypes.AttributePathStep
	for _, step := range p.Steps() {
		switch step := step.(type) {
		case path.PathStepAttributeName:
			steps = append(steps, tftypes.AttributeName(sendable(string(step))))
		case path.PathStepElementKeyString:
			if text := step.String(); clean(text) != text {
				return tftypes.NewAttributePathWithSteps(steps)
			}
			steps = append(steps, tftypes.ElementKeyString(sendable(string(step))))
		case path.PathStepElementKeyInt:
			steps = append(steps, tftypes.ElementKeyInt(step))
		case path.PathStepElementKeyValue:
			if len(c.watched) > 0 || step.Value == nil {
				return tftypes.NewAttributePathWithSteps(steps)
			}
			element, err := step.ToTerraformValue(c.ctx)
			if text := step.Value.String(); err != nil || clean(text) != text {
				return tftypes.NewAttributePathWithSteps(steps)
			}
			steps = append(steps, tftypes.ElementKeyValue(element))
		}
	}
	return tftypes.NewAttributePathWithSteps(steps)
}

// deferral translates the Deferred of any package. They all number their reasons
// as the protocol does.
func deferral[Reason ~int32, D ~struct{ Reason Reason }](d *D) *tfprotov6.Deferred {
	if d == nil {
		return nil
	}
	return &tfprotov6.Deferred{Reason: tfprotov6.DeferredReason(struct{ Reason Reason }(*d).Reason)}
}

// orZero dereferences a part of a message that may have been left out.
func orZero[T any](p *T) (zero T) {
	if p == nil {
		return zero
	}
	return *p
}
