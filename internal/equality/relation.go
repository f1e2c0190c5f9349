// Package equality decides, under a compiled schema, when two values are the
// same, which elements of two collections belong together, and where two values
// differ.
package equality

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// Tolerance is how much a [Relation] forgives.
type Tolerance uint8

// The tolerances.
const (
	// Exact is Terraform's own equality.
	Exact Tolerance = iota
	// Digits also forgives the right value for being the left one, rounded to a float.
	Digits
	// Returned is semantic equality, of what an API gave (right) to what is held (left).
	Returned
	// Mutual is semantic equality that holds in both directions, as a plan needs.
	Mutual
)

// Wildcard selects the parts of a left value that match anything.
type Wildcard func(*tree.Node, tftypes.Value) bool

// Unknowns is the wildcard for what a plan leaves open.
func Unknowns(n *tree.Node, v tftypes.Value) bool {
	return !v.IsKnown() || n.Kind == tfvalue.Dynamic && !tfvalue.FullyKnown(v)
}

// ComputedUnknowns is the wildcard for what a plan leaves to the provider.
func ComputedUnknowns(n *tree.Node, v tftypes.Value) bool {
	return n.Is(tree.Computed) && !v.IsKnown()
}

// Relation compares a left value with a right one. The zero Relation is exact.
type Relation struct {
	Tolerance Tolerance
	// Wildcard may be nil.
	Wildcard Wildcard
	// Merging lets set elements that hold wildcards turn out to be the same one.
	Merging bool
	// Removals keeps a wildcard from matching a value that was configured.
	Removals bool
	// FromConfig says that left is a configuration, in which a null computed value is
	// no spelling of an empty one.
	FromConfig bool
	// Hooks is needed from the tolerance Returned on.
	Hooks *Hooks

	read *tfvalue.Reader // nil until a walk comes to a collection
}

// Hooks is how a relation calls the equality methods of custom types.
type Hooks struct {
	Context context.Context
	// Diagnostics gathers what they report. One that fails counts as "differs".
	Diagnostics diag.Diagnostics
}

// Same reports whether Terraform would find a and b equal.
func Same(n *tree.Node, a, b tftypes.Value) bool { return Relation{}.Holds(n, a, b) }

// With returns r with another wildcard.
func (r Relation) With(w Wildcard) Relation {
	r.Wildcard = w
	return r
}

func (r Relation) exact() Relation {
	r.Tolerance = Exact
	return r
}

// walking returns r with a reader, for one goroutine to compare many values with.
func (r Relation) walking() Relation {
	if r.read == nil {
		r.read = new(tfvalue.Reader)
	}
	return r
}

func (r Relation) semantic() bool { return r.Tolerance >= Returned }

// Holds reports whether right matches left.
func (r Relation) Holds(n *tree.Node, left, right tftypes.Value) bool {
	switch {
	case r.Wildcard != nil && r.Wildcard(n, left):
		return !r.Removals || !n.WasConfigured(right)
	case !left.IsKnown() || !right.IsKnown():
		return left.IsKnown() == right.IsKnown()
	case left.IsNull() && right.IsNull():
		// A null variable has a type, which a dynamic attribute takes on.
		return n.Kind != tfvalue.Dynamic || !n.Is(tree.Attribute) || r.Tolerance != Exact || left.Type() == nil || left.Type().Equal(right.Type())
	case left.IsNull() || right.IsNull():
		unset := r.FromConfig && left.IsNull() && n.Is(tree.Computed)
		bridged := n.IsBlockCollection() || r.semantic() && n.Is(tree.NullIsEmpty) && !unset
		return bridged && (tfvalue.IsEmpty(left) || tfvalue.IsEmpty(right))
	}
	return r.contents(n, left, right) || r.custom(n, left, right)
}

