package mapping

import (
	"context"
	"reflect"
	"slices"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// recogniser tells which former element of a list or set an element from the API is.
// Position would not do: if the API sorts users by name, each would get the password
// of another.
type recogniser struct {
	fields []modelField // those that tell the elements apart
}

func (b *builder) recogniser(element reflect.Type, at place) recogniser {
	for element.Kind() == reflect.Pointer || contentsType(element) != nil {
		if element.Kind() != reflect.Pointer {
			element = contentsType(element)
		}
		element = pointee(element)
	}
	if !isPlainStruct(element) {
		return recogniser{} // collections in a list have only their position
	}
	fields := slices.DeleteFunc(b.modelFields(element), func(f modelField) bool {
		return b.leavesOut(f, at) || f.isComputedOnly() || !isScalar(pointee(f.typ))
	})
	keys := slices.DeleteFunc(slices.Clone(fields), func(f modelField) bool { return !f.is("key") })
	if len(keys) > 0 {
		return recogniser{fields: keys}
	}
	return recogniser{fields: fields}
}

// restore replaces each element of returned by the former one that it is, if there is one.
func (r recogniser) restore(returned, former reflect.Value) {
	type candidate struct {
		element reflect.Value
		marks   []reflect.Value
	}
	candidates := make([]candidate, former.Len())
	for i := range candidates {
		candidates[i] = candidate{former.Index(i), r.marks(former.Index(i))}
	}
	for i := range returned.Len() {
		marks := r.marks(returned.Index(i))
		best, most := -1, -1
		for j := 0; j < len(candidates) && most < len(r.fields); j++ {
			if n := agreement(candidates[j].marks, marks); n > most {
				best, most = j, n
			}
		}
		if best >= 0 {
			returned.Index(i).Set(candidates[best].element)
			copy(candidates[1:], candidates[:best]) // costs nothing if the API has kept the order
			candidates = candidates[1:]
		}
	}
}

// marks returns the values of r's fields in an element. A missing one is the zero Value.
func (r recogniser) marks(element reflect.Value) []reflect.Value {
	marks := make([]reflect.Value, len(r.fields))
	if len(marks) == 0 {
		return nil
	}
	for element.IsValid() && !isPlainStruct(element.Type()) {
		if element.Kind() != reflect.Pointer {
			element = contentsOf(element)
		}
		element = element.Elem()
	}
	if !element.IsValid() {
		return marks
	}
	for i, f := range r.fields {
		v, found := f.get(element)
		if isMissing := missingTest(f.typ); found && (isMissing == nil || !isMissing(v)) {
			marks[i] = reflect.Indirect(v)
		}
	}
	return marks
}

// agreement counts the marks in which two elements agree, or is -1 if any disagrees. A
// mark that the former element lacks says nothing, as the API may have filled it in.
func agreement(former, returned []reflect.Value) (n int) {
	for i := range former {
		switch {
		case !former[i].IsValid():
		case returned[i].IsValid() && sameScalar(former[i], returned[i]):
			n++
		default:
			return -1
		}
	}
	return n
}

func sameScalar(former, returned reflect.Value) bool {
	switch v := returned.Addr().Interface().(type) {
	case basetypes.StringValuableWithSemanticEquals:
		held, _ := reflect.TypeAssert[basetypes.StringValuable](former)
		same, _ := v.StringSemanticEquals(context.Background(), held) // with an error, they are not the same
		return same || v.Equal(held)
	case attr.Value:
		held, _ := reflect.TypeAssert[attr.Value](former)
		return v.Equal(held)
	}
	return reflect.DeepEqual(former.Interface(), returned.Interface())
}
