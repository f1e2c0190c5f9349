package bind

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
)

// scalar moves a stock value between a field and a raw value without boxing it,
// which halves the cost of most models. Each function reports false to leave the
// value, and any message about it, to the general code.
type scalar struct {
	read  func(typ attr.Type, raw tftypes.Value, dst reflect.Value) bool
	write func(ctx context.Context, typ attr.Type, src reflect.Value) (tftypes.Value, bool)
}

// scalars is filled at start-up, by the package of the values, which lies below this one.
var scalars = map[reflect.Type]*scalar{}

// RegisterScalar declares that V is the value of type T, and that read refuses
// all that the validation of T would. valid does so for writing, and may be nil.
func RegisterScalar[T attr.Type, V attr.Value](read func(tftypes.Value) (V, error), valid func(V) bool) {
	scalars[reflect.TypeFor[V]()] = &scalar{
		read: func(typ attr.Type, raw tftypes.Value, dst reflect.Value) bool {
			if _, ok := typ.(T); !ok {
				return false
			}
			v, err := read(raw)
			field, ok := reflect.TypeAssert[*V](dst.Addr())
			if ok = ok && err == nil; ok {
				*field = v
			}
			return ok
		},
		write: func(ctx context.Context, typ attr.Type, src reflect.Value) (tftypes.Value, bool) {
			v, _ := reflect.TypeAssert[V](src)
			if _, ok := typ.(T); !ok || valid != nil && !valid(v) {
				return tftypes.Value{}, false
			}
			raw, err := v.ToTerraformValue(ctx)
			return raw, err == nil
		},
	}
}
