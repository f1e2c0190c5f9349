package wire

import (
	"encoding/json"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// This file reads and writes the type that travels with a dynamic value, such as
// ["list","string"]. The functions of tftypes are quadratic in its depth.

var errBadType = errors.New("the type of the dynamic value is malformed")

var (
	primitives  = map[string]tftypes.Type{"bool": tfvalue.BoolType, "number": tfvalue.NumberType, "string": tfvalue.StringType, "dynamic": tfvalue.DynamicType}
	collections = map[string]tfvalue.Kind{"list": tfvalue.List, "set": tfvalue.Set, "map": tfvalue.Map}
)

// parseType reads the type of a value that lies at the given depth.
func parseType(data []byte, depth int) (tftypes.Type, error) {
	r := tfvalue.NewJSONReader(data)
	t, err := readType(r, depth)
	if err == nil {
		err = r.End()
	}
	return t, err
}

func expect(r tfvalue.JSONReader, delimiter json.Delim) error {
	if token, _ := r.Next(); token != delimiter {
		return errBadType
	}
	return nil
}

func readType(r tfvalue.JSONReader, depth int) (t tftypes.Type, err error) {
	token, _ := r.Next()
	if name, _ := token.(string); primitives[name] != nil {
		return primitives[name], nil
	}
	if token != json.Delim('[') {
		return nil, errBadType
	}
	if depth == tfvalue.MaxDepth {
		return nil, tfvalue.ErrTooDeep
	}

	token, _ = r.Next()
	switch name, _ := token.(string); {
	case collections[name] != tfvalue.Invalid:
		t, err = readType(r, depth+1)
		t = tfvalue.CollectionType(collections[name], t)
	case name == "tuple" && expect(r, '[') == nil:
		types := []tftypes.Type{}
		err = r.Elements(func() error {
			elem, err := readType(r, depth+1)
			types = append(types, elem)
			return err
		})
		t = tftypes.Tuple{ElementTypes: types}
	case name == "object" && expect(r, '{') == nil:
		types := map[string]tftypes.Type{}
		err = r.Members(func(key string) (err error) {
			if types[key] != nil {
				return errDuplicate
			}
			types[key], err = readType(r, depth+1)
			return err
		})
		t = tftypes.Object{AttributeTypes: types}
	default:
		err = errBadType
	}
	if err != nil {
		return nil, err
	}
	return t, r.Elements(func() error {
		// An object may list its optional attributes, which mean nothing to a value.
		raw, err := r.Raw()
		if err != nil || tfvalue.KindOf(t) != tfvalue.Object || json.Unmarshal(raw, new([]string)) != nil {
			return errBadType
		}
		return nil
	})
}

// spellable reports whether Terraform can read the type of n back.
func spellable(n *tree.Node) bool {
	return n.Kind != tfvalue.Invalid && utf8.ValidString(n.Name) && (n.Elem == nil || spellable(n.Elem)) &&
		!slices.ContainsFunc(n.Fields(), func(f *tree.Node) bool { return !spellable(f) })
}

// typeSpelling returns what encoding/json spells as the type of n.
func typeSpelling(n *tree.Node) any {
	switch {
	case n.Elem != nil:
		return []any{n.Kind.String(), typeSpelling(n.Elem)}
	case n.Kind == tfvalue.Tuple:
		elements := make([]any, len(n.Fields()))
		for i, f := range n.Fields() {
			elements[i] = typeSpelling(f)
		}
		return []any{"tuple", elements}
	case n.Kind == tfvalue.Object:
		attributes := make(map[string]any, len(n.Fields()))
		for _, f := range n.Fields() {
			attributes[f.Name] = typeSpelling(f)
		}
		return []any{"object", attributes}
	}
	return n.Kind.String()
}
