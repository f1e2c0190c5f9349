package fwserver

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/path"
)

type watch struct {
	root  *tree.Node
	value tftypes.Value
}

// watch notes a value. Its secrets are looked for only if there is a message.
func (c *call) watch(root *tree.Node, v tftypes.Value) {
	if root.Has(tree.Secret) {
		c.watched = append(c.watched, watch{root, v})
	}
}

// cleaner returns the function that makes a text fit to leave the provider.
func (c *call) cleaner() func(string) string {
	secrets := slices.Clone(c.setup.secrets)
	for _, w := range c.watched {
		secrets.Collect(w.root, w.value)
	}
	mask := secrets.Masker()
	return func(text string) string { return sendable(mask(text)) }
}

// sendable mends a text for gRPC, which drops a whole response over one invalid byte.
func sendable(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// flush hands over the diagnostics so far.
func (c *call) flush() (out []*tfprotov6.Diagnostic) {
	if len(c.diags) == 0 {
		return nil
	}
	clean := c.cleaner()
	// A diagnostic's methods are the provider's code too. A panic adds one of ours.
	for len(c.diags) > 0 {
		d := c.diags[0]
		c.diags = c.diags[1:]
		c.guard(func() { out = append(out, c.diagnostic(d, clean)) })
	}
	return out
}

func (c *call) diagnostic(d diag.Diagnostic, clean func(string) string) *tfprotov6.Diagnostic {
	out := &tfprotov6.Diagnostic{
		Severity: tfprotov6.DiagnosticSeverityError,
		Summary:  clean(cmp.Or(d.Summary(), "The provider gave no summary")),
		Detail:   clean(d.Detail()),
	}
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
func (c *call) attributePath(p path.Path, clean func(string) string) *tftypes.AttributePath {
	var steps []tftypes.AttributePathStep
	for _, step := range p.Steps() {
		switch step := step.(type) {
		case path.PathStepAttributeName:
			steps = append(steps, tftypes.AttributeName(sendable(string(step))))
		case path.PathStepElementKeyString:
			steps = append(steps, tftypes.ElementKeyString(clean(string(step))))
		case path.PathStepElementKeyInt:
			steps = append(steps, tftypes.ElementKeyInt(step))
		case path.PathStepElementKeyValue:
			if len(c.watched) > 0 || step.Value == nil {
				return tftypes.NewAttributePathWithSteps(steps)
			}
			element, err := step.ToTerraformValue(c.ctx)
			if err != nil {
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

// granted returns a client's capabilities, of which it may have sent none.
func granted[Capabilities any](sent *Capabilities) (none Capabilities) {
	if sent == nil {
		return none
	}
	return *sent
}
