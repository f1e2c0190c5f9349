package mapping

import (
	"fmt"
	"reflect"
)

// elements is the place of the elements of the collections at at.
func (at place) elements() place {
	return place{at.attribute, "an element of " + at.model, "an element of " + at.api, at.boxed}
}

func (b *builder) slices(dst, src reflect.Type, at place) convert {
	if b.direction == expand && dst.Elem().Kind() == reflect.Pointer && missingTest(src.Elem()) == nil {
		return toPointers(dst.Elem().Elem(), b.present(dst.Elem().Elem(), src.Elem(), at.elements()))
	}
	before := b.leftOut
	element := b.nullable(dst.Elem(), src.Elem(), at.elements())
	fill := func(dst, src reflect.Value) error {
		var failed valueErrors
		for i := range src.Len() {
			if err := element(dst.Index(i), src.Index(i)); err != nil {
				failed.add(fmt.Sprintf("[%d]", i), err)
			}
		}
		return failed.orNil()
	}
	if b.direction == expand || b.leftOut == before {
		return func(dst, src reflect.Value) error {
			renew(dst, src.Len())
			return fill(dst, src)
		}
	}

	// The elements have fields that the API does not give. Convert once to see which
	// element is which, put each former one in its new place, and convert onto that.
	recogniser := b.recogniser(dst.Elem(), at)
	return func(dst, src reflect.Value) error {
		former := dst.Slice(0, dst.Len())
		renew(dst, src.Len())
		if err := fill(dst, src); former.Len() == 0 {
			return err
		}
		recogniser.restore(dst, former)
		return fill(dst, src)
	}
}

// toPointers fills a []*T, as most SDKs spell a list of objects, and allocates all the T at once.
func toPointers(t reflect.Type, element convert) convert {
	blockType := reflect.SliceOf(t)
	return func(dst, src reflect.Value) error {
		n := src.Len()
		renew(dst, n)
		block := reflect.MakeSlice(blockType, n, n)
		var failed valueErrors
		for i := range n {
			to := block.Index(i)
			err := element(to, src.Index(i))
			if err != nil {
				failed.add(fmt.Sprintf("[%d]", i), err)
			}
			if !failedAsWhole(err) {
				dst.Index(i).Set(to.Addr())
			}
		}
		return failed.orNil()
	}
}

// renew replaces a slice by one of n zero elements, which is not nil.
func renew(slice reflect.Value, n int) {
	if n == 0 {
		slice.Set(reflect.MakeSlice(slice.Type(), 0, 0))
		return
	}
	slice.SetZero()
	slice.Grow(n) // one allocation less than MakeSlice
	slice.SetLen(n)
}

func (b *builder) maps(dstType, srcType reflect.Type, at place) convert {
	before := b.leftOut
	element := b.nullable(dstType.Elem(), srcType.Elem(), at.elements())
	keeps := b.direction == flatten && b.leftOut > before
	return func(dst, src reflect.Value) error {
		out := reflect.MakeMapWithSize(dstType, src.Len())
		toKey, to := reflect.New(dstType.Key()).Elem(), reflect.New(dstType.Elem()).Elem()
		fromKey, from := reflect.New(srcType.Key()).Elem(), reflect.New(srcType.Elem()).Elem()
		var failed valueErrors
		for entry := src.MapRange(); entry.Next(); {
			fromKey.SetIterKey(entry)
			from.SetIterValue(entry)
			toKey.SetString(fromKey.String())
			to.SetZero()
			if keeps {
				if former := dst.MapIndex(toKey); former.IsValid() {
					to.Set(former)
				}
			}
			if err := element(to, from); err != nil {
				failed.add(fmt.Sprintf("[%q]", fromKey.String()), err)
			}
			out.SetMapIndex(toKey, to)
		}
		dst.Set(out)
		return failed.orNil()
	}
}
