package basetypes

import (
	"math"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/bind"
)

// The commonest values get a shortcut through reflection.
func init() {
	bind.RegisterScalar[StringType](readString, nil)
	bind.RegisterScalar[BoolType](readBool, nil)
	bind.RegisterScalar[Int64Type](func(in tftypes.Value) (Int64Value, error) {
		v, err := readInteger[int64](in)
		return Int64Value{v}, err
	}, nil)
	bind.RegisterScalar[Float64Type](func(in tftypes.Value) (Float64Value, error) {
		v, err := readFloat[float64](in)
		return Float64Value{v}, err
	}, func(v Float64Value) bool { return !math.IsInf(v.value, 0) })
}
