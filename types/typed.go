package types

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// box keeps the name of the embedded field unexported.
type box[T any, S bind.Shape] = bind.Box[T, S]

// typed is what the typed collections share.
type typed[T any, S bind.Shape] struct{ box[T, S] }

func wrap[S bind.Shape, T any](c bind.Contents[[]T]) typed[T, S] {
	return typed[T, S]{bind.Wrap[T, S](c)}
}

// knownOf is null for nil, and otherwise holds a copy of items.
func knownOf[S bind.Shape, T any](items []T, keys []string) typed[T, S] {
	if items == nil {
		return typed[T, S]{}
	}
	return wrap[S](bind.Contents[[]T]{State: attr.ValueStateKnown, Items: bind.Clone(items), Keys: keys})
}

func unknownOf[T any, S bind.Shape]() typed[T, S] {
	return wrap[S](bind.Contents[[]T]{State: attr.ValueStateUnknown})
}

func (v typed[T, S]) contents() bind.Contents[[]T] { return bind.Unwrap(v.box) }

// items returns a copy of the elements, or nil if v is null or unknown.
func (v typed[T, S]) items() []T {
	if c := v.contents(); c.State == attr.ValueStateKnown {
		return bind.Clone(c.Items)
	}
	return nil
}

// item returns a copy of element i.
func (v typed[T, S]) item(i int) T { return bind.Clone(v.contents().Items[i : i+1])[0] }

// all yields a copy of each element.
func (v typed[T, S]) all(yield func(int, T) bool) {
	for i := range v.contents().Items {
		if !yield(i, v.item(i)) {
			return
		}
	}
}

// itemNode describes the items. That of an object is the object itself.
func (v typed[T, S]) itemNode() *tree.Node { return cmp.Or(v.node().Elem, v.node()) }

// raws returns the items in Terraform's form. One that has no such form is given
// as unknown: it then matches nothing and is kept, for State.Set to report.
func (v typed[T, S]) raws() []tftypes.Value {
	c, n := v.contents(), v.itemNode()
	raws := make([]tftypes.Value, len(c.Items))
	for i := range raws {
		if received, kept := c.Received[i]; kept {
			raws[i], _ = tfvalue.Convert(received, n.Raw)
		} else if raw, ok := encoded(n, c.Items[i]); ok {
			raws[i] = raw
		}
		if raws[i].Type() == nil {
			raws[i] = tfvalue.Unknown(n.Raw)
		}
	}
	return raws
}

// encoded returns what the Go value alone says, or false if that is no Terraform value.
func encoded[T any](n *tree.Node, item T) (tftypes.Value, bool) {
	raw, diags := bind.Unchecked(context.Background(), n.Type, n.Raw, item)
	return raw, !diags.HasError()
}

// byMeaning is the equality of elements that a plan uses.
func byMeaning() equality.Relation {
	return equality.Planning(context.Background())
}

// IsNull reports whether the value is absent.
func (v typed[T, S]) IsNull() bool { return v.contents().State == attr.ValueStateNull }

// IsUnknown reports whether the value as a whole will only be known after apply.
func (v typed[T, S]) IsUnknown() bool { return v.contents().State == attr.ValueStateUnknown }

// IsFullyKnown reports whether nothing in the value is unknown, at any depth.
func (v typed[T, S]) IsFullyKnown() bool {
	raw, _ := v.ToTerraformValue(context.Background())
	return tfvalue.FullyKnown(raw)
}

// Type returns the base type that T implies. It is dynamic wherever T does not
// tell, as at a field of type [List].
func (v typed[T, S]) Type(context.Context) attr.Type {
	return tree.ImpliedType(bind.CodecFor(reflect.TypeFor[typed[T, S]]()))
}

// ToTerraformValue returns the value as the protocol knows it.
func (v typed[T, S]) ToTerraformValue(ctx context.Context) (tftypes.Value, error) {
	typ := v.node().Type
	raw, diags := bind.Unchecked(ctx, typ, typ.TerraformType(ctx), v)
	for _, d := range diags.Errors() {
		return raw, errors.New(d.Detail())
	}
	return raw, nil
}

// String returns a form for messages.
func (v typed[T, S]) String() string {
	ctx := context.Background()
	raw, _ := v.ToTerraformValue(ctx)
	value, err := v.node().Type.ValueFromTerraform(ctx, raw)
	if err != nil || raw.Type() == nil {
		return attr.UnsetValueString
	}
	return value.String()
}

// self lets equal find the collection within a struct that embeds it.
//
//nolint:unused // equal calls it through an interface.
func (v typed[T, S]) self() typed[T, S] { return v }

func (v typed[T, S]) equal(value attr.Value) bool {
	same, ok := value.(interface{ self() typed[T, S] })
	if !ok {
		return false
	}
	other := same.self()
	a, errA := v.ToTerraformValue(context.Background())
	b, errB := other.ToTerraformValue(context.Background())
	return errA == nil && errB == nil && equality.Same(v.node(), a, b)
}

var nodes sync.Map // reflect.Type to *tree.Node

func (v typed[T, S]) node() *tree.Node {
	key := reflect.TypeFor[typed[T, S]]()
	n, ok := nodes.Load(key)
	if !ok {
		ctx := context.Background()
		n, _ = nodes.LoadOrStore(key, tree.Finish(tree.OfType(ctx, v.Type(ctx))))
	}
	node, _ := n.(*tree.Node)
	return node
}
