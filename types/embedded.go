package types

import (
	"reflect"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// embedding is satisfied by a typed collection of shape S, and by a struct that embeds one.
type embedding[S bind.Shape] interface {
	attr.Value
	shape() S
}

func (typed[T, S]) shape() (shape S) { return shape }

// ListTypeOf returns the type of V, a struct that embeds a [ListOf] to give it an equality
// or a validation of its own:
//
//	type Events struct{ types.ListOf[string] }
//
//	func (e Events) ListSemanticEquals(ctx context.Context, held basetypes.ListValuable) (bool, diag.Diagnostics)
//
// The type calls V's ListSemanticEquals, whose argument is a V too, and V's ValidateAttribute.
// schema.For supplies it at any depth. A hand-written attribute needs it as its CustomType, or
// as the ElementType around it; without that, reading the model gives a warning.
func ListTypeOf[V embedding[bind.AsList]]() basetypes.ListTypable {
	return typeOf[basetypes.ListTypable, V]()
}

// SetTypeOf is [ListTypeOf] for a struct that embeds a [SetOf], and may have SetSemanticEquals.
func SetTypeOf[V embedding[bind.AsSet]]() basetypes.SetTypable {
	return typeOf[basetypes.SetTypable, V]()
}

// MapTypeOf is [ListTypeOf] for a struct that embeds a [MapOf], and may have MapSemanticEquals.
func MapTypeOf[V embedding[bind.AsMap]]() basetypes.MapTypable {
	return typeOf[basetypes.MapTypable, V]()
}

// ObjectTypeOf is [ListTypeOf] for a struct that embeds an [ObjectOf], and may have ObjectSemanticEquals.
func ObjectTypeOf[V embedding[bind.AsObject]]() basetypes.ObjectTypable {
	return typeOf[basetypes.ObjectTypable, V]()
}

func typeOf[Typable attr.Type, V attr.Value]() Typable {
	typ, _ := tree.ImpliedType(bind.CodecFor(reflect.TypeFor[V]())).(Typable)
	return typ
}
