package tree

import (
	"context"
	"errors"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/attr/xattr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// This file serves a struct that embeds a typed collection and adds hooks:
//
//	type Events struct{ types.ListOf[string] }
//
//	func (Events) ListSemanticEquals(context.Context, basetypes.ListValuable) (bool, diag.Diagnostics)
//
// The engine knows types and not models, so the struct gets a type that remembers it. The
// values of that type stay base values, which validators, modifiers and GetAttribute expect.
// An Events is made only to call a hook on it.

// hookInterfaces gives the interface that each hook must satisfy, by the kind that is embedded.
var hookInterfaces = map[tfvalue.Kind]map[string]reflect.Type{
	tfvalue.List:   {"ListSemanticEquals": reflect.TypeFor[basetypes.ListValuableWithSemanticEquals]()},
	tfvalue.Set:    {"SetSemanticEquals": reflect.TypeFor[basetypes.SetValuableWithSemanticEquals]()},
	tfvalue.Map:    {"MapSemanticEquals": reflect.TypeFor[basetypes.MapValuableWithSemanticEquals]()},
	tfvalue.Object: {"ObjectSemanticEquals": reflect.TypeFor[basetypes.ObjectValuableWithSemanticEquals]()},
}

// HasHooks reports whether c embeds a typed collection, and adds hooks that can all be called.
// Package bind warns of those that cannot.
func HasHooks(c *bind.Codec) bool {
	for _, name := range c.Hooks {
		want := hookInterfaces[c.Holds][name]
		if name == "ValidateAttribute" {
			want = reflect.TypeFor[xattr.ValidateableAttribute]()
		}
		if want == nil || !c.Type.Implements(want) {
			return false
		}
	}
	return c.Hooks != nil
}

// WithHooks returns a type like base that calls the hooks of c, or base itself if there are none.
func WithHooks(c *bind.Codec, base attr.Type) attr.Type {
	if !HasHooks(c) {
		return base
	}
	h := hooks{c, base}
	switch base := base.(type) {
	case basetypes.ListType:
		return hookedList{h, list{base}}
	case basetypes.SetType:
		return hookedSet{h, set{base}}
	case basetypes.MapType:
		return hookedMap{h, mapping{base}}
	case basetypes.ObjectType:
		return hookedObject{h, object{base}}
	}
	return base
}

// hooked is any of the types that [WithHooks] makes.
type hooked interface {
	comparer() Comparer
	baseType() attr.Type
}

// Each base type is embedded one level deeper than hooks, whose Equal and Validate thus win.
type (
	list    struct{ basetypes.ListType }
	set     struct{ basetypes.SetType }
	mapping struct{ basetypes.MapType }
	object  struct{ basetypes.ObjectType }

	hookedList struct {
		hooks
		list
	}
	hookedSet struct {
		hooks
		set
	}
	hookedMap struct {
		hooks
		mapping
	}
	hookedObject struct {
		hooks
		object
	}
)

type hooks struct {
	model *bind.Codec
	base  attr.Type
}

func (h hooks) baseType() attr.Type { return h.base }

// CallsHooksOf returns the codec of the struct.
func (h hooks) CallsHooksOf() *bind.Codec { return h.model }

// Equal disregards hooks, since the type's values do too.
func (h hooks) Equal(other attr.Type) bool {
	if o, ok := other.(hooked); ok {
		other = o.baseType()
	}
	return h.base.Equal(other)
}

// Validate runs the validation of the base type, and then the struct's own.
func (h hooks) Validate(ctx context.Context, raw tftypes.Value, p path.Path) (diags diag.Diagnostics) {
	if base, ok := h.base.(xattr.TypeWithValidate); ok {
		diags = base.Validate(ctx, raw, p)
	}
	if diags.HasError() || !h.model.Type.Implements(reflect.TypeFor[xattr.ValidateableAttribute]()) {
		return diags
	}
	value, err := h.value(ctx, raw)
	if v, ok := value.(xattr.ValidateableAttribute); ok && err == nil { // else Get will say what does not fit
		var resp xattr.ValidateAttributeResponse
		v.ValidateAttribute(ctx, xattr.ValidateAttributeRequest{Path: p}, &resp)
		diags.Append(resp.Diagnostics...)
	}
	return diags
}

func (h hooks) comparer() Comparer {
	sample, _ := reflect.TypeAssert[attr.Value](reflect.Zero(h.model.Type))
	return comparerOf(h.value, sample)
}

// value returns raw as the struct.
func (h hooks) value(ctx context.Context, raw tftypes.Value) (attr.Value, error) {
	target := reflect.New(h.model.Type)
	for _, d := range bind.Decode(ctx, h.base, raw, target.Interface(), bind.Options{}).Errors() {
		return nil, errors.New(d.Detail())
	}
	value, _ := reflect.TypeAssert[attr.Value](target.Elem())
	return value, nil
}
