package rules_test

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/isoform-tf/isoform/providertest/internal/rules"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// TestProposedNew runs the table in testdata, in both forms of each schema.
func TestProposedNew(t *testing.T) {
	const name = "testdata/proposed.json"
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	cases := parse[[]struct {
		Name                string
		Schema              field
		Prior, Config, Want json.RawMessage
	}](t, text)
	if len(cases) == 0 {
		t.Fatalf("%s has no cases", name)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			schema := c.Schema.object()
			for _, form := range []*shape.Object{schema, schema.Flat()} {
				read := func(text json.RawMessage) cty.Value { return form.Recast(value(t, text, schema.Type)) }
				if got, want := form.Recast(rules.ProposedNew(form, read(c.Prior), read(c.Config))), read(c.Want); !got.RawEquals(want) {
					t.Errorf("got  %#v\nwant %#v", got, want)
				}
			}
		})
	}
}

// field is an attribute, a block, or the object nested in an attribute.
type field struct {
	Type                         cty.Type
	Nested                       *field
	Nesting                      string
	Attributes, Blocks           map[string]field
	Required, Optional, Computed bool
}

var nestings = map[string]shape.Nesting{"single": shape.Single, "list": shape.List, "set": shape.Set, "map": shape.Map}

func (f field) object() *shape.Object {
	var fields []*shape.Field
	for name, a := range f.Attributes {
		converted := &shape.Field{Name: name, Type: a.Type, Required: a.Required, Computed: a.Computed, Optional: a.Optional || !a.Required && !a.Computed}
		if a.Nested != nil {
			converted.Nesting, converted.Nested = nestings[a.Nested.Nesting], a.Nested.object()
		}
		fields = append(fields, converted)
	}
	for name, b := range f.Blocks {
		fields = append(fields, &shape.Field{Name: name, Block: true, Nesting: nestings[b.Nesting], Nested: b.object()})
	}
	return shape.NewObject(fields)
}

func parse[T any](t *testing.T, text []byte) (v T) {
	t.Helper()
	if err := json.Unmarshal(text, &v); err != nil {
		t.Fatal(err)
	}
	return v
}

// value reads JSON in which {"$unknown": true} is unknown, and {"$type": T, "$value": V} overrides the type.
func value(t *testing.T, text json.RawMessage, ty cty.Type) cty.Value {
	t.Helper()
	switch text = bytes.TrimSpace(text); {
	case len(text) == 0:
		return cty.NullVal(ty)
	case text[0] == '[':
		return sequence(t, parse[[]json.RawMessage](t, text), ty)
	case text[0] == '{':
		return mapping(t, parse[map[string]json.RawMessage](t, text), ty)
	}
	v, err := ctyjson.Unmarshal(text, ty)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func sequence(t *testing.T, items []json.RawMessage, ty cty.Type) cty.Value {
	t.Helper()
	var elements []cty.Value
	for i, item := range items {
		if ty.IsTupleType() {
			elements = append(elements, value(t, item, ty.TupleElementType(i)))
		} else {
			elements = append(elements, value(t, item, ty.ElementType()))
		}
	}
	switch {
	case ty.IsTupleType():
		return cty.TupleVal(elements)
	case ty.IsSetType() && elements == nil:
		return cty.SetValEmpty(ty.ElementType())
	case ty.IsSetType():
		return cty.SetVal(elements)
	case elements == nil:
		return cty.ListValEmpty(ty.ElementType())
	default:
		return cty.ListVal(elements)
	}
}

func mapping(t *testing.T, members map[string]json.RawMessage, ty cty.Type) cty.Value {
	t.Helper()
	elements := map[string]cty.Value{}
	switch {
	case members["$type"] != nil:
		return value(t, members["$value"], parse[cty.Type](t, members["$type"]))
	case members["$unknown"] != nil:
		return cty.UnknownVal(ty)
	case ty.IsObjectType():
		for name, attribute := range ty.AttributeTypes() {
			elements[name] = value(t, members[name], attribute)
		}
		return cty.ObjectVal(elements)
	case len(members) == 0:
		return cty.MapValEmpty(ty.ElementType())
	}
	for key, member := range members {
		elements[key] = value(t, member, ty.ElementType())
	}
	return cty.MapVal(elements)
}
