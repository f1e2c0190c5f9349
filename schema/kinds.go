package schema

import (
	"context"
	"reflect"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/derive"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// plainAttribute returns the kind of attribute, not nested, that holds the type t.
// It is a DynamicAttribute if no other does.
func plainAttribute(t attr.Type) Attribute {
	switch t.(type) {
	case basetypes.StringTypable:
		return StringAttribute{}
	case basetypes.BoolTypable:
		return BoolAttribute{}
	case basetypes.Int32Typable:
		return Int32Attribute{}
	case basetypes.Int64Typable:
		return Int64Attribute{}
	case basetypes.Float32Typable:
		return Float32Attribute{}
	case basetypes.Float64Typable:
		return Float64Attribute{}
	case basetypes.NumberTypable:
		return NumberAttribute{}
	case basetypes.ListTypable:
		list, _ := t.(basetypes.ListType)
		return ListAttribute{ElementType: unshared(list.ElemType)}
	case basetypes.SetTypable:
		set, _ := t.(basetypes.SetType)
		return SetAttribute{ElementType: unshared(set.ElemType)}
	case basetypes.MapTypable:
		entries, _ := t.(basetypes.MapType)
		return MapAttribute{ElementType: unshared(entries.ElemType)}
	case basetypes.ObjectTypable:
		object, _ := t.(basetypes.ObjectType)
		return ObjectAttribute{AttributeTypes: bind.AttributeTypes(unshared(object))}
	}
	return DynamicAttribute{}
}

// unshared returns a copy of t that Annotate may write to. Values copy the types that they hand out.
func unshared(t attr.Type) attr.Type {
	return basetypes.NewListNull(t).ElementType(context.Background())
}

// typed starts from a, with t as its CustomType unless that is the built-in type.
func typed(a Attribute, t attr.Type) derive.Decl {
	d := derive.NewDecl(a)
	if isCustom(t) {
		d.Set("CustomType", t)
	}
	return d
}

func isCustom(t attr.Type) bool {
	return reflect.TypeOf(t).PkgPath() != reflect.TypeFor[basetypes.StringType]().PkgPath()
}

func nestedAttribute(mode NestingMode, o NestedAttributeObject) Attribute {
	switch mode {
	case NestingModeList:
		return ListNestedAttribute{NestedObject: o}
	case NestingModeSet:
		return SetNestedAttribute{NestedObject: o}
	case NestingModeMap:
		return MapNestedAttribute{NestedObject: o}
	default:
		return SingleNestedAttribute{Attributes: o.Attributes}
	}
}

func nestedBlock(mode NestingMode, o NestedBlockObject) Block {
	switch mode {
	case NestingModeList:
		return ListNestedBlock{NestedObject: o}
	case NestingModeSet:
		return SetNestedBlock{NestedObject: o}
	default:
		return SingleNestedBlock{Attributes: o.Attributes, Blocks: o.Blocks}
	}
}

// nested returns the attribute or block that holds objects like o for a field of type c.
// Where the field or its element embeds a typed collection and has hooks of its own, the
// CustomType there calls them.
func nested(c *bind.Codec, mode NestingMode, o NestedBlockObject, isBlock bool) (d derive.Decl) {
	if mode != NestingModeSingle && tree.HasHooks(c.Elem) {
		o.CustomType, _ = tree.WithHooks(c.Elem, o.Type()).(basetypes.ObjectTypable)
	}
	var base func() attr.Type // dear to build, and seldom needed
	if isBlock {
		b := nestedBlock(mode, o)
		d, base = derive.NewDecl(b), b.Type
	} else {
		a := nestedAttribute(mode, NestedAttributeObject{Attributes: o.Attributes, Key: o.Key, CustomType: o.CustomType})
		d, base = derive.NewDecl(a), a.GetType
	}
	if tree.HasHooks(c) {
		d.Set("CustomType", tree.WithHooks(c, base()))
	}
	return d
}
