package basetypes_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/testonly/valuetest"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/types"
)

func TestWritesCannotChangeAValue(t *testing.T) {
	ctx, evil := t.Context(), str("evil")
	newTypes := func() map[string]attr.Type { return map[string]attr.Type{"name": types.StringType} }
	// Each case gives a value, and writes to all that went into it or came out of it.
	for name, build := range map[string]func() (attr.Value, func()){
		"number": func() (attr.Value, func()) {
			x := big.NewFloat(1)
			v := types.NumberValue(x)
			return v, func() { x.SetInt64(2); v.ValueBigFloat().SetInt64(3) }
		},
		"received number": func() (attr.Value, func()) {
			x := valuetest.Parse("10.4")
			v := fromRaw(t, types.Float64Type, tftypes.NewValue(tftypes.Number, x))
			return v, func() {
				var out *big.Float
				if err := toRaw(t, v).As(&out); err != nil {
					t.Fatal(err)
				}
				out.SetInt64(2)
				x.SetInt64(3)
			}
		},
		"pointer": func() (attr.Value, func()) {
			s := "a"
			v := types.StringPointerValue(&s)
			return &v, func() { s, *v.ValueStringPointer() = "evil", "evil" }
		},
		"sequences": func() (attr.Value, func()) {
			items, itemTypes := []attr.Value{str("a")}, []attr.Type{types.StringType}
			l, s, u := types.ListValueMust(types.StringType, items), types.SetValueMust(types.StringType, items), types.TupleValueMust(itemTypes, items)
			return object("o", list(tuple(l))), func() {
				items[0], l.Elements()[0], s.Elements()[0], u.Elements()[0] = evil, evil, evil, evil
				itemTypes[0], u.ElementTypes(ctx)[0] = types.BoolType, types.BoolType
				tfvalue.Items(toRaw(t, l))[0] = toRaw(t, evil)
				if !s.Equal(set(str("a"))) || !u.Equal(tuple(str("a"))) || !u.Type(ctx).Equal(types.TupleType{ElemTypes: oneOfStr}) {
					t.Errorf("got %s and %s", s, u)
				}
			}
		},
		"map": func() (attr.Value, func()) {
			entries := map[string]attr.Value{"k": str("a")}
			v := types.MapValueMust(types.StringType, entries)
			return v, func() { entries["k"], v.Elements()["k"] = evil, evil }
		},
		"object": func() (attr.Value, func()) {
			declared, attributes := newTypes(), map[string]attr.Value{"name": str("a")}
			v := types.ObjectValueMust(declared, attributes)
			return v, func() {
				attributes["name"], v.Attributes()["name"] = evil, evil
				clear(declared)
				clear(v.AttributeTypes(ctx))
			}
		},
		"element type": func() (attr.Value, func()) {
			declared := newTypes()
			v := types.ListNull(types.ObjectType{AttrTypes: declared})
			return v, func() {
				elem, _ := v.ElementType(ctx).(types.ObjectType)
				clear(elem.AttrTypes)
				clear(declared)
			}
		},
		"received object": func() (attr.Value, func()) {
			declared, raw := newTypes(), toRaw(t, object("name", str("a")))
			return fromRaw(t, types.ObjectType{AttrTypes: declared}, raw), func() { clear(declared); clear(tfvalue.Fields(raw)) }
		},
		"converted Go values": func() (attr.Value, func()) {
			numbers := []*big.Float{big.NewFloat(1)}
			v, diags := types.ListValueFrom(ctx, types.NumberType, numbers)
			wantTitles(t, diags)
			return v, func() {
				numbers[0].SetInt64(2)
				wantTitles(t, v.ElementsAs(ctx, &numbers, false))
				numbers[0].SetInt64(3)
			}
		},
	} {
		v, scribble := build()
		describe := func() string { return fmt.Sprint(v, v.Type(ctx), toRaw(t, v)) }
		before := describe()
		if scribble(); describe() != before {
			t.Errorf("%s: %s became %s", name, before, describe())
		}
	}
}
