package attr

import (
	"context"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// What [Value.String] shows in place of data.
const (
	NullValueString    = "<null>"
	UnknownValueString = "<unknown>"
	UnsetValueString   = "<unset>"
)

// Value is a piece of configuration, plan or state. It is null, unknown or known.
type Value interface {
	// Type returns the type that the value belongs to.
	Type(context.Context) Type

	// ToTerraformValue converts the value to Terraform's own representation.
	ToTerraformValue(context.Context) (tftypes.Value, error)

	// Equal reports whether type, state and data are all the same.
	Equal(Value) bool

	// IsNull reports whether the value is absent.
	IsNull() bool

	// IsUnknown reports whether the value is decided only during apply.
	// A known collection can still hold unknown elements.
	IsUnknown() bool

	// String renders the value for people. It may lose detail, so never parse or send it.
	String() string
}

// ValueState tells null, unknown and known values apart. Its zero value is null.
type ValueState uint8

// The states of a value.
const (
	ValueStateNull ValueState = iota
	ValueStateUnknown
	ValueStateKnown
)

// String returns "null", "unknown" or "known".
func (s ValueState) String() string {
	switch s {
	case ValueStateNull:
		return "null"
	case ValueStateUnknown:
		return "unknown"
	case ValueStateKnown:
		return "known"
	}
	return "ValueState(" + strconv.Itoa(int(s)) + ")"
}
