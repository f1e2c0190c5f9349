package attr_test

import (
	"testing"

	"github.com/isoform-tf/isoform/attr"
)

func TestValueStateString(t *testing.T) {
	for state, want := range map[attr.ValueState]string{
		0: "null", attr.ValueStateUnknown: "unknown", attr.ValueStateKnown: "known", 9: "ValueState(9)",
	} {
		if got := state.String(); got != want {
			t.Errorf("state %d prints as %q, want %q", uint8(state), got, want)
		}
	}
}
