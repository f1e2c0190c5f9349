package equality

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/path"
)

// Difference is a place at which a relation does not hold.
type Difference struct {
	// Path leads to the left value.
	Path path.Path
	// Place is Path for people. It names a keyed element by its key, as in labels[name="bug"].color.
	Place       string
	Node        *tree.Node
	Left, Right tftypes.Value
}

// Differences yields the innermost places at which right does not match left, in the
// order of their paths. It enters a collection with a Key. It does not enter another
// set, a secret collection, or another list whose length or order has changed.
func (r Relation) Differences(ctx context.Context, root *tree.Node, left, right tftypes.Value) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		d := differ{Relation: r.walking(), ctx: ctx, yield: yield, entersKeyed: true}
		d.compare(root, left, right)
	}
}

// Paths returns the paths of the [Relation.Differences], but takes no notice of a Key.
// Each of them then means the same place on both sides.
func (r Relation) Paths(ctx context.Context, root *tree.Node, left, right tftypes.Value) (paths path.Paths) {
	d := differ{Relation: r.walking(), ctx: ctx, yield: func(d Difference) bool {
		paths = append(paths, d.Path)
		return true
	}}
	d.compare(root, left, right)
	return paths
}

// differ's methods return false once the caller has seen enough.
type differ struct {
	Relation
	ctx         context.Context
	yield       func(Difference) bool
	entersKeyed bool

	trail tfvalue.Trail
	steps []step
}

// step is how the differ came to a value.
type step struct {
	parent *tree.Node
	key    string
	index  int
	value  tftypes.Value
}

func (d *differ) compare(n *tree.Node, left, right tftypes.Value) bool {
	visible := n.Kind == tfvalue.Object || !n.Is(tree.Secret)
	open := visible && tfvalue.Present(left) && tfvalue.Present(right)
	byKey := open && d.entersKeyed && n.HasKey()
	byIndex := open && !byKey && d.inStep(n, left, right)
	isRoot := open && n.Parent == nil && n.Kind == tfvalue.Object
	// Where only its children can tell, asking of the whole first would compare them twice.
	childrenTell := (byIndex || isRoot) && !n.Is(tree.Hooked) && !d.isOpen(n, left)
	switch {
	case !childrenTell && d.Holds(n, left, right):
		return true
	case open && n.Kind.IsKeyed():
		return d.fields(n, d.read.Fields(left), d.read.Fields(right))
	case byKey:
		return d.keyedItems(n, left, right)
	case byIndex:
		return d.items(n, left, right)
	}
	return d.report(n, left, right)
}

func (d *differ) inStep(n *tree.Node, left, right tftypes.Value) bool {
	return n.Kind.IsSequence() && !d.ignoresOrder(n) && len(d.read.Items(left)) == len(d.read.Items(right))
}

func (d *differ) items(n *tree.Node, left, right tftypes.Value) bool {
	a, b := tfvalue.Items(left), tfvalue.Items(right)
	first := d.nextDifference(n, a, b, 0)
	if d.reorderedFrom(n, a, b, first) {
		return d.report(n, left, right)
	}
	for i := first; i < len(a); i++ {
		if !d.item(n, a, i, d.compare, a[i], b[i]) {
			return false
		}
	}
	return true
}