func (r Relation) contents(n *tree.Node, left, right tftypes.Value) bool {
	switch n.Kind {
	case tfvalue.Bool:
		return r.read.Truth(left) == r.read.Truth(right)
	case tfvalue.String:
		return r.strings(n, r.read.Text(left), r.read.Text(right))
	case tfvalue.Number:
		return r.numbers(n, left, right)
	case tfvalue.Object, tfvalue.Map:
		return r.keyed(n, r.read.Fields(left), r.read.Fields(right))
	case tfvalue.Dynamic:
		return r.dynamics(left, right)
	default:
		return r.sequences(n, r.read.Items(left), r.read.Items(right))
	}
}

func (r Relation) keyed(n *tree.Node, left, right map[string]tftypes.Value) bool {
	// A plan shares with the prior state what no pass has touched.
	if r.Wildcard == nil && reflect.ValueOf(left).Pointer() == reflect.ValueOf(right).Pointer() {
		return true
	}
	r = r.walking()
	if n.Kind == tfvalue.Map {
		return tfvalue.MapsEqual(left, right, func(a, b tftypes.Value) bool { return r.Holds(n.Elem, a, b) })
	}
	for _, f := range n.Fields {
		if !r.Holds(f, left[f.Name], right[f.Name]) {
			return false
		}
	}
	return true
}

func (r Relation) strings(n *tree.Node, left, right string) bool {
	if tfvalue.StringsEqual(left, right) {
		return true
	}
	if n.Rule == nil || !r.semantic() {
		return false
	}
	left, right = tfvalue.Normal(left), tfvalue.Normal(right)
	return n.Rule.Equal(right, left) && (r.Tolerance != Mutual || n.Rule.Equal(left, right))
}

func (r Relation) numbers(n *tree.Node, left, right tftypes.Value) bool {
	a, b := r.read.Float(left), r.read.Float(right)
	switch {
	case tfvalue.NumbersEqual(a, b):
		return true
	case r.Tolerance == Exact:
		return false
	case n.Rounding == tree.Fractions:
		// Rounding goes one way, so it never hides an edit of the configuration.
		return r.Tolerance != Mutual && tfvalue.RoundsTo(a, b)
	case n.Compare != nil && r.semantic(): // a custom float has the last word
		return false
	case n.Rounding == tree.Float32:
		return tfvalue.SameFloat[float32](a, b)
	default:
		return n.Rounding == tree.Float64 && tfvalue.SameFloat[float64](a, b)
	}
}

func (r Relation) dynamics(left, right tftypes.Value) bool {
	if r.semantic() {
		return tfvalue.SameContent(left, right, r.Tolerance == Returned)
	}
	return left.Type().Equal(right.Type()) && tfvalue.Equal(left, right)
}

func (r Relation) sequences(n *tree.Node, left, right []tftypes.Value) bool {
	if len(left) != len(right) && (!r.Merging || n.Kind != tfvalue.Set || len(right) > len(left)) {
		return false
	}
	r = r.walking()
	// In an unordered collection a guess by position is worth no call of a hook.
	inStep := r
	if r.unordered(n) {
		inStep = r.exact()
	}
	i := 0
	for i < len(right) && inStep.Holds(n.Item(i), left[i], right[i]) {
		i++
	}
	if i == len(left) || !r.unordered(n) {
		return i == len(left)
	}
	p := NewPairing(n.Elem, len(left), right)
	p.Extend(r, left)
	return p.Complete() || r.Merging && p.covers(r, left)
}

func (r Relation) unordered(n *tree.Node) bool {
	return n.Kind == tfvalue.Set || r.semantic() && n.Is(tree.Unordered)
}

// custom asks the node's own type.
func (r Relation) custom(n *tree.Node, left, right tftypes.Value) bool {
	if n.Compare == nil || !r.semantic() || !tfvalue.FullyKnown(left) || !tfvalue.FullyKnown(right) {
		return false
	}
	ask := func(fresh, held tftypes.Value) bool {
		equal, diags := n.Compare(r.Hooks.Context, fresh, held)
		r.Hooks.Diagnostics = append(r.Hooks.Diagnostics, diags...)
		return equal && !diags.HasError()
	}
	return ask(right, left) && (r.Tolerance != Mutual || ask(left, right))
}
