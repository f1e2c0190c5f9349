package bind

import (
	"math"
	"math/big"
	"reflect"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// number stores x in dst. It is rounded only to a float, and only if it is a
// fraction or its attribute is declared as a float.
func (d *decoder) number(c *Codec, typ attr.Type, x *big.Float, dst reflect.Value) bool {
	// Beyond an int64, the digits that are sent depend on the precision.
	if _, small := tfvalue.AsInt64(x); x.IsInt() && !small {
		d.lost = true
	}
	switch c.Form {
	case BigFloat:
		dst.Set(reflect.ValueOf(x).Elem())
		return true
	case Float:
		return d.float(c, typ, x, dst)
	default:
	}

	if !x.IsInt() {
		return d.fail("is not a whole number, but %s. Give a whole number, or use a float64 or types.Number.", d.goSide(c))
	}
	switch c.Form {
	case Int:
		if i, ok := tfvalue.AsInt64(x); ok && !dst.OverflowInt(i) {
			dst.SetInt(i)
			return true
		}
	case Uint:
		if u, accuracy := x.Uint64(); accuracy == big.Exact && !dst.OverflowUint(u) {
			dst.SetUint(u)
			return true
		}
	default:
		if tfvalue.CheckNumber(x) == nil {
			x.Int(receiver[*big.Int](dst))
			return true
		}
	}
	return d.outOfRange(c)
}

func (d *decoder) float(c *Codec, typ attr.Type, x *big.Float, dst reflect.Value) bool {
	f, ok := tfvalue.Narrow[float64](x)
	if ok && c.Type.Kind() == reflect.Float32 {
		_, ok = tfvalue.Narrow[float32](x)
	}
	if !ok {
		return d.outOfRange(c)
	}
	if x.IsInt() && !tfvalue.NumbersEqual(x, big.NewFloat(f)) && !isFloat(typ.ValueType(d.ctx)) {
		return d.fail("is a whole number with more digits than a float keeps, and %s. Use an int64, a *big.Int or types.Number.", d.goSide(c))
	}
	dst.SetFloat(f)
	d.lost = d.lost || x.Cmp(big.NewFloat(dst.Float())) != 0
	return true
}

func isFloat(v attr.Value) bool {
	switch v.(type) {
	case interface{ ValueFloat64() float64 }, interface{ ValueFloat32() float32 }:
		return true
	}
	return false
}

func (d *decoder) outOfRange(c *Codec) bool {
	return d.fail("is out of range: %s. Give a number that fits, or use types.Number.", d.goSide(c))
}

// ownNumber returns content with a copy in place of a number that its owner could
// write to, and false for NaN.
func ownNumber(content any) (any, bool) {
	switch x := content.(type) {
	case float64:
		return x, !math.IsNaN(x)
	case *float64:
		return x, x == nil || !math.IsNaN(*x)
	case *big.Float:
		if x != nil {
			return new(big.Float).Copy(x), true
		}
	}
	return content, true
}

// numberOf returns a copy of the number in src, or nil for NaN.
func numberOf(c *Codec, src reflect.Value) *big.Float {
	switch c.Form {
	case Int:
		return new(big.Float).SetInt64(src.Int())
	case Uint:
		return new(big.Float).SetUint64(src.Uint())
	case BigInt:
		return new(big.Float).SetInt(receiver[*big.Int](src))
	case BigFloat:
		return new(big.Float).Copy(receiver[*big.Float](src))
	default:
		if math.IsNaN(src.Float()) {
			return nil
		}
		return big.NewFloat(src.Float())
	}
}