func (d *differ) keyedItems(n *tree.Node, left, right tftypes.Value) bool {
	a, b := tfvalue.Items(left), tfvalue.Items(right)
	p := d.Pair(n, b, a)
	reordered := n.Kind == tfvalue.List && p.Complete() && !slices.IsSorted(p.Right)
	if reordered && !d.report(n, left, right) {
		return false
	}
	// If a result differs in one key alone, the API has respelled that.
	if lonely := unpaired(p.Right); d.merging && len(a) == len(b) && len(lonely) == 1 {
		p.join(lonely[0], unpaired(p.Left)[0], Edited)
	}
	isPair := func(i int) bool { return i != None && p.Right[i] != None && p.Bonds[i] != Guessed }
	for i, j := range p.Right {
		visit, partner := d.report, n.Elem.Null()
		if isPair(i) {
			visit, partner = d.compare, b[j]
		}
		if !d.item(n, a, i, visit, a[i], partner) {
			return false
		}
	}
	for j, i := range p.Left {
		if !isPair(i) && !d.item(n, b, j, d.report, n.Elem.Null(), b[j]) {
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
	left = tfvalue.NormalKeys(left)
	right, _ = d.AlignKeys(n, left, tfvalue.NormalKeys(right))
	keys := slices.AppendSeq(slices.Collect(maps.Keys(left)), maps.Keys(right))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		a, inLeft := left[key]
		b, inRight := right[key]
		to, visit := tfvalue.Name(key), d.compare
		if n.Kind == tfvalue.Map {
			to = tfvalue.Key(key)
		}
		if inLeft != inRight { // even if its value is null
			visit = d.report
		}
		if !d.within(to, step{parent: n, key: key}, visit, n.Entry(key), a, b) {
			return false
		}
	}
	return true
}

type visitor func(n *tree.Node, left, right tftypes.Value) bool

func (d *differ) item(n *tree.Node, items []tftypes.Value, i int, visit visitor, left, right tftypes.Value) bool {
	return d.within(n.Step(items, i), step{parent: n, index: i, value: items[i]}, visit, n.Item(i), left, right)
}

func (d *differ) within(to tfvalue.Step, s step, visit visitor, n *tree.Node, left, right tftypes.Value) bool {
	d.trail.Push(to)
	d.steps = append(d.steps, s)
	more := visit(n, left, right)
	d.steps = d.steps[:len(d.steps)-1]
	d.trail.Pop()
	return more
}

func (d *differ) report(n *tree.Node, left, right tftypes.Value) bool {
	var place strings.Builder
	for _, s := range d.steps {
		place.WriteString(s.String())
	}
	return d.yield(Difference{d.trail.Path(d.ctx), strings.TrimPrefix(place.String(), "."), n, left, right})
}

func (s step) String() string {
	switch n := s.parent; {
	case n.Kind == tfvalue.Object:
		return "." + s.key
	case n.Kind == tfvalue.Map:
		return "[" + strconv.Quote(s.key) + "]"
	case !n.HasKey():
		return "[" + strconv.Itoa(s.index) + "]"
	}
	var key []string
	for _, f := range s.parent.Elem.Key {
		key = append(key, f.Name+"="+f.Format(f.In(tfvalue.Fields(s.value))))
	}
	return "[" + strings.Join(key, ",") + "]"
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
	r = r.quiet()
	// An edit is far more common, and shows without hashing: it is alone, or matches nothing.
	moved := func(v tftypes.Value) bool { return r.Holds(n.Elem, a[first], v) }
	if r.nextDifference(n, a, b, first+1) == len(a) || !slices.ContainsFunc(b, moved) {
		return false
	}
	return r.match(n.Elem, a, b).Complete()
}

// Unmatched returns the elements of two sets that r leaves without a partner.
func (r Relation) Unmatched(d Difference) (left, right []tftypes.Value) {
	a, b := tfvalue.Items(d.Left), tfvalue.Items(d.Right)
	p := r.match(d.Node.Elem, a, b)
	for _, i := range unpaired(p.Right) {
		left = append(left, a[i])
	}
	for _, j := range unpaired(p.Left) {
		right = append(right, b[j])
	}
	return left, right
}

// Format spells both sides without their secrets. Of two sets it shows only the
// elements that differ, and of two dynamic values that look alike it shows the types.
func (r Relation) Format(d Difference) (left, right string) {
	n := d.Node
	showsParts := tfvalue.Present(d.Left) && tfvalue.Present(d.Right) && !n.Is(tree.Secret)
	if showsParts && n.Kind == tfvalue.Set {
		a, b := r.Unmatched(d)
		var rest string
		if len(a) < len(tfvalue.Items(d.Left)) {
			rest = " and the elements that both have"
		}
		return n.Format(tftypes.NewValue(n.Raw, a)) + rest, n.Format(tftypes.NewValue(n.Raw, b)) + rest
	}
	left, right = n.Format(d.Left), n.Format(d.Right)
	if left == right && n.Kind == tfvalue.Dynamic && !n.Is(tree.Secret) {
		return left + " of type " + tree.FormatType(d.Left.Type()), right + " of type " + tree.FormatType(d.Right.Type())
	}
	return left, right
}
