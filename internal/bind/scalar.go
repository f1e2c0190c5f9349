package bind

import (
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// scalar moves a stock value between a field and a raw value without boxing it,
// which halves the allocations of Set and leaves Get almost none. Each function
// reports false to leave the value, and any message about it, to the general code.
type scalar struct {
	read  func(r *tfvalue.Reader, typ attr.Type, raw tftypes.Value, dst reflect.Value) bool
	write func(typ attr.Type, src reflect.Value) (tftypes.Value, bool)
}

// These are filled by [RegisterScalar] while packages initialise, and only read afterwards.
var (
	scalars    = map[reflect.Type]*scalar{} // by the type of the value
	stockTypes []reflect.Type
)

// RegisterScalar declares that V is the value of type T, and that read and write
// refuse all that the validation of T would. So does T's own conversion.
//
// It is for package basetypes alone, which imports this one for ElementsAs, so its types
// cannot be named here. An interface would not do: its methods would join the public
// API, and each custom type that embeds a stock value would inherit them and so lose
// its own conversion and validation.
func RegisterScalar[T attr.Type, V attr.Value](read func(*tfvalue.Reader, tftypes.Value) (V, error), write func(*V) (tftypes.Value, bool)) {
	stockTypes = append(stockTypes, reflect.TypeFor[T]())
	scalars[reflect.TypeFor[V]()] = &scalar{
		read: func(r *tfvalue.Reader, typ attr.Type, raw tftypes.Value, dst reflect.Value) bool {
			if _, ok := typ.(T); !ok {
				return false
			}
			v, err := read(r, raw)
			field, ok := reflect.TypeAssert[*V](dst.Addr())
			if ok = ok && err == nil; ok {
				*field = v
			}
			return ok
		},
		write: func(typ attr.Type, src reflect.Value) (tftypes.Value, bool) {
			if _, ok := typ.(T); !ok {
				return tftypes.Value{}, false
			}
			if src.CanAddr() {
				field, _ := reflect.TypeAssert[*V](src.Addr())
				return write(field)
			}
			v, _ := reflect.TypeAssert[V](src)
			return write(&v)
		},
	}
}

// isStockScalar reports whether all that typ converts is valid.
func isStockScalar(typ attr.Type) bool { return slices.Contains(stockTypes, reflect.TypeOf(typ)) }
