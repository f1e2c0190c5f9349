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
		if KindOf(elem) >= List { // primitives are cheap to check, and dynamic elements must agree
			entries := make(map[string]tftypes.Value, len(children))
			defer maps.Copy(entries, children)
			return Build(t, entries)
		}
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
