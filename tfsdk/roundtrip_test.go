package tfsdk_test

import (
	"context"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/testonly/valuetest"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// goType returns one of the Go types that can hold all the known values of typ.
func goType(s *valuetest.Source, typ attr.Type) reflect.Type {
	own := reflect.TypeOf(typ.ValueType(context.Background()))
	if s.IntN(4) == 0 {
		return own
	}
	switch typ := typ.(type) {
	case basetypes.BoolType:
		return reflect.TypeFor[*bool]()
	case basetypes.StringType:
		return reflect.TypeFor[*string]()
	case basetypes.NumberType:
		return reflect.TypeFor[*big.Float]()
	case basetypes.ListType, basetypes.SetType:
		return reflect.SliceOf(goType(s, bind.ElementType(typ, 0)))
	case basetypes.MapType:
		return reflect.MapOf(reflect.TypeFor[string](), goType(s, typ.ElemType))
	case basetypes.ObjectType:
		var fields []reflect.StructField
		for _, name := range slices.Sorted(maps.Keys(typ.AttrTypes)) {
			fields = append(fields, reflect.StructField{Name: strings.ToUpper(name), Type: goType(s, typ.AttrTypes[name]), Tag: reflect.StructTag(`tfsdk:"` + name + `"`)})
		}
		return reflect.PointerTo(reflect.StructOf(fields))
	}
	return own
}

func frameworkType(t *testing.T, raw tftypes.Type) attr.Type {
	t.Helper()
	typ, err := basetypes.TerraformTypeToFrameworkType(raw)
	if err != nil {
		t.Fatal(err)
	}
	return typ
}

// roundTrip reads raw into target and, if that works, checks that it is written back unchanged.
func roundTrip(t *testing.T, raw tftypes.Value, typ attr.Type, target reflect.Type) (read bool) {
	t.Helper()
	state := stateOf(typ, raw)
	m := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: target, Tag: `tfsdk:"v"`}}))
	if state.Get(t.Context(), m.Interface()).HasError() {
		if !m.Elem().IsZero() {
			t.Fatalf("a failed Get of %s left %v", raw, m.Elem())
		}
		return false
	}
	state.RemoveResource(t.Context())
	diags := state.Set(t.Context(), m.Interface())
	if diags != nil || !tfvalue.Equal(held(state), raw) {
		t.Fatalf("through a %s,\n%s came back as\n%s\n%v", target, raw, held(state), diags)
	}
	return true
}

func TestGetThenSetChangesNothing(t *testing.T) {
	s := valuetest.New(5)
	s.Dynamics = true
	for range 2000 {
		rawType := s.Type(3)
		typ := frameworkType(t, rawType)
		if raw, target := s.Value(rawType), goType(s, typ); !roundTrip(t, raw, typ, target) {
			t.Fatalf("%s cannot be read into a %s", raw, target)
		}
	}
}

type pair[A, B any] struct {
	A A `tfsdk:"a"`
	B B `tfsdk:"b"`
}

// typedTargets lose nulls, unknowns and digits in their Go types, and yet keep them.
var typedTargets = []attr.Value{
	types.ListOf[string]{}, types.SetOf[float64]{}, types.MapOf[float32]{}, types.ListOf[*big.Int]{}, types.SetOf[types.Number]{},
	types.MapOf[[]bool]{}, types.ListOf[types.SetOf[*string]]{}, types.SetOf[pair[bool, types.MapOf[string]]]{},
	types.ObjectOf[pair[types.Dynamic, map[string]float64]]{}, types.ListOf[types.ObjectOf[pair[*Named, types.String]]]{},
}

// FuzzReflection reads random values into Go types that may or may not fit them.
func FuzzReflection(f *testing.F) {
	for seed := range uint64(300) {
		f.Add(seed, uint8(seed))
	}
	f.Fuzz(func(t *testing.T, seed uint64, choice uint8) {
		s := valuetest.New(seed)
		s.Dynamics, s.Unknowns = true, choice&1 == 0
		rawType := s.Type(3)
		target := goType(s, frameworkType(t, rawType))
		if i := int(choice>>2) % (2 * len(typedTargets)); i < len(typedTargets) {
			target = reflect.TypeOf(typedTargets[i])
			rawType = typedTargets[i].Type(t.Context()).TerraformType(t.Context())
		}
		if choice&2 == 0 {
			rawType = s.Type(2)
		}
		roundTrip(t, s.Value(rawType), frameworkType(t, rawType), target)
	})
}
