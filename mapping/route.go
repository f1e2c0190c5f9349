package mapping

import (
	"fmt"
	"reflect"
	"slices"
)

// route leads from a struct to a value within it: through fields, which may be pointers
// to structs, and at last perhaps to the entry of a map.
type route struct {
	index []int
	key   reflect.Value // valid if the route ends in a map
	typ   reflect.Type  // of the value at the end
	name  string        // for messages

	sealed string // an unexported pointer that it passes, which reflect cannot allocate
}

// field extends r, which ends at owner or a pointer to it, to a field of owner.
func (r route) field(owner reflect.Type, f reflect.StructField) route {
	for depth := range f.Index {
		step := owner.FieldByIndex(f.Index[:depth+1])
		if step.Anonymous && step.Type.Kind() == reflect.Pointer && !step.IsExported() {
			r.sealed = fieldName(owner, step.Name)
		}
	}
	r.index, r.typ, r.name = slices.Concat(r.index, f.Index), f.Type, fieldName(owner, f.Name)
	return r
}

// entry extends r, which ends at a map, to one of its entries.
func (r route) entry(key string) route {
	r.key = reflect.ValueOf(key).Convert(r.typ.Key())
	r.typ, r.name = r.typ.Elem(), fmt.Sprintf("%s[%q]", r.name, key)
	return r
}

// isField reports whether r is a single step.
func (r *route) isField() bool { return len(r.index) == 1 && !r.key.IsValid() }

// overlaps reports whether writing at the end of one route could undo a write at the other's.
func (r route) overlaps(other route) bool {
	shared := min(len(r.index), len(other.index))
	otherEntry := r.key.IsValid() && other.key.IsValid() && r.key.String() != other.key.String()
	return slices.Equal(r.index[:shared], other.index[:shared]) && !otherEntry
}

// get returns the value at the end of r, if there is one. An entry of a map is a copy.
func (r *route) get(root reflect.Value) (_ reflect.Value, found bool) {
	v, err := root.FieldByIndexErr(r.index)
	if err != nil || !r.key.IsValid() {
		return v, err == nil
	}
	if v = v.MapIndex(r.key); !v.IsValid() {
		return v, false
	}
	return addressable(v), true
}

// fill converts src to the value at the end of r, and allocates what leads there.
func (r *route) fill(root, src reflect.Value, convert convert) error {
	v := root
	for _, i := range r.index {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() {
				v.Set(reflect.New(v.Type().Elem()))
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	if !r.key.IsValid() {
		return convert(v, src)
	}
	entry, found := r.get(root)
	if !found {
		entry = reflect.New(r.typ).Elem()
	}
	err := convert(entry, src)
	if failedAsWhole(err) {
		return err
	}
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	v.SetMapIndex(r.key, entry)
	return err
}

// clear leaves zero or no entry at the end of r. It allocates nothing, so an API is not
// sent an empty object for attributes that are all null.
func (r *route) clear(root reflect.Value) {
	v, err := root.FieldByIndexErr(r.index)
	switch {
	case err != nil:
	case r.key.IsValid():
		v.SetMapIndex(r.key, reflect.Value{})
	default:
		v.SetZero()
	}
}
