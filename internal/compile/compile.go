// Package compile turns a declared schema into the tree that the engine walks.
package compile

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/fwschema"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// Schema returns the tree of s.
func Schema(ctx context.Context, s fwschema.Schema) *tree.Node {
	if root := remembered(ctx, s); root != nil {
		return root
	}
	root := object(ctx, s.Type(), s.GetAttributes(), s.GetBlocks())
	root.Deprecation = s.GetDeprecationMessage()
	return tree.Finish(root)
}

// Member returns the tree of one attribute or block at the root of s, or nil if there is none.
func Member(ctx context.Context, s fwschema.Schema, name string) *tree.Node {
	if root := remembered(ctx, s); root != nil {
		return root.Entry(name)
	}
	found, _ := s.ApplyTerraform5AttributePathStep(tftypes.AttributeName(name))
	declaration, ok := found.(fwschema.Documented)
	if !ok {
		return nil
	}
	return tree.Finish(member(ctx, name, declaration))
}

func object(ctx context.Context, t attr.Type, attributes map[string]fwschema.Attribute, blocks map[string]fwschema.Block) *tree.Node {
	n := &tree.Node{Kind: tfvalue.Object, Own: tree.Nested}
	types := make(map[string]tftypes.Type, len(attributes)+len(blocks))
	add := func(name string, declaration fwschema.Documented) {
		field := member(ctx, name, declaration)
		n.Fields, types[name] = append(n.Fields, field), field.Raw
	}
	for name, a := range attributes {
		add(name, a)
	}
	for name, b := range blocks {
		add(name, b)
	}
	slices.SortFunc(n.Fields, func(a, b *tree.Node) int { return strings.Compare(a.Name, b.Name) })
	n.Raw = tftypes.Object{AttributeTypes: types}
	n.SetType(ctx, t)
	return n
}

// member compiles an attribute or a block.
func member(ctx context.Context, name string, declaration fwschema.Documented) (n *tree.Node) {
	switch d := declaration.(type) {
	case fwschema.Attribute:
		n = attribute(ctx, d)
	case fwschema.Block:
		n = block(ctx, d)
	}
	n.Name, n.Deprecation = name, declaration.GetDeprecationMessage()
	n.Own |= tree.When(fwschema.Unordered(declaration), tree.Unordered)
	attachHooks(n, declaration)
	return n
}

func attribute(ctx context.Context, a fwschema.Attribute) (n *tree.Node) {
	if nested, ok := a.(fwschema.NestedAttribute); !ok {
		n = tree.OfType(ctx, a.GetType())
	} else if o := nested.GetNestedObject(); nested.GetNestingMode() == fwschema.NestingModeSingle {
		n = object(ctx, a.GetType(), o.GetAttributes(), nil)
	} else {
		n = collection(ctx, attributeKinds[nested.GetNestingMode()], a.GetType(), object(ctx, o.Type(), o.GetAttributes(), nil), o)
	}

	n.Own |= tree.Attribute |
		tree.When(a.IsRequired(), tree.Required) |
		tree.When(a.IsOptional(), tree.Optional) |
		tree.When(a.IsComputed(), tree.Computed) |
		tree.When(a.IsSensitive(), tree.Secret) |
		tree.When(a.IsWriteOnly(), tree.WriteOnly|tree.Secret) |
		tree.When(fwschema.NullIsEmpty(a), tree.NullIsEmpty)
	if rule := fwschema.Semantic(a); rule != nil {
		if n.Elem != nil {
			n.Elem.Rule = rule
		} else {
			n.Rule = rule
		}
	}
	if rule := fwschema.SemanticKeys(a); rule != nil {
		n.MapKey = &tree.Node{Kind: tfvalue.String, Raw: tfvalue.StringType, Rule: rule}
	}
	n.ServerKeys = fwschema.ServerKeys(a)
	return n
}

func block(ctx context.Context, b fwschema.Block) (n *tree.Node) {
	if o := b.GetNestedObject(); b.GetNestingMode() == fwschema.BlockNestingModeSingle {
		n = object(ctx, b.Type(), o.GetAttributes(), o.GetBlocks())
	} else {
		n = collection(ctx, blockKinds[b.GetNestingMode()], b.Type(), object(ctx, o.Type(), o.GetAttributes(), o.GetBlocks()), o)
	}
	n.Own |= tree.Block | tree.When(fwschema.OptionalBlock(b), tree.Optional)
	return n
}

var (
	attributeKinds = map[fwschema.NestingMode]tfvalue.Kind{
		fwschema.NestingModeList: tfvalue.List, fwschema.NestingModeSet: tfvalue.Set, fwschema.NestingModeMap: tfvalue.Map,
	}
	blockKinds = map[fwschema.BlockNestingMode]tfvalue.Kind{
		fwschema.BlockNestingModeList: tfvalue.List, fwschema.BlockNestingModeSet: tfvalue.Set,
	}
)

func collection(ctx context.Context, kind tfvalue.Kind, t attr.Type, elem *tree.Node, declaration interface{ GetKey() []string }) *tree.Node {
	attachHooks(elem, declaration)
	for _, name := range declaration.GetKey() {
		elem.Key = append(elem.Key, elem.Entry(name))
	}
	n := &tree.Node{Kind: kind, Own: tree.Nested, Elem: elem, Raw: tfvalue.CollectionType(kind, elem.Raw)}
	n.SetType(ctx, t)
	return n
}
