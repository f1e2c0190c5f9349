package tfsdk_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/attr/xattr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/testonly/valuetest"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

var (
	str        = types.StringValue
	stringList = types.ListType{ElemType: types.StringType}
	stringSet  = types.SetType{ElemType: types.StringType}
	stringMap  = types.MapType{ElemType: types.StringType}
	namedType  = types.ObjectType{AttrTypes: map[string]attr.Type{"name": types.StringType}}
)

// Named is exported so that it can be embedded by pointer.
type Named struct {
	Name string `tfsdk:"name"`
}

// model is the model of the schema that stateOf makes.
type model[T any] struct {
	V T `tfsdk:"v"`
}

func number(literal string) types.Number { return types.NumberValue(valuetest.Parse(literal)) }

func list(elements ...attr.Value) types.List {
	return types.ListValueMust(elements[0].Type(context.Background()), elements)
}

func named(name attr.Value) types.Object {
	return types.ObjectValueMust(namedType.AttrTypes, map[string]attr.Value{"name": name})
}

// anyAttribute is an attribute of any type.
type anyAttribute struct {
	schema.StringAttribute
	typ attr.Type
}

func (a anyAttribute) GetType() attr.Type { return a.typ }

func (a anyAttribute) ApplyTerraform5AttributePathStep(step tftypes.AttributePathStep) (any, error) {
	return a.typ.ApplyTerraform5AttributePathStep(step)
}

// stateOf returns a state with the single attribute v, which holds raw.
func stateOf(typ attr.Type, raw tftypes.Value) tfsdk.State {
	s := schema.Schema{Attributes: map[string]schema.Attribute{"v": anyAttribute{typ: typ}}}
	return tfsdk.State{Schema: s, Raw: tftypes.NewValue(s.Type().TerraformType(context.Background()), map[string]tftypes.Value{"v": raw})}
}

func holding(t *testing.T, v attr.Value) tfsdk.State {
	t.Helper()
	return stateOf(v.Type(t.Context()), toRaw(t, v))
}

func held(state tfsdk.State) tftypes.Value { return tfvalue.Fields(state.Raw)["v"] }

func toRaw(t *testing.T, v attr.Value) tftypes.Value {
	t.Helper()
	raw, err := v.ToTerraformValue(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return raw
}

// wantFault checks that diags is empty if want is, and else one diagnostic whose
// "title at path: detail" contains want.
func wantFault(t *testing.T, diags diag.Diagnostics, want string) {
	t.Helper()
	var got []string
	for _, d := range diags {
		title := d.Summary()
		if located, ok := d.(diag.DiagnosticWithPath); ok {
			title += " at " + located.Path().String()
		}
		got = append(got, title+": "+d.Detail())
	}
	if len(got) != min(1, len(want)) || slices.ContainsFunc(got, func(s string) bool { return !strings.Contains(s, want) || strings.Contains(s, "hunter2") }) {
		t.Fatalf("got %q, want %q", got, want)
	}
}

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

// maybe holds null and unknown by the opt-in interfaces.
type maybe struct{ null, unknown bool }

func (m *maybe) SetNull(_ context.Context, null bool) error       { m.null = null; return nil }
func (m *maybe) GetNull(context.Context) bool                     { return m.null }
func (m *maybe) SetUnknown(_ context.Context, unknown bool) error { m.unknown = unknown; return nil }
func (m *maybe) GetUnknown(context.Context) bool                  { return m.unknown }
func (*maybe) SetValue(context.Context, any) error                { return nil }
func (*maybe) GetValue(context.Context) any                       { return "given" }

// creator says itself what it holds.
type creator struct{ content any }

func (c creator) ToTerraform5Value() (any, error) { return c.content, nil }

// converter keeps the elements that it is given.
type converter struct{ items []tftypes.Value }

func (c *converter) FromTerraform5Value(v tftypes.Value) error { return v.As(&c.items) }
