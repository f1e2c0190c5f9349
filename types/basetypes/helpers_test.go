package basetypes_test

import (
	"context"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/types"
)

var (
	str        = types.StringValue
	nameType   = map[string]attr.Type{"name": types.StringType}
	stringList = types.ListType{ElemType: types.StringType}
	stringSet  = types.SetType{ElemType: types.StringType}
	stringMap  = types.MapType{ElemType: types.StringType}
)

type named struct {
	Name string `tfsdk:"name"`
}

func list(elements ...attr.Value) types.List {
	return types.ListValueMust(elements[0].Type(context.Background()), elements)
}

func set(elements ...attr.Value) types.Set {
	return types.SetValueMust(elements[0].Type(context.Background()), elements)
}

func mapOf(key string, v attr.Value) types.Map {
	return types.MapValueMust(v.Type(context.Background()), map[string]attr.Value{key: v})
}

func object(name string, v attr.Value) types.Object {
	return types.ObjectValueMust(map[string]attr.Type{name: v.Type(context.Background())}, map[string]attr.Value{name: v})
}

func tuple(v attr.Value) types.Tuple {
	return types.TupleValueMust([]attr.Type{v.Type(context.Background())}, []attr.Value{v})
}

func toRaw(t *testing.T, v attr.Value) tftypes.Value {
	t.Helper()
	raw, err := v.ToTerraformValue(t.Context())
	if err != nil {
		t.Fatalf("%s: %v", v, err)
	}
	return raw
}

func fromRaw(t *testing.T, typ attr.Type, raw tftypes.Value) attr.Value {
	t.Helper()
	v, err := typ.ValueFromTerraform(t.Context(), raw)
	if err != nil {
		t.Fatalf("%s as %s: %v", raw, typ, err)
	}
	return v
}

// wantTitles checks each diagnostic's title, followed by its path if it has one.
func wantTitles(t *testing.T, diags diag.Diagnostics, want ...string) {
	t.Helper()
	var got []string
	for _, d := range diags {
		title := d.Summary()
		if located, ok := d.(diag.DiagnosticWithPath); ok && located.Path().String() != "" {
			title += " at " + located.Path().String()
		}
		got = append(got, title)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q\n%v", got, want, diags)
	}
}
