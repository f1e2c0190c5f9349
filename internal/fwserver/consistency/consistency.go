// Package consistency explains why Terraform will reject the result of an apply.
// Terraform's own error names no remedy, and near a sensitive value no path.
package consistency

import (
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
	"github.com/isoform-tf/isoform/semantic"
)

// limit is the most warnings for one result.
const limit = 10

// compatible is what Terraform demands of a plan (left) and its result (right).
var compatible = equality.Relation{Wildcard: equality.Unknowns, Merging: true}

// Check warns of each place at which state, the result of the named operation,
// breaks with the plan.
func Check(ctx context.Context, root *tree.Node, operation string, plan, state tftypes.Value) (diags diag.Diagnostics) {
	warn := func(p path.Path, planned, returned, remedy string) {
		diags.AddAttributeWarning(p, "Result Differs From Plan",
			fmt.Sprintf("%s was planned as %s, but %s returned %s. Terraform will reject that. %s", tfvalue.Place(p), planned, operation, returned, remedy))
	}
	for d := range compatible.Differences(ctx, root, plan, state) {
		planned, returned := compatible.Format(d)
		if warn(d.Path, planned, returned, remedy(d)); len(diags) == limit {
			break
		}
	}
	if len(diags) == 0 && !tfvalue.FullyKnown(state) {
		p, n, v := firstUnknown(root, state)
		planned, _ := tfvalue.At(ctx, plan, p)
		warn(p, n.Format(planned), n.Format(v), "The provider must replace each unknown value, with null if there is none.")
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

// stockRules go from the narrowest to the widest.
var stockRules = []semantic.Rule{
	semantic.TrimSpace{}, semantic.IPAddress{}, semantic.CIDR{}, semantic.RFC3339{}, semantic.Duration{}, semantic.IgnoreCase{}, semantic.JSON{},
}

// remedy names the option that would make the two values equal.
func remedy(d equality.Difference) string {
	const otherwise = " Otherwise the provider must return the planned value."
	n, planned, returned := d.Node, d.Left, d.Right
	switch {
	case planned.IsNull() && tfvalue.IsEmpty(returned) || returned.IsNull() && tfvalue.IsEmpty(planned):
		return "If the API treats null and empty alike, set NullIsEmpty on the attribute." + otherwise
	case planned.IsNull() && n.Is(tree.Attribute) && !n.Is(tree.Computed):
		return "If the API fills it in, make the attribute Computed." + otherwise
	case compatible.Reordered(n, planned, returned):
		return "If the order means nothing, set Unordered on the attribute." + otherwise
	}
	bothSet := !planned.IsNull() && tfvalue.Present(returned)
	if n.Kind == tfvalue.String && bothSet {
		for _, rule := range stockRules {
			if rule.Equal(tfvalue.Text(planned), tfvalue.Text(returned)) {
				return fmt.Sprintf("If the two mean the same, set Semantic: %T{} on the attribute.", rule) + otherwise
			}
		}
	}
	switch {
	case n.Is(tree.Computed) && !n.Is(tree.Optional):
		return "If an apply can change it, leave it unknown in the plan: remove UseStateForUnknown or the default." + otherwise
	case n.Kind == tfvalue.String && bothSet:
		return "If the two mean the same, set a Semantic rule on the attribute." + otherwise
	case n.Kind == tfvalue.Set && bothSet:
		return "If the API respells or fills in elements, set Semantic, NullIsEmpty or Computed on their attributes." + otherwise
	case bothSet:
		return "If the two mean the same, use a custom type with semantic equality." + otherwise
	}
	return "The provider must return the planned value, or plan an unknown one."
}
