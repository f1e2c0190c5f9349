package tfvalue

import (
	"context"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/path"
)

// At returns what lies at p within v, if anything does.
func At(ctx context.Context, v tftypes.Value, p path.Path) (tftypes.Value, bool) {
	for _, step := range p.Steps() {
		var ok bool
		if v, ok = Child(ctx, v, step); !ok {
			return tftypes.Value{}, false
		}
	}
	return v, true
}

// Child returns what step leads to from v, if anything.
func Child(ctx context.Context, v tftypes.Value, step path.PathStep) (child tftypes.Value, ok bool) {
	i := -1
	switch step := step.(type) {
	case path.PathStepAttributeName:
		child, ok = Fields(v)[string(step)]
		return child, ok
	case path.PathStepElementKeyString:
		if child, ok = Fields(v)[string(step)]; !ok {
			child, ok = Fields(v)[Normal(string(step))]
		}
		return child, ok
	case path.PathStepElementKeyInt:
		i = int(step)
	case path.PathStepElementKeyValue:
		i = IndexOf(ctx, Items(v), step.Value)
	}
	if items := Items(v); 0 <= i && i < len(items) {
		return items[i], true
	}
	return child, false
}

// lastFound remembers, by the size of the set, where a search last ended. Hooks
// look up each element of a set in turn, so starting there keeps the total
// linear. Any position is correct to start from.
var lastFound [61]atomic.Int32

// IndexOf returns the position of member among the elements of a set, or -1.
func IndexOf(ctx context.Context, elements []tftypes.Value, member attr.Value) int {
	if member == nil {
		return -1
	}
	want, err := member.ToTerraformValue(ctx)
	if err != nil {
		return -1
	}
	last := &lastFound[len(elements)%len(lastFound)]
	start := int(last.Load())
	for offset := range elements {
		if i := (start + offset) % len(elements); Equal(elements[i], want) {
			last.Store(int32(i))
			return i
		}
	}
	return -1
}
