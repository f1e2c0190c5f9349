package tfvalue

import (
	"fmt"
	"iter"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Slot is where a child sits in its parent: at an Index of a list, set or tuple, or
// under a Key of a map or object.
type Slot struct {
	Index int
	Key   string
}

// TypeIn returns the type that t gives to the child in the slot, or nil.
func (s Slot) TypeIn(t tftypes.Type) tftypes.Type {
	if KindOf(t) == Object {
		return EntryType(t, s.Key)
	}
	return ElementType(t, s.Index)
}

// Parts yields the children of v, whatever its kind, and those of a map or object in no
// fixed order. A primitive, null or unknown value has none. A walk that needs no schema
// handles its leaves, and calls itself for each of these.
func Parts(v tftypes.Value) iter.Seq2[Slot, tftypes.Value] {
	return func(yield func(Slot, tftypes.Value) bool) {
		switch kind := KindOf(v.Type()); {
		case kind.IsSequence():
			for i, item := range Items(v) {
				if !yield(Slot{Index: i}, item) {
					return
				}
			}
		case kind.IsKeyed():
			for key, field := range Fields(v) {
				if !yield(Slot{Key: key}, field) {
					return
				}
			}
		}
	}
}

// convertParts returns what convert makes of each child, as items or as fields by the kind of v.
func convertParts[T any](v tftypes.Value, convert func(Slot, tftypes.Value) (T, error)) (items []T, fields map[string]T, _ error) {
	if KindOf(v.Type()).IsKeyed() {
		fields = map[string]T{}
	} else {
		items = make([]T, len(Items(v)))
	}
	for slot, part := range Parts(v) {
		converted, err := convert(slot, part)
		switch {
		case err != nil:
			return nil, nil, err
		case fields != nil:
			fields[slot.Key] = converted
		default:
			items[slot.Index] = converted
		}
	}
	return items, fields, nil
}

// Convert returns the data of v under the type t, which may differ from v's own
// in its kinds of sequence and in where it is dynamic.
func Convert(v tftypes.Value, t tftypes.Type) (tftypes.Value, error) {
	from, to := KindOf(v.Type()), KindOf(t)
	sameShape := from.IsSequence() && to.IsSequence() || from.IsKeyed() && to == from
	switch {
	case to == Dynamic || from == to && v.Type().Equal(t):
		return v, nil
	case v.IsNull():
		return Null(t), nil
	case !v.IsKnown():
		return Unknown(t), nil
	case !sameShape:
		return v, fmt.Errorf("a value of type %s does not fit type %s", from, to)
	}
	items, fields, err := convertParts(v, func(slot Slot, part tftypes.Value) (tftypes.Value, error) { return Convert(part, slot.TypeIn(t)) })
	switch {
	case err != nil:
		return v, err
	case to.IsKeyed():
		return Build(t, fields)
	}
	return Build(t, items)
}
