package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// acceptBlocks lets an attribute that is a list or set of objects be written as blocks, which is
// how SDKv2's SchemaConfigModeAttr works. It rewrites body, so that
//
//	rule { port = 80 }
//
// reads as rule = [{ port = 80, note = null }]. Terraform does so only for a schema that SDKv2 could have.
func acceptBlocks(body hcl.Body, schema *shape.Object) {
	if native, ok := body.(*hclsyntax.Body); ok && !slices.ContainsFunc(schema.Fields, isBeyondSDK) {
		gatherBlocks(native, schema)
	}
}

func isBeyondSDK(f *shape.Field) bool {
	if f.Block {
		return slices.ContainsFunc(f.Nested.Fields, isBeyondSDK)
	}
	innermost := f.Type
	for innermost.IsCollectionType() {
		innermost = innermost.ElementType()
	}
	return f.Nested != nil || innermost.IsObjectType() && !isSequenceOfObjects(f.Type)
}

func isSequenceOfObjects(ty cty.Type) bool {
	return (ty.IsListType() || ty.IsSetType()) && ty.ElementType().IsObjectType()
}

func gatherBlocks(body *hclsyntax.Body, schema *shape.Object) {
	for _, f := range schema.Fields {
		isOwn := func(b *hclsyntax.Block) bool {
			return b.Type == f.Name || b.Type == "dynamic" && slices.Equal(b.Labels, []string{f.Name})
		}
		first := slices.IndexFunc(body.Blocks, isOwn)
		mayBeBlocks := f.Block || isSequenceOfObjects(f.Type) && body.Attributes[f.Name] == nil
		if first < 0 || !mayBeBlocks {
			continue
		}
		nested, where := f.Nested, body.Blocks[first].DefRange()
		if !f.Block {
			nested = allOptional(f.Type.ElementType())
		}
		own := slices.DeleteFunc(slices.Clone(body.Blocks), func(b *hclsyntax.Block) bool { return !isOwn(b) })
		for _, b := range own {
			for _, content := range contents(b) {
				gatherBlocks(content, nested)
			}
		}
		if !f.Block {
			body.Blocks = slices.DeleteFunc(body.Blocks, isOwn)
			body.Attributes[f.Name] = &hclsyntax.Attribute{Name: f.Name, SrcRange: where, NameRange: where, Expr: blocksExpr{
				LiteralValueExpr: &hclsyntax.LiteralValueExpr{SrcRange: where},
				body:             &hclsyntax.Body{Blocks: own},
				spec:             &hcldec.BlockListSpec{TypeName: f.Name, Nested: nested.Spec()},
			}}
		}
	}
}

// contents returns the body of a block or, for a dynamic one, those of the blocks within it.
func contents(b *hclsyntax.Block) []*hclsyntax.Body {
	if b.Type != "dynamic" {
		return []*hclsyntax.Body{b.Body}
	}
	var bodies []*hclsyntax.Body
	for _, content := range b.Body.Blocks {
		bodies = append(bodies, content.Body)
	}
	return bodies
}

func allOptional(object cty.Type) *shape.Object {
	var fields []*shape.Field
	for name, ty := range object.AttributeTypes() {
		fields = append(fields, &shape.Field{Name: name, Type: ty, Optional: true})
	}
	return shape.NewObject(fields)
}

// blocksExpr is the list that some blocks decode to. It embeds a literal, as only HCL can declare an expression of its syntax.
type blocksExpr struct {
	*hclsyntax.LiteralValueExpr
	body hcl.Body
	spec hcldec.Spec
}

func (e blocksExpr) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return hcldec.Decode(dynblock.Expand(e.body, ctx), e.spec, ctx)
}

func (e blocksExpr) Variables() []hcl.Traversal { return dynblock.VariablesHCLDec(e.body, e.spec) }
