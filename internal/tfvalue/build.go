package tfvalue

import (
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

// Assemble is [Build] for children that are known to have the types that t gives
// them. tftypes would walk the whole type of each child, which for nested blocks is
// most of the cost of a plan, and for a deep value is quadratic. But it keeps the
// maps and slices that it is given, so they can be filled in after its check.
func Assemble[T Children](t tftypes.Type, children T) (tftypes.Value, error) {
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
	elem := ElementType(t, 0)
	switch children := any(children).(type) {
	case map[string]tftypes.Value:
		draft := NewDraft(t, len(children))
		maps.Copy(draft.Entries, children)
		return draft.Value()
	case []tftypes.Value:
		if attributes := AttributeTypes(elem); attributes != nil && len(children) > 0 {
			blank := tftypes.Object{AttributeTypes: make(map[string]tftypes.Type, len(attributes))}
			items := slices.Repeat([]tftypes.Value{Null(blank)}, len(children))
			defer maps.Copy(blank.AttributeTypes, attributes)
			defer copy(items, children)
			return Build(CollectionType(KindOf(t), blank), items)
		}
	}
	return Build(t, children)
}

// Draft is [Assemble] for a map or object whose entries are yet to be made, which
// saves copying them.
type Draft struct {
	// Entries is for the caller to fill with values of the right types.
	Entries map[string]tftypes.Value

	typ   tftypes.Type
	value tftypes.Value // has no type if the entries must be checked
}

// NewDraft starts a value of t, with room for size entries.
func NewDraft(t tftypes.Type, size int) Draft {
	d := Draft{Entries: make(map[string]tftypes.Value, size), typ: t}
	switch t := t.(type) {
	case tftypes.Object:
		types := make(map[string]tftypes.Type, len(t.AttributeTypes))
		d.value = tftypes.NewValue(tftypes.Object{AttributeTypes: types}, d.Entries)
		maps.Copy(types, t.AttributeTypes)
	case tftypes.Map:
		if KindOf(t.ElementType) != Dynamic { // dynamic elements must still agree with each other
			d.value = tftypes.NewValue(t, d.Entries)
		}
	}
	return d
}

// CheckedDraft is [NewDraft] for an object that is cheaper to check than its type is to copy.
func CheckedDraft(t tftypes.Type, size int) Draft {
	return Draft{Entries: make(map[string]tftypes.Value, size), typ: t}
}

// Value returns the finished value.
func (d Draft) Value() (tftypes.Value, error) {
	if d.value.Type() == nil {
		return Build(d.typ, d.Entries)
	}
	return d.value, nil
}
