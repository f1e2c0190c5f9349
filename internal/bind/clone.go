package bind

import (
	"math/big"
	"reflect"
)

// Clone returns a copy of items that shares nothing writable with it. The
// result is not nil.
func Clone[T any](items []T) []T {
	out := append(make([]T, 0, len(items)), items...)
	if c := CodecFor(reflect.TypeFor[T]()); !c.flat {
		all := reflect.ValueOf(out)
		for i := range out {
			c.detach(all.Index(i))
		}
	}
	return out
}

// detach replaces whatever v shares with its original by a copy.
func (c *Codec) detach(v reflect.Value) {
	if c.flat || v.IsZero() {
		return
	}
	switch c.Form {
	case BigFloat:
		v.Set(reflect.ValueOf(new(big.Float).Copy(receiver[*big.Float](v))).Elem())
	case BigInt:
		v.Set(reflect.ValueOf(new(big.Int).Set(receiver[*big.Int](v))).Elem())
	case Pointer:
		v.Set(c.Elem.copyOf(v.Elem()).Addr())
	case Interface:
		v.Set(CodecFor(v.Elem().Type()).copyOf(v.Elem()))
	case Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(c.Type, 0, v.Len()), v))
		for i := range v.Len() {
			c.Elem.detach(v.Index(i))
		}
	case Map:
		out := reflect.MakeMapWithSize(c.Type, v.Len())
		for key, elem := range v.Seq2() {
			out.SetMapIndex(key, c.Elem.copyOf(elem))
		}
		v.Set(out)
	case Struct:
		detachEmbedded(v)
		for _, f := range c.Fields {
			if field, err := v.FieldByIndexErr(f.Index); err == nil {
				f.Codec.detach(field)
			}
		}
	default:
	}
}

func (c *Codec) copyOf(v reflect.Value) reflect.Value {
	out := reflect.New(c.Type).Elem()
	out.Set(v)
	c.detach(out)
	return out
}

// detachEmbedded gives v its own copy of each struct that it embeds by pointer.
func detachEmbedded(v reflect.Value) {
	for i := range v.NumField() {
		f, field := v.Type().Field(i), v.Field(i)
		if EmbeddedStruct(f) == nil || f.Tag.Get("tfsdk") != "" {
			continue
		}
		if field.Kind() == reflect.Pointer {
			if field.IsNil() || !field.CanSet() {
				continue
			}
			own := reflect.New(f.Type.Elem())
			own.Elem().Set(field.Elem())
			field.Set(own)
		}
		detachEmbedded(reflect.Indirect(field))
	}
}
