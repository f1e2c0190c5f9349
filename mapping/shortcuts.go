package mapping

import (
	"reflect"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/types"
)

// shortcuts are for the pairs {dst, src} that most fields have. They do what the general
// way does, at a third of its cost.
var shortcuts = map[[2]reflect.Type]convert{}

func init() {
	addShortcuts(types.String.ValueString, types.StringValue, types.StringPointerValue)
	addShortcuts(types.Bool.ValueBool, types.BoolValue, types.BoolPointerValue)
	addShortcuts(types.Int64.ValueInt64, types.Int64Value, types.Int64PointerValue)
	addShortcuts(types.Int32.ValueInt32, types.Int32Value, types.Int32PointerValue)
}

func addShortcuts[V attr.Value, T any](content func(V) T, fromContent func(T) V, fromPointer func(*T) V) {
	addShortcut(content)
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
