package tfvalue

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Children is the content of a value that holds others.
type Children interface {
	[]tftypes.Value | map[string]tftypes.Value
}

// Build is [tftypes.NewValue] with an error in place of the panic. Asking
// [tftypes.ValidateValue] first would check every child's type twice.
func Build[T Children](t tftypes.Type, children T) (v tftypes.Value, err error) {
	defer func() {
		if recover() != nil { // its text may quote an element of a set
			err = fmt.Errorf("its children do not fit the type %s, or are dynamic elements of several types", t)
		}
	}()
	return tftypes.NewValue(t, children), nil
}

// Assemble is [Build] for children that are known to have the types that t gives them.
//
// tftypes walks the whole type of each child that it is given, so a value is checked
// again at every level above it. That makes a plan of deeply nested blocks five times
// as slow. Where the check is costly, Assemble therefore shows tftypes a stand-in that
// passes at once, and then writes the real content into the same maps and slices.
// For an object {rules = list(object)}, the stand-in has the type {rules = dynamic}.
//
// tftypes does not promise to keep what it is given: see [ErrIncompatible].
func Assemble[T Children](t tftypes.Type, children T) (tftypes.Value, error) {
	if ErrIncompatible != nil || !costlyToCheck(t) {
		return Build(t, children)
	}
	switch t := t.(type) {
	case tftypes.Object:
		types := make(map[string]tftypes.Type, len(t.AttributeTypes))
		for name := range t.AttributeTypes {
			types[name] = DynamicType
		}
		defer maps.Copy(types, t.AttributeTypes)
		return Build(tftypes.Object{AttributeTypes: types}, children)
	case tftypes.Tuple:
		types := slices.Repeat([]tftypes.Type{DynamicType}, len(t.ElementTypes))
		defer copy(types, t.ElementTypes)
		return Build(tftypes.Tuple{ElementTypes: types}, children)
	}
	switch children := any(children).(type) {
	case map[string]tftypes.Value:
		entries := make(map[string]tftypes.Value, len(children))
		defer maps.Copy(entries, children)
		return Build(t, entries)
	case []tftypes.Value:
		attributes := AttributeTypes(ElementType(t, 0))
		if len(children) > 0 {
			blank := tftypes.Object{AttributeTypes: make(map[string]tftypes.Type, len(attributes))}
			items := slices.Repeat([]tftypes.Value{Null(blank)}, len(children))
			defer maps.Copy(blank.AttributeTypes, attributes)
			defer copy(items, children)
			return Build(CollectionType(KindOf(t), blank), items)
		}
	}
	return Build(t, children)
}

// Draft is [Assemble] for an object or map whose children are still to come. Written
// straight into Entries, those of a large map need not be copied.
type Draft struct {
	Entries map[string]tftypes.Value

	t     tftypes.Type
	value tftypes.Value // has a type if it holds Entries already
}

// NewDraft returns a draft of type t with room for size entries.
func NewDraft(t tftypes.Type, size int) Draft {
	d := Draft{Entries: make(map[string]tftypes.Value, size), t: t}
	if _, isMap := t.(tftypes.Map); isMap && ErrIncompatible == nil && costlyToCheck(t) {
		d.value = tftypes.NewValue(t, d.Entries)
	}
	return d
}

// Finish returns the value.
func (d Draft) Finish() (tftypes.Value, error) {
	if d.value.Type() != nil {
		return d.value, nil
	}
	return Assemble(d.t, d.Entries)
}

// AssembleObject is [Assemble] for an object whose type is not at hand. Its stand-in is
// empty, and fill gives it the type and the value of each attribute.
func AssembleObject(size int, fill func(map[string]tftypes.Type, map[string]tftypes.Value)) (tftypes.Value, error) {
	if ErrIncompatible != nil {
		return tftypes.Value{}, fmt.Errorf("this release of terraform-plugin-go cannot be used: %w", ErrIncompatible)
	}
	types, fields := make(map[string]tftypes.Type, size), make(map[string]tftypes.Value, size)
	v := tftypes.NewValue(tftypes.Object{AttributeTypes: types}, fields)
	fill(types, fields)
	return v, nil
}

// costlyToCheck reports whether checking the children of a t takes longer than making
// a stand-in: they hold objects or tuples, or they are in a map, whose keys tftypes sorts.
func costlyToCheck(t tftypes.Type) bool {
	switch t := t.(type) {
	case tftypes.Object:
		for _, attribute := range t.AttributeTypes {
			if holdsStructure(attribute) {
				return true
			}
		}
		return false
	case tftypes.Tuple:
		return slices.ContainsFunc(t.ElementTypes, holdsStructure)
	case tftypes.Map:
		return KindOf(t.ElementType) != Dynamic // dynamic elements must still agree with each other
	}
	return AttributeTypes(ElementType(t, 0)) != nil
}

// holdsStructure reports whether t is an object or tuple, or a collection with such at some depth.
func holdsStructure(t tftypes.Type) bool {
	switch t.(type) {
	case tftypes.Object, tftypes.Tuple:
		return true
	case tftypes.List, tftypes.Set, tftypes.Map:
		return holdsStructure(ElementType(t, 0))
	}
	return false
}

// ErrIncompatible is nil if [Assemble] can take its shortcut with the linked release of
// terraform-plugin-go, which each provider picks for itself. Otherwise no call is served.
var ErrIncompatible = checkSharing(tftypes.NewValue)

// checkSharing returns an error unless newValue keeps each map and slice that it is given.
func checkSharing(newValue func(tftypes.Type, any) tftypes.Value) error {
	attributes, elements := map[string]tftypes.Type{}, []tftypes.Type{DynamicType}
	entries, items := map[string]tftypes.Value{}, []tftypes.Value{Null(tftypes.Object{AttributeTypes: attributes})}
	object := tftypes.Object{AttributeTypes: attributes}
	anObject, aMap := newValue(object, entries), newValue(tftypes.Map{ElementType: BoolType}, entries)
	aTuple := newValue(tftypes.Tuple{ElementTypes: elements}, []tftypes.Value{NewBool(true)})
	aList, aSet := newValue(tftypes.List{ElementType: object}, items), newValue(tftypes.Set{ElementType: object}, items)

	attributes["a"], elements[0], entries["a"], items[0] = BoolType, BoolType, NewBool(true), Unknown(object)

	filled := func(t tftypes.Type) bool { return len(AttributeTypes(t)) == 1 }
	typesKept := filled(anObject.Type()) && filled(ElementType(aList.Type(), 0)) && filled(ElementType(aSet.Type(), 0))
	childrenKept := len(Fields(anObject))+len(Fields(aMap)) == 2 && !FullyKnown(aList) && !FullyKnown(aSet)
	if typesKept && childrenKept && KindOf(ElementType(aTuple.Type(), 0)) == Bool {
		return nil
	}
	return errors.New("its tftypes.NewValue copies the maps or slices that it is given, and isoform needs it to keep them")
}
