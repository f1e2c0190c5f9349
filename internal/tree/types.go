package tree

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// OfRaw returns the bare shape of t, which is enough to encode and decode it.
func OfRaw(t tftypes.Type) *Node {
	n := &Node{Kind: tfvalue.KindOf(t), Raw: t}
	switch t := t.(type) {
	case tftypes.Object:
		for _, name := range slices.Sorted(maps.Keys(t.AttributeTypes)) {
			field := OfRaw(t.AttributeTypes[name])
			field.Name = name
			n.fields = append(n.fields, field)
		}
	case tftypes.Tuple:
		for _, elem := range t.ElementTypes {
			n.fields = append(n.fields, OfRaw(elem))
		}
	case tftypes.List, tftypes.Set, tftypes.Map:
		n.Elem = OfRaw(tfvalue.ElementType(t, 0))
	}
	return n
}

// OfType returns the tree of t, ready for [Finish].
func OfType(ctx context.Context, t attr.Type) *Node {
	n := OfRaw(t.TerraformType(ctx))
	n.setTypes(ctx, t)
	return n
}

func (n *Node) setTypes(ctx context.Context, t attr.Type) {
	if t == nil { // a custom parent need not tell its children's types
		t, _ = basetypes.TerraformTypeToFrameworkType(n.Raw)
	}
	n.SetType(ctx, t)
	if n.Elem != nil {
		n.Elem.setTypes(ctx, bind.ElementType(t, 0))
	}
	attributes := bind.AttributeTypes(t)
	for i, field := range n.fields {
		if n.Kind == tfvalue.Tuple {
			field.setTypes(ctx, bind.ElementType(t, i))
		} else {
			field.setTypes(ctx, attributes[field.Name])
		}
	}
}

// SetType records t, and what it implies for equality and validation.
func (n *Node) SetType(ctx context.Context, t attr.Type) {
	n.Type = t
	switch t.(type) {
	case basetypes.Float32Typable:
		n.Rounding = Float32
	case basetypes.Float64Typable:
		n.Rounding = Float64
	case basetypes.NumberTypable:
		n.Rounding = Fractions
	}
	switch t := t.(type) {
	case basetypes.BoolType, basetypes.NumberType, basetypes.StringType, basetypes.DynamicType,
		basetypes.ListType, basetypes.SetType, basetypes.MapType, basetypes.TupleType, basetypes.ObjectType:
		return
	case basetypes.Int32Type, basetypes.Int64Type, basetypes.Float32Type, basetypes.Float64Type:
	case hooked:
		n.Compare = t.comparer()
	case bind.Ruled:
		n.Rule = t.Rule()
	default:
		if n.Compare = comparerOf(t.ValueFromTerraform, t.ValueType(ctx)); n.Compare == nil {
			// Custom types often inherit ValueType from the type that they embed.
			null, _ := t.ValueFromTerraform(ctx, n.Null())
			n.Compare = comparerOf(t.ValueFromTerraform, null)
		}
	}
	n.Own |= Checked
}

// Comparer asks a custom type whether two known values mean the same.
type Comparer func(ctx context.Context, fresh, held tftypes.Value) (bool, diag.Diagnostics)

// converter makes the value that has the method.
type converter func(context.Context, tftypes.Value) (attr.Value, error)

func comparerOf(convert converter, sample attr.Value) Comparer {
	switch sample.(type) {
	case basetypes.BoolValuableWithSemanticEquals:
		return comparer(convert, basetypes.BoolValuableWithSemanticEquals.BoolSemanticEquals)
	case basetypes.DynamicValuableWithSemanticEquals:
		return comparer(convert, basetypes.DynamicValuableWithSemanticEquals.DynamicSemanticEquals)
	case basetypes.Float32ValuableWithSemanticEquals:
		return comparer(convert, basetypes.Float32ValuableWithSemanticEquals.Float32SemanticEquals)
	case basetypes.Float64ValuableWithSemanticEquals:
		return comparer(convert, basetypes.Float64ValuableWithSemanticEquals.Float64SemanticEquals)
	case basetypes.Int32ValuableWithSemanticEquals:
		return comparer(convert, basetypes.Int32ValuableWithSemanticEquals.Int32SemanticEquals)
	case basetypes.Int64ValuableWithSemanticEquals:
		return comparer(convert, basetypes.Int64ValuableWithSemanticEquals.Int64SemanticEquals)
	case basetypes.ListValuableWithSemanticEquals:
		return comparer(convert, basetypes.ListValuableWithSemanticEquals.ListSemanticEquals)
	case basetypes.MapValuableWithSemanticEquals:
		return comparer(convert, basetypes.MapValuableWithSemanticEquals.MapSemanticEquals)
	case basetypes.NumberValuableWithSemanticEquals:
		return comparer(convert, basetypes.NumberValuableWithSemanticEquals.NumberSemanticEquals)
	case basetypes.ObjectValuableWithSemanticEquals:
		return comparer(convert, basetypes.ObjectValuableWithSemanticEquals.ObjectSemanticEquals)
	case basetypes.SetValuableWithSemanticEquals:
		return comparer(convert, basetypes.SetValuableWithSemanticEquals.SetSemanticEquals)
	case basetypes.StringValuableWithSemanticEquals:
		return comparer(convert, basetypes.StringValuableWithSemanticEquals.StringSemanticEquals)
	}
	return nil
}

func comparer[Receiver, Other attr.Value](convert converter, method func(Receiver, context.Context, Other) (bool, diag.Diagnostics)) Comparer {
	return func(ctx context.Context, fresh, held tftypes.Value) (bool, diag.Diagnostics) {
		// A value that its type refuses equals only itself. Validation reports it.
		a, errA := convert(ctx, fresh)
		b, errB := convert(ctx, held)
		receiver, okA := a.(Receiver)
		other, okB := b.(Other)
		if errA != nil || errB != nil || !okA || !okB {
			return false, nil
		}
		return method(receiver, ctx, other)
	}
}
