package providertest

import (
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
// test if there is none.
//
// An object in a set, list or map can also be chosen by its attributes, as in
// labels[name="bug"].color or rules[port=80, protocol="tcp"]. Exactly one must match.
func (v Value) Attr(path string) Value {
	v.t.Helper()
	name := v.name + joinable(path)
	part, err := follow(v.value, path, name)
	if err != nil {
		v.t.Fatalf("%v", err)
		return missing(v.t, name)
	}
	return Value{v.t, name, part}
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
