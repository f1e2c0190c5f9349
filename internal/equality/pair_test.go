package equality_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

func TestRespelledElementsPairWithFewHookCalls(t *testing.T) {
	const count = 200
	for name, c := range map[string]struct {
		held, returned string
		mostCalls      int
	}{
		"case":              {"Host%d", "host%d", count},
		"white space":       {"a %d", "a%d", count},
		"trailing dot":      {"h%d.example", "h%d.example.", count},
		"key order":         {`{"b":%d,"a":true}`, `{"a": true, "b": %d}`, count},
		"nothing in common": {"0x%x", "%d", count * (count + 1) / 2},
	} {
		t.Run(name, func(t *testing.T) {
			var held, returned []tftypes.Value
			meaning, calls := map[string]int{}, 0
			for i := range count {
				a, b := fmt.Sprintf(c.held, i), fmt.Sprintf(c.returned, i)
				held, returned = append(held, tftypes.NewValue(tftypes.String, a)), append(returned, tftypes.NewValue(tftypes.String, b))
				meaning[a], meaning[b] = i, i
			}
			slices.Reverse(returned)
			set := tree.OfRaw(tftypes.Set{ElementType: tftypes.String})
			set.Elem.Compare = func(_ context.Context, a, b tftypes.Value) (bool, diag.Diagnostics) {
				calls++
				return meaning[tfvalue.Text(a)] == meaning[tfvalue.Text(b)], nil
			}

			p := equality.Returned(t.Context(), nil).Pair(tree.Finish(set), returned, held)
			for i, j := range p.Right {
				if j != count-1-i {
					t.Fatalf("element %d is paired with %d", i, j)
				}
			}
			if calls > c.mostCalls {
				t.Errorf("%d calls, want at most %d", calls, c.mostCalls)
			}
		})
	}
}

func TestEditedElementsCostFewHookCalls(t *testing.T) {
	const count = 1000
	var stored, edited []tftypes.Value
	for i := range count {
		stored = append(stored, tftypes.NewValue(tftypes.String, fmt.Sprint("a", i)))
		edited = append(edited, tftypes.NewValue(tftypes.String, fmt.Sprint("b", i)))
	}
	set, calls := tree.OfRaw(tftypes.Set{ElementType: tftypes.String}), 0
	set.Elem.Compare = func(context.Context, tftypes.Value, tftypes.Value) (bool, diag.Diagnostics) {
		calls++
		return false, nil
	}
	p := equality.Planning(t.Context()).Pair(tree.Finish(set), stored, edited)
	if slices.Max(p.Right) != equality.None || calls > 4*count {
		t.Errorf("%d calls for %d elements, of which one is paired with %d", calls, count, slices.Max(p.Right))
	}
}
