package providertest

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/render"
)

// Value is a resource, an output, or a part of one.
type Value struct {
	t     T
	name  string
	value cty.Value
}

// missing stands in for a value after a failure, in case Fatalf returns.
func missing(t T, name string) Value { return Value{t, name, cty.NullVal(cty.DynamicPseudoType)} }

// Attr returns the part at a path such as name, rules[0].port or tags["env"], and fails the
// test if there is none. The elements of a set have no path: use [Value.Expect] or [Value.Get].
func (v Value) Attr(path string) Value {
	v.t.Helper()
	steps, err := parsePath(path)
	name := v.name + joinable(path)
	if err == nil {
		part, diags := steps.TraverseRel(v.value)
		if !diags.HasErrors() {
			return Value{v.t, name, part}
		}
		err = fmt.Errorf("there is no %s: %s", name, diags[0].Detail)
	}
	v.t.Fatalf("%v", err)
	return missing(v.t, name)
}

func joinable(path string) string {
	if strings.HasPrefix(path, "[") {
		return path
	}
	return "." + path
}

func parsePath(path string) (hcl.Traversal, error) {
	expr, diags := hclsyntax.ParseExpression([]byte("v"+joinable(path)), "", hcl.InitialPos)
	if !diags.HasErrors() {
		if steps, diags := hcl.AbsTraversalForExpr(expr); !diags.HasErrors() {
			return steps[1:], nil
		}
	}
	return nil, fmt.Errorf(`%q is not a path. Write one such as name, rules[0].port or tags["env"]`, path)
}

// IsNull reports whether the value is null.
func (v Value) IsNull() bool { return v.value.IsNull() }

// IsUnknown reports whether the value is known only after apply.
func (v Value) IsUnknown() bool { return !v.value.IsKnown() }

// IsSensitive reports whether Terraform hides the value as a whole.
func (v Value) IsSensitive() bool { return v.value.IsMarked() }

// String renders the value as in a configuration, such as "web" with its quotes, 10.4 or
// ["a", "b"]. What is sensitive or unknown shows as it does in a plan.
func (v Value) String() string { return render.Value(v.value) }
