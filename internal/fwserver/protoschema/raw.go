package protoschema

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// FromRaw returns a schema with the types and secrets of one that another SDK
// declared. That is enough to set and send its values.
func FromRaw(raw *tfprotov6.Schema) (schema.Schema, error) {
	object, err := rawBlock(raw.Block)
	return schema.Schema{Version: raw.Version, Attributes: object.Attributes, Blocks: object.Blocks}, err
}

// FromRawIdentity is [FromRaw] for an identity.
func FromRawIdentity(raw *tfprotov6.ResourceIdentitySchema) (schema.Schema, error) {
	members := make([]*tfprotov6.SchemaAttribute, len(raw.IdentityAttributes))
	for i, a := range raw.IdentityAttributes {
		members[i] = &tfprotov6.SchemaAttribute{Name: a.Name, Type: a.Type, Required: a.RequiredForImport, Optional: a.OptionalForImport}
	}
	return FromRaw(&tfprotov6.Schema{Version: raw.Version, Block: &tfprotov6.SchemaBlock{Attributes: members}})
}

func rawBlock(raw *tfprotov6.SchemaBlock) (out schema.NestedBlockObject, err error) {
	if raw == nil {
		return out, nil
	}
	out.Attributes, out.Blocks = map[string]schema.Attribute{}, map[string]schema.Block{}
	for _, a := range raw.Attributes {
		if out.Attributes[a.Name], err = rawAttribute(a); err != nil {
			return out, fmt.Errorf("%s: %w", a.Name, err)
		}
	}
	for _, b := range raw.BlockTypes {
		object, err := rawBlock(b.Block)
		switch {
		case err != nil:
			return out, fmt.Errorf("%s.%w", b.TypeName, err)
		case b.Nesting == tfprotov6.SchemaNestedBlockNestingModeList:
			out.Blocks[b.TypeName] = schema.ListNestedBlock{NestedObject: object}
		case b.Nesting == tfprotov6.SchemaNestedBlockNestingModeSet:
			out.Blocks[b.TypeName] = schema.SetNestedBlock{NestedObject: object}
		case b.Nesting == tfprotov6.SchemaNestedBlockNestingModeSingle:
			out.Blocks[b.TypeName] = schema.SingleNestedBlock{Attributes: object.Attributes, Blocks: object.Blocks}
		default:
			return out, fmt.Errorf("%s: a block of nesting mode %s has no counterpart", b.TypeName, b.Nesting)
		}
	}
	return out, nil
}

func rawAttribute(a *tfprotov6.SchemaAttribute) (schema.Attribute, error) {
	if a.NestedType != nil {
		return rawNested(a)
	}
	t, err := basetypes.TerraformTypeToFrameworkType(a.Type)
	if err != nil {
		return nil, err
	}
	return rawLeaf{schema.DynamicAttribute{
		Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive, WriteOnly: a.WriteOnly,
	}, t}, nil
}

func rawNested(a *tfprotov6.SchemaAttribute) (schema.Attribute, error) {
	inner, err := rawBlock(&tfprotov6.SchemaBlock{Attributes: a.NestedType.Attributes})
	object := schema.NestedAttributeObject{Attributes: inner.Attributes}
	switch a.NestedType.Nesting {
	case tfprotov6.SchemaObjectNestingModeList:
		return schema.ListNestedAttribute{NestedObject: object, Optional: true, Sensitive: a.Sensitive, WriteOnly: a.WriteOnly}, err
	case tfprotov6.SchemaObjectNestingModeSet:
		return schema.SetNestedAttribute{NestedObject: object, Optional: true, Sensitive: a.Sensitive}, err
	case tfprotov6.SchemaObjectNestingModeMap:
		return schema.MapNestedAttribute{NestedObject: object, Optional: true, Sensitive: a.Sensitive, WriteOnly: a.WriteOnly}, err
	default:
		return schema.SingleNestedAttribute{Attributes: object.Attributes, Optional: true, Sensitive: a.Sensitive, WriteOnly: a.WriteOnly}, err
	}
}

// rawLeaf is an attribute of any type, which need not have a struct of its own.
type rawLeaf struct {
	schema.DynamicAttribute
	typ attr.Type
}

func (a rawLeaf) GetType() attr.Type { return a.typ }

func (a rawLeaf) ApplyTerraform5AttributePathStep(step tftypes.AttributePathStep) (any, error) {
	return a.typ.ApplyTerraform5AttributePathStep(step)
}
