package bind

import (
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// Shape selects the kind of Terraform value that a [Box] holds.
type Shape interface{ kind() tfvalue.Kind }

// The shapes.
type (
	// AsList is the shape of a list.
	AsList struct{}
	// AsSet is the shape of a set.
	AsSet struct{}
	// AsMap is the shape of a map.
	AsMap struct{}
	// AsObject is the shape of an object, which is the box's only item.
	AsObject struct{}
)

func (AsList) kind() tfvalue.Kind   { return tfvalue.List }
func (AsSet) kind() tfvalue.Kind    { return tfvalue.Set }
func (AsMap) kind() tfvalue.Kind    { return tfvalue.Map }
func (AsObject) kind() tfvalue.Kind { return tfvalue.Object }

// Contents is what a typed collection holds. Nothing writes to it once boxed.
type Contents[Items any] struct {
	State attr.ValueState
	// Items is a slice of the elements.
	Items Items
	// Keys are those of a map, sorted and in step with Items.
	Keys []string
	// Received has, by position, the Terraform form of each element that its Go
	// type could not hold in full, such as an unknown in a string.
	Received map[int]tftypes.Value
}

// Receive records the received form of item i.
func (c *Contents[Items]) Receive(i int, raw tftypes.Value) {
	if c.Received == nil {
		c.Received = map[int]tftypes.Value{}
	}
	c.Received[i] = raw
}

// Box is embedded by the typed collections. Its methods and fields are all
// unexported, so this package can fill them and their users see nothing of it.
type Box[T any, S Shape] struct{ contents Contents[[]T] }

// Wrap boxes c.
func Wrap[T any, S Shape](c Contents[[]T]) Box[T, S] { return Box[T, S]{c} }

// Unwrap returns what b holds.
func Unwrap[T any, S Shape](b Box[T, S]) Contents[[]T] { return b.contents }

// box is a *Box of any type.
type box interface {
	describe() (tfvalue.Kind, reflect.Type)
	load() Contents[reflect.Value]
	store(Contents[reflect.Value])
}

func (Box[T, S]) describe() (tfvalue.Kind, reflect.Type) {
	var shape S
	return shape.kind(), reflect.TypeFor[T]()
}

func (b Box[T, S]) load() Contents[reflect.Value] {
	c := b.contents
	return Contents[reflect.Value]{c.State, reflect.ValueOf(c.Items), c.Keys, c.Received}
}

func (b *Box[T, S]) store(c Contents[reflect.Value]) {
	b.contents = Contents[[]T]{State: c.State, Keys: c.Keys, Received: c.Received}
	if c.Items.IsValid() {
		b.contents.Items, _ = reflect.TypeAssert[[]T](c.Items)
	}
}
