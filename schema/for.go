package schema

import (
	"context"
	"reflect"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/derive"
	"github.com/isoform-tf/isoform/internal/schemacheck"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// For derives a schema from the struct that Get and Set already use. Each call
// returns a new schema. A fault in the model is an error that names the Go field.
//
// # Types
//
// The type of a field decides its attribute. A value type, custom or not, or a
// plain Go type gives the attribute that holds it. A struct gives a nested
// attribute, as does a pointer, slice, map or typed collection of structs. The
// fields of an embedded struct count as the model's own.
//
// A plain Go type must hold all that its tags allow. So one that is optional with
// no default, or write-only, must be a pointer, slice or map, and a computed field
// with no default must be a value type or typed collection. Within a typed
// collection any type will do, and shows null and unknown as its zero value.
// Only value types and typed collections can read everything in ValidateConfig,
// in ModifyPlan and in the Read after an import, where any value may be missing.
//
// # Tags
//
//	Port types.Int64 `tfsdk:"port" schema:"optional" default:"443" doc:"TCP port."`
//
// The schema tag holds options, in any case and order:
//
//	required, optional, computed  who sets the value; optional and computed may be combined
//	sensitive, writeonly          Sensitive, WriteOnly
//	unordered, nullisempty        Unordered, NullIsEmpty
//	stable                        planmodifier.UseStateForUnknown, as the first modifier
//	replace                       planmodifier.RequiresReplace, as the last
//	replaceunlessimported         planmodifier.RequiresReplaceUnlessImported, likewise
//	key                           part of the Key of the list or set that holds the struct
//	identity                      part of what names the object; only package typed acts on it
//	block                         a block in place of a nested attribute; with optional, a single one is Optional
//
// A computed field with replace and no default needs stable too, or every update
// replaces the resource.
//
// Inside a write-only attribute every field is write-only. Inside one that is only
// computed, a field that does not say who sets it is computed.
//
// The other tags hold a value:
//
//	doc:"TCP port."               Description
//	deprecated:"Use ports."       DeprecationMessage
//	default:"443"                 Default
//	semantickeys:"IgnoreCase"     SemanticKeys of a map, by the name of a stock rule
//	serverkeys:"sys/,internal/"   ServerKeys of a map
//	stableunless:"content,mode"   planmodifier.UseStateUnlessChanged, of attributes of the same struct
//
// A default is a string as it stands, a bool, a decimal number, or JSON for any
// other type. It makes the attribute computed, and also optional unless it is
// tagged computed alone.
//
// # Annotate
//
// For all that tags cannot say, give the model, or any struct nested in it, this
// method; see [Fields].
//
//	func (m *Model) Annotate(f schema.Fields)
func For[Model any]() (Schema, diag.Diagnostics) {
	return forType(context.Background(), bind.CodecFor(reflect.TypeFor[Model]()))
}

func forType(ctx context.Context, c *bind.Codec) (Schema, diag.Diagnostics) {
	// Each stage would repeat the faults of the one before it in other words.
	var faults derive.Faults
	if derive.CheckShape(c, &faults); faults.HasError() {
		return Schema{}, faults.Diagnostics
	}
	model := derive.Struct(c)
	if model == nil {
		faults.Add(bind.TypeName(c.Type), "is not a struct with tfsdk tags. Pass schema.For the model of the whole resource.")
		return Schema{}, faults.Diagnostics
	}
	var s Schema
	root := deriveObject(ctx, model, scope{root: &s}, &faults)
	s.Attributes, s.Blocks = root.Attributes, root.Blocks
	if !faults.HasError() {
		derive.Verify(ctx, model, s, &faults)
	}
	if !faults.HasError() {
		faults.Append(schemacheck.CheckModel(ctx, s, func(names []string) string { return derive.Label(model, names) })...)
	}
	if faults.HasError() {
		return Schema{}, faults.Diagnostics
	}
	return s, faults.Diagnostics
}

// scope is what encloses a struct of the model.
type scope struct {
	root      *Schema        // nil in a nested struct
	parent    derive.Options // of the field that holds the struct
	isElement bool           // of a list or set
}

// member is a field of the model on its way to being an attribute or block.
type member struct {
	*bind.Field
	tags derive.Tags
	decl derive.Decl
	// faults are those of decl, which end when Annotate replaces it.
	faults derive.Faults
}

func deriveObject(ctx context.Context, c *bind.Codec, in scope, faults *derive.Faults) NestedBlockObject {
	members := make([]*member, len(c.Fields))
	for i := range members {
		m := &member{Field: &c.Fields[i], tags: derive.ReadTags(&c.Fields[i], faults)}
		m.inherit(in.parent)
		m.declare(m.derive(ctx))
		members[i] = m
	}
	annotate(c, members, in.root, faults)

	o := NestedBlockObject{Attributes: map[string]Attribute{}}
	for _, m := range members {
		faults.Append(m.faults.Diagnostics...)
		if m.tags.Default != nil && !faults.HasError() {
			derive.SetDefault(ctx, m.decl, m.Field, *m.tags.Default, faults)
		}
		if m.tags.Has(derive.Key) {
			if o.Key = append(o.Key, m.Name); !in.isElement {
				faults.Add(m.Label, "is tagged key, but its struct is not the element of a list or set. Drop key; where the struct is one, set Key in Annotate.")
			}
		}
		if a, ok := m.decl.Attribute(); ok {
			if o.Attributes[m.Name] = a; m.tags.Has(derive.Stable) && !a.IsComputed() {
				faults.Add(m.Label, "is tagged stable, but only a computed value is ever unknown. Add computed, or drop stable.")
			}
			continue
		}
		if in.root == nil && !in.parent.Has(derive.Block) {
			faults.Add(m.Label, "is a block inside a nested attribute, which holds only attributes. Drop block, or make the outer field a block too.")
		}
		if o.Blocks == nil {
			o.Blocks = map[string]Block{}
		}
		o.Blocks[m.Name], _ = m.decl.Block()
	}
	return o
}

func (m *member) inherit(parent derive.Options) {
	m.tags.Options |= parent & derive.WriteOnly
	if parent&derive.Presence == derive.Computed && m.tags.Options&derive.Presence == 0 && !m.tags.Has(derive.Block) {
		m.tags.Options |= derive.Computed
	}
}

func (m *member) declare(d derive.Decl) {
	m.decl = d
	m.tags.Apply(d, m.Label, &m.faults)
}

var nestingModes = map[tfvalue.Kind]NestingMode{
	tfvalue.List: NestingModeList, tfvalue.Set: NestingModeSet, tfvalue.Map: NestingModeMap,
}

// derive returns the attribute or block that the field's type implies.
func (m *member) derive(ctx context.Context) derive.Decl {
	c := m.Codec
	for c.Form == bind.Pointer {
		c = c.Elem
	}
	mode, object := NestingModeSingle, derive.Struct(c)
	if collection, ok := nestingModes[c.Holds]; ok {
		mode, object = collection, derive.Struct(c.Elem)
	}
	if object == nil {
		derive.LostTags(c, m.Label, &m.faults)
		t := tree.ImpliedOutline(c)
		return typed(plainAttribute(t), t)
	}
	isMap := mode == NestingModeMap
	o := deriveObject(ctx, object, scope{parent: m.tags.Options, isElement: !isMap && mode != NestingModeSingle}, &m.faults)
	return nested(c, mode, o, m.tags.Has(derive.Block) && !isMap)
}
