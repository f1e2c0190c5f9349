package planner_test

import (
	"context"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

const (
	serverPrefix = "sys/"
	addedKey     = serverPrefix + "origin"
)

// members declares the fields of an object.
func (s *shape) members() (map[string]schema.Attribute, map[string]schema.Block) {
	attributes, blocks := map[string]schema.Attribute{}, map[string]schema.Block{}
	for _, f := range s.fields {
		if f.block {
			blocks[f.name] = f.asBlock()
		} else {
			attributes[f.name] = f.asAttribute()
		}
	}
	return attributes, blocks
}

func (s *shape) key() []string {
	if !s.keyed {
		return nil
	}
	return []string{s.elem.fields[0].name}
}

func (s *shape) asBlock() schema.Block {
	if s.is("one") {
		attributes, blocks := s.members()
		return schema.SingleNestedBlock{Attributes: attributes, Blocks: blocks, Optional: s.optionalBlock}
	}
	attributes, blocks := s.elem.members()
	object := schema.NestedBlockObject{Attributes: attributes, Blocks: blocks, Key: s.key()}
	if s.is("set") {
		return schema.SetNestedBlock{NestedObject: object}
	}
	return schema.ListNestedBlock{NestedObject: object, Unordered: s.is("bag")}
}

// asAttribute sets the fields that many kinds of attribute have in common by their names.
func (s *shape) asAttribute() schema.Attribute {
	bare := s.bareAttribute()
	a := reflect.New(reflect.TypeOf(bare)).Elem()
	a.Set(reflect.ValueOf(bare))
	set := func(name string, applies bool, value any) {
		if applies {
			a.FieldByName(name).Set(reflect.ValueOf(value))
		}
	}
	set("Required", s.in("required"), true)
	set("Optional", s.in("optional", "either", "write-only"), true)
	set("Computed", s.in("either", "computed"), true)
	set("WriteOnly", s.in("write-only"), true)
	set("Unordered", s.is("bag"), true)
	set("NullIsEmpty", s.nullIsEmpty, true)
	set("SemanticKeys", s.semanticKeys, semantic.IgnoreCase{})
	set("ServerKeys", s.serverKeys, []string{serverPrefix})
	modify := func(applies bool, modifier any) {
		if modifiers := a.FieldByName("PlanModifiers"); applies {
			modifiers.Set(reflect.Append(modifiers, reflect.ValueOf(modifier)))
		}
	}
	if s.input != nil {
		set("PlanModifiers", true, []planmodifier.String{planmodifier.UseStateUnlessChanged(s.inputPath())})
	}
	modify(s.useState, planmodifier.UseStateForUnknown())
	modify(s.replaces, planmodifier.RequiresReplace())
	if s.byDefault != nil {
		set("Default", true, s.staticDefault(bare.GetType()))
	}
	attribute, _ := reflect.TypeAssert[schema.Attribute](a)
	return attribute
}

// bareAttribute has the type and the rule.
func (s *shape) bareAttribute() schema.Attribute {
	if s.isNested() {
		return s.nestedAttribute()
	}
	switch s.kind {
	case "list", "bag":
		return schema.ListAttribute{ElementType: s.elem.stringType(), Semantic: s.elem.leaf().rule}
	case "set":
		return schema.SetAttribute{ElementType: s.elem.stringType(), Semantic: s.elem.leaf().rule}
	case "map":
		return schema.MapAttribute{ElementType: s.elem.stringType(), Semantic: s.elem.leaf().rule}
	case "number":
		return schema.NumberAttribute{}
	case "float":
		return schema.Float64Attribute{}
	case "int":
		return schema.Int64Attribute{}
	case "bool":
		return schema.BoolAttribute{}
	case "dynamic":
		return schema.DynamicAttribute{}
	}
	return schema.StringAttribute{Semantic: s.leaf().rule, CustomType: only(s.is("custom"), s.stringType())}
}

func (s *shape) nestedAttribute() schema.Attribute {
	if s.is("one") {
		attributes, _ := s.members()
		return schema.SingleNestedAttribute{Attributes: attributes}
	}
	attributes, _ := s.elem.members()
	object := schema.NestedAttributeObject{Attributes: attributes, Key: s.key()}
	switch s.kind {
	case "set":
		return schema.SetNestedAttribute{NestedObject: object}
	case "map":
		return schema.MapNestedAttribute{NestedObject: object}
	}
	return schema.ListNestedAttribute{NestedObject: object}
}

func (s *shape) stringType() basetypes.StringTypable {
	if s.is("custom") {
		return plancases.Loose(strings.ToLower)
	}
	return types.StringType
}

// staticDefault returns the Default field, whose type differs with the kind.
func (s *shape) staticDefault(ty attr.Type) any {
	ctx := context.Background()
	raw := s.value(s.byDefault, ty.TerraformType(ctx))
	v, err := ty.ValueFromTerraform(ctx, raw)
	if err != nil {
		panic(err)
	}
	switch v := v.(type) {
	case types.Number:
		return defaults.StaticBigFloat(v.ValueBigFloat())
	case types.Float64:
		return defaults.StaticFloat64(v.ValueFloat64())
	case types.Int64:
		return defaults.StaticInt64(v.ValueInt64())
	case types.Bool:
		return defaults.StaticBool(v.ValueBool())
	case types.Dynamic:
		return defaults.StaticDynamic(v)
	case types.Object:
		return defaults.StaticObject(v)
	case types.List:
		return defaults.StaticList(v)
	case types.Set:
		return defaults.StaticSet(v)
	case types.Map:
		return defaults.StaticMap(v)
	}
	return defaults.StaticString(as[string](raw))
}

// value converts a setting, with the defaults of its children filled in.
func (s *shape) value(c *setting, ty tftypes.Type) tftypes.Value {
	if c = s.effective(c); c == nil {
		return tftypes.NewValue(ty, nil)
	}
	if s.elem == nil && !s.is("one") {
		return s.leafValue(c.meaning)
	}
	items, entries := []tftypes.Value{}, map[string]tftypes.Value{}
	for i, part := range c.parts {
		switch ty := ty.(type) {
		case tftypes.Object:
			name := s.fields[i].name
			entries[name] = s.fields[i].value(part, ty.AttributeTypes[name])
		case tftypes.Map:
			entries[mapKeys[i]] = s.elem.value(part, ty.ElementType)
		case tftypes.List:
			items = append(items, s.elem.value(part, ty.ElementType))
		case tftypes.Set:
			items = append(items, s.elem.value(part, ty.ElementType))
		}
	}
	if s.is("one", "map") {
		return tftypes.NewValue(ty, entries)
	}
	return tftypes.NewValue(ty, items)
}
