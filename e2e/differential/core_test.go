package differential_test

import (
	"encoding/json"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"
)

// This file does core's part: it encodes values and proposes new states.

func typeOf(t tftypes.Type) cty.Type { return must(ctyjson.UnmarshalType(must(json.Marshal(t)))) }

func wire(v cty.Value, typ cty.Type) *tfprotov6.DynamicValue {
	return &tfprotov6.DynamicValue{MsgPack: must(ctymsgpack.Marshal(v, typ))}
}

// field is an attribute or block of a schema.
type field struct {
	name                         string
	typ                          cty.Type
	required, optional, computed bool
	block                        bool
	children                     []field // of a nested attribute or block, and of the root
}

func rootOf(s *tfprotov6.Schema) field {
	return field{typ: typeOf(s.ValueType()), required: true, children: fieldsOf(s.Block.Attributes, s.Block.BlockTypes)}
}

func fieldsOf(attributes []*tfprotov6.SchemaAttribute, blocks []*tfprotov6.SchemaNestedBlock) []field {
	var fields []field
	for _, a := range attributes {
		f := field{name: a.Name, typ: typeOf(a.ValueType()), required: a.Required, optional: a.Optional, computed: a.Computed}
		if a.NestedType != nil {
			f.children = fieldsOf(a.NestedType.Attributes, nil)
		}
		fields = append(fields, f)
	}
	for _, b := range blocks {
		fields = append(fields, field{
			name: b.TypeName, typ: typeOf(b.ValueType()), optional: true, block: true,
			children: fieldsOf(b.Block.Attributes, b.Block.BlockTypes),
		})
	}
	return fields
}

// element describes one object of a nested collection.
func (f field) element() field {
	return field{typ: f.typ.ElementType(), required: true, children: f.children}
}

func present(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

// propose is the configuration, with prior's values where it leaves computed attributes unset.
func (f field) propose(prior, config cty.Value) cty.Value {
	switch {
	case f.computed && config.IsNull() && (!f.optional || f.children == nil || !f.configured(prior)):
		return prior
	case f.children == nil || !present(config) || !present(prior) || config.LengthInt() == 0:
		return config
	case f.typ.IsObjectType():
		attributes := map[string]cty.Value{}
		for _, child := range f.children {
			attributes[child.name] = child.propose(prior.GetAttr(child.name), config.GetAttr(child.name))
		}
		return cty.ObjectVal(attributes)
	}

	var elements []cty.Value
	byKey := map[string]cty.Value{}
	for index, element := range config.Elements() {
		for priorIndex, candidate := range prior.Elements() {
			merged := f.element().propose(candidate, element)
			if f.typ.IsSetType() && merged.RawEquals(candidate) || !f.typ.IsSetType() && index.RawEquals(priorIndex) {
				element = merged
				break
			}
		}
		elements = append(elements, element)
		if f.typ.IsMapType() {
			byKey[index.AsString()] = element
		}
	}
	return collection(f.typ, elements, byKey)
}

// configured reports whether v holds a value that only a configuration can have given.
func (f field) configured(v cty.Value) bool {
	if !present(v) || f.children == nil {
		return present(v) && !f.computed
	}
	if !f.typ.IsObjectType() {
		return slices.ContainsFunc(v.AsValueSlice(), f.element().configured)
	}
	return slices.ContainsFunc(f.children, func(child field) bool { return child.configured(v.GetAttr(child.name)) })
}

func collection(typ cty.Type, elements []cty.Value, byKey map[string]cty.Value) cty.Value {
	switch empty := len(elements) == 0; {
	case typ.IsListType() && empty:
		return cty.ListValEmpty(typ.ElementType())
	case typ.IsListType():
		return cty.ListVal(elements)
	case typ.IsSetType() && empty:
		return cty.SetValEmpty(typ.ElementType())
	case typ.IsSetType():
		return cty.SetVal(elements)
	case empty:
		return cty.MapValEmpty(typ.ElementType())
	}
	return cty.MapVal(byKey)
}
