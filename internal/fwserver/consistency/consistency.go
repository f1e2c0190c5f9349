// Package consistency explains why Terraform will reject the result of an apply.
// Terraform's own error names no remedy, and near a sensitive value no path. [Check]
// gives one warning for each place, such as:
//
//	labels[name="bug"].color was planned as "FF0000", but Create returned "ff0000".
//	Terraform will reject that. If the two mean the same, set Semantic: semantic.IgnoreCase{} ...
package consistency

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/path"
)

// limit is the most warnings for one result.
const limit = 10

// Check warns of each place at which state, the result of the named operation,
// breaks with the plan.
func Check(ctx context.Context, root *tree.Node, operation string, plan, state tftypes.Value) (diags diag.Diagnostics) {
	warn := func(p path.Path, place, planned, returned, remedy string) {
		diags.AddAttributeWarning(p, "Result Differs From Plan",
			fmt.Sprintf("%s was planned as %s, but %s returned %s. Terraform will reject that. %s", place, planned, operation, returned, remedy))
	}
	for d := range equality.Compatible.Differences(ctx, root, plan, state) {
		planned, returned := equality.Compatible.Format(d)
		if warn(d.Path, cmp.Or(d.Place, tfvalue.Place(d.Path)), planned, returned, remedy(d)); len(diags) == limit {
			break
		}
	}
	if len(diags) == 0 && !tfvalue.FullyKnown(state) {
		p, n, v := firstUnknown(root, state)
		planned, _ := tfvalue.At(ctx, plan, p)
		warn(p, tfvalue.Place(p), n.Format(planned), n.Format(v), "The provider must replace each unknown value, with null if there is none.")
	}
	return diags
}

// firstUnknown descends towards an unknown value, but not into a set or a secret.
func firstUnknown(n *tree.Node, v tftypes.Value) (path.Path, *tree.Node, tftypes.Value) {
	open := func(v tftypes.Value) bool { return !tfvalue.FullyKnown(v) }
	p := path.Empty()
	for v.IsKnown() && !n.Is(tree.Secret) && n.Kind >= tfvalue.List && n.Kind != tfvalue.Set {
		if n.Kind.IsSequence() {
			items := tfvalue.Items(v)
			i := slices.IndexFunc(items, open)
			p, n, v = p.AtListIndex(i), n.Item(i), items[i]
			continue
		}
		fields := tfvalue.Fields(v)
		keys := slices.Sorted(maps.Keys(fields))
		key := keys[slices.IndexFunc(keys, func(key string) bool { return open(fields[key]) })]
		if n.Kind == tfvalue.Map {
			p = p.AtMapKey(key)
		} else {
			p = p.AtName(key)
		}
		n, v = n.Entry(key), fields[key]
	}
	return p, n, v
}
