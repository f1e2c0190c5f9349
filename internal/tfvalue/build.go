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
// them. tftypes would walk each of those types, which makes a deep value quadratic.
// So an object or tuple is built with dynamic members, whose types are put in after.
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
	return Build(t, children)
}
