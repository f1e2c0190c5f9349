package wire_test

import (
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// Terraform 1.3 sends each number that a float64 can hold as one, and compares by digits.
func TestAnIntegerSentAsAFloatKeepsItsDigits(t *testing.T) {
	number := node(tfvalue.NumberType)
	for sent, want := range map[float64]string{
		1 << 63:    "9223372036854775808",
		-(1 << 64): "-18446744073709551616",
		3 << 99:    "1901475900342344102245054808064",
		1e22:       "10000000000000000000000",
	} {
		data, err := msgpack.Marshal(sent)
		if err != nil {
			t.Fatal(err)
		}
		v, err := fromMsgPack(number, string(data))
		if err != nil {
			t.Fatal(err)
		}
		var got string
		if err := msgpack.Unmarshal(encoded(t, number, v).MsgPack, &got); err != nil || got != want {
			t.Errorf("%g comes back as %q and %v, want %s", sent, got, err, want)
		}
	}
}
