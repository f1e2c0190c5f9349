package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

type attributes = map[string]schema.Attribute

type customObject struct{ basetypes.ObjectType }

func (c customObject) Equal(o attr.Type) bool {
	other, ok := o.(customObject)
	return ok && c.ObjectType.Equal(other.ObjectType)
}

var (
	port     = schema.Int64Attribute{Required: true}
	rule     = schema.NestedAttributeObject{Attributes: attributes{"port": port}}
	ruleType = types.ObjectType{AttrTypes: map[string]attr.Type{"port": types.Int64Type}}

	everyShape = schema.Schema{
		Attributes: attributes{
			"name":   schema.StringAttribute{Required: true},
			"extra":  schema.DynamicAttribute{Optional: true},
			"tags":   schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"plain":  schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{"any": types.DynamicType}},
			"single": schema.SingleNestedAttribute{Optional: true, Attributes: rule.Attributes},
			"list":   schema.ListNestedAttribute{Optional: true, NestedObject: rule},
			"set":    schema.SetNestedAttribute{Optional: true, NestedObject: rule},
			"map": schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
				Attributes: rule.Attributes, CustomType: customObject{ruleType},
			}},
		},
		Blocks: map[string]schema.Block{
			"outer": schema.SingleNestedBlock{Blocks: map[string]schema.Block{
				"inner": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: rule.Attributes}},
			}},
		},
	}
)

func TestLookupByPath(t *testing.T) {
	element := types.ObjectValueMust(ruleType.AttrTypes, map[string]attr.Value{"port": types.Int64Value(1)})
	inner := path.Root("outer").AtName("inner")
	tests := []struct {
		path      path.Path
		typ       attr.Type
		attribute schema.Attribute
	}{
		{path.Empty(), everyShape.Type(), nil},
		{path.Root("name"), types.StringType, everyShape.Attributes["name"]},
		{path.Root("tags").AtMapKey("a"), types.StringType, nil},
		{path.Root("extra").AtName("a").AtListIndex(3), types.DynamicType, nil},
		{path.Root("plain").AtName("any").AtMapKey("k"), types.DynamicType, nil},
		{path.Root("single"), ruleType, everyShape.Attributes["single"]},
		{path.Root("single").AtName("port"), types.Int64Type, port},
		{path.Root("list"), types.ListType{ElemType: ruleType}, everyShape.Attributes["list"]},
		{path.Root("list").AtListIndex(9), ruleType, nil},
		{path.Root("set").AtSetValue(element).AtName("port"), types.Int64Type, port},
		{path.Root("map").AtMapKey("a"), customObject{ruleType}, nil},
		{path.Root("map").AtMapKey("a").AtName("port"), types.Int64Type, port},
		{inner, types.ListType{ElemType: ruleType}, nil},
		{inner.AtListIndex(0), ruleType, nil},
		{inner.AtListIndex(0).AtName("port"), types.Int64Type, port},
	}
	for _, test := range tests {
		t.Run(test.path.String(), func(t *testing.T) {
			if typ, diags := everyShape.TypeAtPath(t.Context(), test.path); diags != nil || !test.typ.Equal(typ) {
				t.Errorf("TypeAtPath = %v, %v; want %v", typ, diags, test.typ)
			}
			a, diags := everyShape.AttributeAtPath(t.Context(), test.path)
			if diags.HasError() != (test.attribute == nil) || test.attribute != nil && !test.attribute.Equal(a) {
				t.Errorf("AttributeAtPath = %v, %v; want %v", a, diags, test.attribute)
			}
		})
	}
}

func TestLookupByTerraformPath(t *testing.T) {
	p := tftypes.NewAttributePath().WithAttributeName("list").WithElementKeyInt(0).WithAttributeName("port")
	if typ, err := everyShape.TypeAtTerraformPath(t.Context(), p); err != nil || !typ.Equal(types.Int64Type) {
		t.Errorf("TypeAtTerraformPath = %v, %v", typ, err)
	}
	if a, err := everyShape.AttributeAtTerraformPath(t.Context(), p); err != nil || !port.Equal(a) {
		t.Errorf("AttributeAtTerraformPath = %v, %v", a, err)
	}
	if a, _, err := tftypes.WalkAttributePath(everyShape, p); err != nil || !port.Equal(a.(schema.Attribute)) { //nolint:errcheck // a panic fails the test
		t.Errorf("WalkAttributePath = %v, %v", a, err)
	}
	if typ, err := everyShape.TypeAtTerraformPath(t.Context(), nil); err != nil || !typ.Equal(everyShape.Type()) {
		t.Errorf("the type at a nil path = %v, %v", typ, err)
	}
}

func TestWrongPathNamesTheCause(t *testing.T) {
	for cause, p := range map[string]path.Path{
		`no attribute or block named "typo"`:    path.Root("typo"),
		`no attribute or block named "prot"`:    path.Root("list").AtListIndex(0).AtName("prot"),
		"by list index, not by attribute name":  path.Root("list").AtName("port"),
		"by set value, not by list index":       path.Root("set").AtListIndex(0),
		"by attribute name, not by map key":     path.Root("single").AtMapKey("port"),
		"Cannot look up name[0] in the schema:": path.Root("name").AtListIndex(0),
	} {
		typ, diags := everyShape.TypeAtPath(t.Context(), p)
		if typ != nil || len(diags) != 1 || !strings.Contains(diags[0].Detail(), cause) {
			t.Errorf("TypeAtPath(%s) = %v, %v; want an error with %q", p, typ, diags, cause)
		}
	}
}

func TestValidateImplementationCannotKnowTheKind(t *testing.T) {
	fine := schema.Schema{Attributes: attributes{"count": port, "alias": port, "id": schema.StringAttribute{RequiredForImport: true}}}
	if diags := fine.ValidateImplementation(t.Context()); len(diags) != 0 {
		t.Errorf("faults that depend on the kind were reported: %v", diags)
	}
	if diags := (schema.Schema{Attributes: attributes{"Port": port}}).Validate(); !diags.HasError() {
		t.Error("an invalid name was accepted")
	}
}

func BenchmarkTypeAtPath(b *testing.B) {
	s := schema.Schema{Attributes: attributes{}}
	for i := range 200 {
		s.Attributes[fmt.Sprint("a", i)] = schema.ListNestedAttribute{Optional: true, NestedObject: rule}
	}
	s.Attributes["name"] = schema.StringAttribute{Optional: true}
	for _, p := range []path.Path{path.Root("name"), path.Root("a7").AtListIndex(0).AtName("port")} {
		b.Run(p.String(), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				s.TypeAtPath(b.Context(), p)
			}
		})
	}
}
