package equality

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/path"
)

// Difference is a place at which a relation does not hold.
type Difference struct {
	Path        path.Path
	Node        *tree.Node
	Left, Right tftypes.Value
}

// Differences yields the innermost places at which right does not match left,
// in the order of their paths. It does not enter a set, a secret collection, or a
// list whose length or order has changed.
func (r Relation) Differences(ctx context.Context, root *tree.Node, left, right tftypes.Value) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		d := differ{relation: r.walking(), ctx: ctx, yield: yield}
		d.compare(root, left, right)
	}
}

// differ's methods return false once the caller has seen enough.
type differ struct {
	relation Relation
	ctx      context.Context
	trail    tfvalue.Trail
	yield    func(Difference) bool
}

func (d *differ) compare(n *tree.Node, left, right tftypes.Value) bool {
	r := d.relation
	open := tfvalue.Present(left) && tfvalue.Present(right) && (n.Kind == tfvalue.Object || !n.Is(tree.Secret))
	inStep := open && n.Kind.IsSequence() && !r.unordered(n) && len(r.read.Items(left)) == len(r.read.Items(right))
	// Where only its children can tell, asking of the whole first would compare them twice.
	byChildren := (inStep || open && n.Parent == nil && n.Kind == tfvalue.Object) && n.Compare == nil && (r.Wildcard == nil || !r.Wildcard(n, left))
	switch {
	case !byChildren && r.Holds(n, left, right):
		return true
	case open && n.Kind.IsKeyed():
		return d.fields(n, r.read.Fields(left), r.read.Fields(right))
	case inStep:
		return d.items(n, left, right)
	}
	return d.report(n, left, right)
}

func (d *differ) items(n *tree.Node, left, right tftypes.Value) bool {
	a, b := tfvalue.Items(left), tfvalue.Items(right)
	first := d.relation.nextDifference(n, a, b, 0)
	if d.relation.reorderedFrom(n, a, b, first) {
		return d.report(n, left, right)
	}
	for i := first; i < len(a); i++ {
		if !d.within(tfvalue.Index(i), d.compare, n.Item(i), a[i], b[i]) {
			return false
		}
	}
	return true
}

// nextDifference returns the first index from start on at which a and b differ, or their length.
func (r Relation) nextDifference(n *tree.Node, a, b []tftypes.Value, start int) int {
	for start < len(a) && r.Holds(n.Item(start), a[start], b[start]) {
		start++
	}
	return start
}

func (d *differ) fields(n *tree.Node, left, right map[string]tftypes.Value) bool {
	left, right = tfvalue.NormalKeys(left), tfvalue.NormalKeys(right)
	keys := slices.AppendSeq(slices.Collect(maps.Keys(left)), maps.Keys(right))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		a, inLeft := left[key]
		b, inRight := right[key]
		step, visit := tfvalue.Name(key), d.compare
		if n.Kind == tfvalue.Map {
			step = tfvalue.Key(key)
		}
		if inLeft != inRight { // even if its value is null
			visit = d.report
		}
		if !d.within(step, visit, n.Entry(key), a, b) {
			return false
		}
	}
	return true
}

func (d *differ) within(step tfvalue.Step, visit func(*tree.Node, tftypes.Value, tftypes.Value) bool, n *tree.Node, left, right tftypes.Value) bool {
	d.trail.Push(step)
	defer d.trail.Pop()
	return visit(n, left, right)
}

func (d *differ) report(n *tree.Node, left, right tftypes.Value) bool {
	return d.yield(Difference{d.trail.Path(d.ctx), n, left, right})
}

// Reordered reports whether two lists would match if their order did not count.
func (r Relation) Reordered(n *tree.Node, left, right tftypes.Value) bool {
	a, b := tfvalue.Items(left), tfvalue.Items(right)
	return n.Kind == tfvalue.List && len(a) == len(b) && r.reorderedFrom(n, a, b, r.nextDifference(n, a, b, 0))
}

func (r Relation) reorderedFrom(n *tree.Node, a, b []tftypes.Value, first int) bool {
	if n.Kind != tfvalue.List || first == len(a) {
		return false
	}
	if r.Hooks != nil { // these pairs are guesses, so what a hook says of them is no fault
		r.Hooks = &Hooks{Context: r.Hooks.Context}
	}
	// An edit is far more common, and shows without hashing: it is alone, or matches nothing.
	moved := func(v tftypes.Value) bool { return r.Holds(n.Elem, a[first], v) }
	if r.nextDifference(n, a, b, first+1) == len(a) || !slices.ContainsFunc(b, moved) {
		return false
	}
	p := NewPairing(n.Elem, len(a), b)
	p.Extend(r, a)
	return p.Complete()
}

// Format spells both sides without their secrets. Of two sets it shows only the
// elements that r leaves without a partner.
func (r Relation) Format(d Difference) (left, right string) {
	if d.Node.Kind != tfvalue.Set || !tfvalue.Present(d.Left) || !tfvalue.Present(d.Right) {
		return d.Node.Format(d.Left), d.Node.Format(d.Right)
	}
	a, b := tfvalue.Items(d.Left), tfvalue.Items(d.Right)
	p := NewPairing(d.Node.Elem, len(a), b)
	p.Extend(r, a)
	unpaired := func(items []tftypes.Value, partners []int) string {
		var rest []tftypes.Value
		for i, partner := range partners {
			if partner == None {
				rest = append(rest, items[i])
			}
		}
		text := d.Node.Format(tftypes.NewValue(d.Node.Raw, rest))
		if p.paired > 0 && !d.Node.Is(tree.Secret) {
			text += " and the elements that both have"
		}
		return text
	}
	return unpaired(a, p.Right), unpaired(b, p.Left)
}
