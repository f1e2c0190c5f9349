package mapping

import (
	"reflect"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/types"
)

// shortcuts are for the pairs {dst, src} that most fields have. They do what the general
// way does, in fewer calls.
var shortcuts = map[[2]reflect.Type]convert{
	{reflect.TypeFor[string](), reflect.TypeFor[types.String]()}: func(dst, src reflect.Value) error {
		v, _ := reflect.TypeAssert[types.String](src)
		dst.SetString(v.ValueString())
		return nil
	},
	{reflect.TypeFor[bool](), reflect.TypeFor[types.Bool]()}: func(dst, src reflect.Value) error {
		v, _ := reflect.TypeAssert[types.Bool](src)
		dst.SetBool(v.ValueBool())
		return nil
	},
	{reflect.TypeFor[int64](), reflect.TypeFor[types.Int64]()}: func(dst, src reflect.Value) error {
		v, _ := reflect.TypeAssert[types.Int64](src)
		dst.SetInt(v.ValueInt64())
		return nil
	},
}

// shortcut returns nil if there is none for the pair. A named string, such as an SDK's enum, is set
// as a string is, unless it has a form as text or is a json.Number.
func shortcut(dst, src reflect.Type) convert {
	isPlainString := dst.Kind() == reflect.String && parser(dst) == nil && missingTest(dst) == nil
	if isPlainString {
		dst = reflect.TypeFor[string]()
	}
	return shortcuts[[2]reflect.Type{dst, src}]
}

func init() {
	addShortcuts(types.String.ValueString, types.StringValue, types.StringPointerValue)
	addShortcuts(types.Bool.ValueBool, types.BoolValue, types.BoolPointerValue)
	addShortcuts(types.Int64.ValueInt64, types.Int64Value, types.Int64PointerValue)
}

// holdsPrimitives reports whether t is a slice or map whose elements need no converting
// or checking, such as []string. A typed collection's own copy of it will then do.
func holdsPrimitives(t reflect.Type) bool {
	if t.Kind() != reflect.Slice && t.Kind() != reflect.Map {
		return false
	}
	elem := t.Elem()
	isPredeclared := elem.PkgPath() == "" // a named type may have a form as text
	return isPredeclared && (elem.Kind() == reflect.String || elem.Kind() == reflect.Bool || isSigned(elem))
}

// isUnsetValue is isUnset without the cost of making an interface.
func isUnsetValue[V attr.Value](src reflect.Value) bool {
	v, _ := reflect.TypeAssert[V](src)
	return v.IsNull() || v.IsUnknown()
}

func takeContents(dst, collection reflect.Value) error {
	dst.Set(contentsOf(collection))
	return nil
}

func giveContents(collection, src reflect.Value) error {
	types.SetContents(collection.Addr().Interface(), src.Interface())
	return nil
}

func addShortcuts[V attr.Value, T any](content func(V) T, fromContent func(T) V, fromPointer func(*T) V) {
	addShortcut(fromContent)
	addShortcut(fromPointer)
	addShortcut(func(v V) *T {
		if v.IsNull() || v.IsUnknown() {
			return nil
		}
		c := content(v)
		return &c
	})
}

func addShortcut[Dst, Src any](f func(Src) Dst) {
	shortcuts[[2]reflect.Type{reflect.TypeFor[Dst](), reflect.TypeFor[Src]()}] = func(dst, src reflect.Value) error {
		value, _ := reflect.TypeAssert[Src](src)
		*as[*Dst](dst) = f(value)
		return nil
	}
}
