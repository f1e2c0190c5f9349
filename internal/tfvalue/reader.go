package tfvalue

import (
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Reader has the accessors for a walk over many values. What [tftypes.Value.As]
// writes to must be on the heap, so each plain accessor allocates, and a Reader
// does so once. It serves one goroutine. A nil Reader allocates as they do.
type Reader struct {
	text    string
	truth   bool
	items   []tftypes.Value
	fields  map[string]tftypes.Value
	numbers [2]big.Float
	turn    int
}

// Text is like the function.
func (r *Reader) Text(v tftypes.Value) string {
	if r == nil {
		return Text(v)
	}
	return into(v, &r.text)
}

// Truth is like the function.
func (r *Reader) Truth(v tftypes.Value) bool {
	if r == nil {
		return Truth(v)
	}
	return into(v, &r.truth)
}

// Items is like the function.
func (r *Reader) Items(v tftypes.Value) []tftypes.Value {
	if r == nil {
		return Items(v)
	}
	return into(v, &r.items)
}

// Fields is like the function.
func (r *Reader) Fields(v tftypes.Value) map[string]tftypes.Value {
	if r == nil {
		return Fields(v)
	}
	return into(v, &r.fields)
}

// Float is like the function, but only its last two results are valid.
func (r *Reader) Float(v tftypes.Value) *big.Float {
	if r == nil {
		return Float(v)
	}
	r.turn = 1 - r.turn
	x := &r.numbers[r.turn]
	if v.IsNull() || v.As(x) != nil {
		return new(big.Float)
	}
	return x
}

func into[T any](v tftypes.Value, place *T) (zero T) {
	if !Present(v) || v.As(place) != nil {
		return zero
	}
	return *place
}
