package fakeprovider

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// On limits faults to one kind of call.
func On(rpc RPC, faults ...Fault) Fault {
	return func(c *Call) {
		if c.RPC == rpc {
			for _, fault := range faults {
				fault(c)
			}
		}
	}
}

// Nth limits a fault to some calls of each kind, counted from 1.
func Nth(fault Fault, n ...int) Fault {
	return func(c *Call) {
		if slices.Contains(n, c.N) {
			fault(c)
		}
	}
}

// Set puts the value of an HCL expression, in which unknown is a value, into an attribute of the answer.
func Set(name, expression string) Fault {
	return func(c *Call) {
		if c.Value.IsNull() {
			return
		}
		ty := implied(c).AttributeType(name)
		c.Value = with(c.Value, name, must(convert.Convert(evaluate(expression), ty)))
	}
}

// KeepPrior answers with the prior value of an attribute.
func KeepPrior(name string) Fault {
	return func(c *Call) {
		if !c.Prior.IsNull() {
			c.Value = with(c.Value, name, c.Prior.GetAttr(name))
		}
	}
}

// Null answers with no object.
func Null(c *Call) { c.Value = cty.NullVal(implied(c)) }

// Prior answers with the prior object.
func Prior(c *Call) { c.Value = c.Prior }

// Legacy claims the tolerance that Terraform grants to SDKv2.
func Legacy(c *Call) { c.Legacy = true }

// Fail adds an error to the answer.
func Fail(summary string) Fault { return diagnose(tfprotov6.DiagnosticSeverityError, summary) }

// Warn adds a warning about the name attribute to the answer.
func Warn(summary string) Fault { return diagnose(tfprotov6.DiagnosticSeverityWarning, summary) }

func diagnose(severity tfprotov6.DiagnosticSeverity, summary string) Fault {
	return func(c *Call) {
		c.Diagnostics = append(c.Diagnostics, &tfprotov6.Diagnostic{
			Severity: severity, Summary: summary, Detail: "The fake API said so.", Attribute: Attribute("name"),
		})
	}
}

// Replace says that a path forces replacement.
func Replace(path *tftypes.AttributePath) Fault {
	return func(c *Call) { c.Replace = append(c.Replace, path) }
}

// Attribute is the path of a root attribute.
func Attribute(name string) *tftypes.AttributePath {
	return tftypes.NewAttributePath().WithAttributeName(name)
}
