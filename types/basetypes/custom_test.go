package basetypes_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/attr/xattr"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// code is a custom string that refuses "bad".
type (
	code     struct{ basetypes.StringValue }
	codeType struct{ basetypes.StringType }
)

func (code) Type(context.Context) attr.Type { return codeType{} }

func (c code) Equal(o attr.Value) bool { return o == attr.Value(c) }

func (c code) ValidateAttribute(_ context.Context, req xattr.ValidateAttributeRequest, resp *xattr.ValidateAttributeResponse) {
	if c.ValueString() == "bad" {
		resp.Diagnostics.AddAttributeError(req.Path, "Bad Code", "Give another.")
	}
}

func (codeType) Equal(o attr.Type) bool { return o == codeType{} }

func (codeType) ValueType(context.Context) attr.Value { return code{} }

func (t codeType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := t.StringType.ValueFromTerraform(ctx, in)
	s, _ := v.(types.String)
	return code{s}, err
}

// codes is a custom list of them.
type (
	codes     struct{ basetypes.ListValue }
	codesType struct{ basetypes.ListType }
)

func (codes) Type(context.Context) attr.Type { return codesType{types.ListType{ElemType: codeType{}}} }

func (c codes) Equal(o attr.Value) bool {
	other, ok := o.(codes)
	return ok && c.ListValue.Equal(other.ListValue)
}

func (codesType) Equal(o attr.Type) bool {
	_, ok := o.(codesType)
	return ok
}

func (t codesType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := t.ListType.ValueFromTerraform(ctx, in)
	l, _ := v.(types.List)
	return codes{l}, err
}

// liar claims to be a string.
type liar struct{ basetypes.BoolValue }

func (liar) Type(context.Context) attr.Type { return types.StringType }

func TestAValueThatBeliesItsTypeIsRefusedAtAnyDepth(t *testing.T) {
	var v attr.Value = liar{}
	for range 8 {
		v = object("a", v)
		if raw, err := v.ToTerraformValue(t.Context()); err == nil {
			t.Errorf("got %s", raw)
		}
	}
}

func TestCustomTypesAtDepth(t *testing.T) {
	inner := codes{list(code{str("a")}, code{types.StringUnknown()})}
	for _, v := range []attr.Value{list(inner), set(inner), tuple(inner), mapOf("k", object("name", set(inner)))} {
		if got := fromRaw(t, v.Type(t.Context()), toRaw(t, v)); !got.Equal(v) {
			t.Errorf("got %#v, want %#v", got, v)
		}
	}

	t.Run("built from plain Go values", func(t *testing.T) {
		got, diags := types.MapValueFrom(t.Context(), inner.Type(t.Context()), map[string][]string{"k": {"a"}})
		wantTitles(t, diags)
		if want := mapOf("k", codes{list(code{str("a")})}); !got.Equal(want) {
			t.Errorf("got %#v, want %#v", got, want)
		}
	})
	t.Run("validated on the way in", func(t *testing.T) {
		_, diags := types.MapValueFrom(t.Context(), inner.Type(t.Context()), map[string][]string{"k": {"a", "bad"}})
		wantTitles(t, diags, `Bad Code at ["k"][1]`)
	})
	t.Run("validated on the way out, into a value type only", func(t *testing.T) {
		bad := list(code{str("bad")})
		wantTitles(t, bad.ElementsAs(t.Context(), new([]code), false), "Bad Code at [0]")
		wantTitles(t, bad.ElementsAs(t.Context(), new([]string), false))
	})
}
