package trial

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

// NullIsEmpty is isoform's alone. It is found by name, so that one source builds on both frameworks.
const nullIsEmpty = "NullIsEmpty"

var _, hasNullIsEmpty = reflect.TypeFor[schema.StringAttribute]().FieldByName(nullIsEmpty)

// members declares the fields of an object.
func (s *Shape) members(ctx context.Context) (map[string]schema.Attribute, map[string]schema.Block) {
	attributes, blocks := map[string]schema.Attribute{}, map[string]schema.Block{}
	for _, f := range s.Fields {
		if f.Block {
			blocks[f.Name] = f.block(ctx)
		} else {
			attributes[f.Name] = f.attribute(ctx)
		}
	}
	return attributes, blocks
}

func (s *Shape) block(ctx context.Context) schema.Block {
	if s.Kind == Object {
		attributes, blocks := s.members(ctx)
		return schema.SingleNestedBlock{Attributes: attributes, Blocks: blocks, PlanModifiers: s.objectModifiers()}
	}
	attributes, blocks := s.Elem.members(ctx)
	object := schema.NestedBlockObject{Attributes: attributes, Blocks: blocks, PlanModifiers: s.Elem.objectModifiers()}
	if s.Kind == Set {
		return schema.SetNestedBlock{NestedObject: object, PlanModifiers: s.setModifiers()}
	}
	return schema.ListNestedBlock{NestedObject: object, PlanModifiers: s.listModifiers()}
}

// attribute sets the fields that all kinds of attribute have in common by their names.
func (s *Shape) attribute(ctx context.Context) schema.Attribute {
	bare := s.bareAttribute(ctx)
	a := reflect.New(reflect.TypeOf(bare)).Elem()
	a.Set(reflect.ValueOf(bare))
	for name, on := range map[string]bool{
		"Required":  s.Mode == Required,
		"Optional":  s.Mode != Required && s.Mode != Computed,
		"Computed":  s.Mode.IsComputed(),
		"WriteOnly": s.Mode == WriteOnly,
		nullIsEmpty: s.NullIsEmpty && hasNullIsEmpty,
	} {
		if on {
			a.FieldByName(name).SetBool(true)
		}
	}
	if s.Default != nil {
		ty := bare.GetType()
		a.FieldByName("Default").Set(staticDefault(must(ty.ValueFromTerraform(ctx, s.raw(s.Default, ty.TerraformType(ctx))))))
	}
	attribute, _ := reflect.TypeAssert[schema.Attribute](a)
	return attribute
}

// bareAttribute has the type and the plan modifiers.
func (s *Shape) bareAttribute(ctx context.Context) schema.Attribute {
	if s.IsNested() {
		return s.nestedAttribute(ctx)
	}
	switch s.Kind {
	case List:
		return schema.ListAttribute{ElementType: s.Elem.stringType(), PlanModifiers: s.listModifiers()}
	case Set:
		return schema.SetAttribute{ElementType: s.Elem.stringType(), PlanModifiers: s.setModifiers()}
	case Map:
		return schema.MapAttribute{ElementType: s.Elem.stringType(), PlanModifiers: s.mapModifiers()}
	case Int:
		return schema.Int64Attribute{PlanModifiers: modifiers(s, int64planmodifier.UseStateForUnknown, int64planmodifier.RequiresReplace, int64planmodifier.RequiresReplaceIfConfigured)}
	case Float:
		return schema.Float64Attribute{PlanModifiers: modifiers(s, float64planmodifier.UseStateForUnknown, float64planmodifier.RequiresReplace, float64planmodifier.RequiresReplaceIfConfigured)}
	case Dynamic:
		return schema.DynamicAttribute{PlanModifiers: modifiers(s, dynamicplanmodifier.UseStateForUnknown, dynamicplanmodifier.RequiresReplace, dynamicplanmodifier.RequiresReplaceIfConfigured)}
	}
	return schema.StringAttribute{
		CustomType:    only(s.Kind != String, s.stringType()),
		PlanModifiers: modifiers(s, stringplanmodifier.UseStateForUnknown, stringplanmodifier.RequiresReplace, stringplanmodifier.RequiresReplaceIfConfigured),
	}
}

func (s *Shape) nestedAttribute(ctx context.Context) schema.Attribute {
	if s.Kind == Object {
		attributes, _ := s.members(ctx)
		return schema.SingleNestedAttribute{Attributes: attributes, PlanModifiers: s.objectModifiers()}
	}
	attributes, _ := s.Elem.members(ctx)
	object := schema.NestedAttributeObject{Attributes: attributes, PlanModifiers: s.Elem.objectModifiers()}
	switch s.Kind {
	case List:
		return schema.ListNestedAttribute{NestedObject: object, PlanModifiers: s.listModifiers()}
	case Set:
		return schema.SetNestedAttribute{NestedObject: object, PlanModifiers: s.setModifiers()}
	}
	return schema.MapNestedAttribute{NestedObject: object, PlanModifiers: s.mapModifiers()}
}

func (s *Shape) stringType() basetypes.StringTypable {
	if s.Kind == String {
		return types.StringType
	}
	return hookedType{kind: s.Kind}
}

func staticDefault(v attr.Value) reflect.Value {
	switch v := v.(type) {
	case types.String:
		return reflect.ValueOf(stringdefault.StaticString(v.ValueString()))
	case hookedValue:
		return reflect.ValueOf(stringdefault.StaticString(v.ValueString()))
	case types.Int64:
		return reflect.ValueOf(int64default.StaticInt64(v.ValueInt64()))
	case types.Float64:
		return reflect.ValueOf(float64default.StaticFloat64(v.ValueFloat64()))
	case types.Dynamic:
		return reflect.ValueOf(dynamicdefault.StaticValue(v))
	case types.Object:
		return reflect.ValueOf(objectdefault.StaticValue(v))
	case types.List:
		return reflect.ValueOf(listdefault.StaticValue(v))
	case types.Set:
		return reflect.ValueOf(setdefault.StaticValue(v))
	case types.Map:
		return reflect.ValueOf(mapdefault.StaticValue(v))
	}
	panic("no default can hold " + v.String())
}

func (s *Shape) objectModifiers() []planmodifier.Object {
	return modifiers(s, objectplanmodifier.UseStateForUnknown, objectplanmodifier.RequiresReplace, objectplanmodifier.RequiresReplaceIfConfigured)
}

func (s *Shape) listModifiers() []planmodifier.List {
	return modifiers(s, listplanmodifier.UseStateForUnknown, listplanmodifier.RequiresReplace, listplanmodifier.RequiresReplaceIfConfigured)
}

func (s *Shape) setModifiers() []planmodifier.Set {
	return modifiers(s, setplanmodifier.UseStateForUnknown, setplanmodifier.RequiresReplace, setplanmodifier.RequiresReplaceIfConfigured)
}

func (s *Shape) mapModifiers() []planmodifier.Map {
	return modifiers(s, mapplanmodifier.UseStateForUnknown, mapplanmodifier.RequiresReplace, mapplanmodifier.RequiresReplaceIfConfigured)
}

// modifiers chooses among the stock modifiers of one kind.
func modifiers[M any](s *Shape, useState, always, ifConfigured func() M) (chosen []M) {
	if s.UseState {
		chosen = append(chosen, useState())
	}
	switch s.Replace {
	case Always:
		chosen = append(chosen, always())
	case IfConfigured:
		chosen = append(chosen, ifConfigured())
	}
	return chosen
}
