package schema_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

func TestEachAttributeEqualsOnlyItself(t *testing.T) {
	keyed := schema.NestedAttributeObject{Attributes: rule.Attributes, Key: []string{"port"}}
	distinct := []schema.Attribute{
		schema.StringAttribute{},
		schema.StringAttribute{Required: true},
		schema.StringAttribute{Optional: true},
		schema.StringAttribute{Computed: true},
		schema.StringAttribute{Sensitive: true},
		schema.StringAttribute{WriteOnly: true},
		schema.StringAttribute{RequiredForImport: true},
		schema.StringAttribute{OptionalForImport: true},
		schema.StringAttribute{NullIsEmpty: true},
		schema.StringAttribute{Semantic: semantic.JSON{}},
		schema.StringAttribute{Semantic: semantic.IgnoreCase{}},
		schema.StringAttribute{Description: "a"},
		schema.StringAttribute{MarkdownDescription: "a"},
		schema.StringAttribute{DeprecationMessage: "a"},
		schema.BoolAttribute{}, schema.DynamicAttribute{}, schema.NumberAttribute{},
		schema.Int32Attribute{}, schema.Int64Attribute{}, schema.Float32Attribute{}, schema.Float64Attribute{},
		schema.ListAttribute{ElementType: types.StringType},
		schema.ListAttribute{ElementType: types.StringType, Unordered: true},
		schema.ListAttribute{ElementType: ruleType},
		schema.SetAttribute{ElementType: ruleType},
		schema.MapAttribute{ElementType: ruleType},
		schema.MapAttribute{ElementType: ruleType, SemanticKeys: semantic.IgnoreCase{}},
		schema.MapAttribute{ElementType: ruleType, ServerKeys: []string{"sys/"}},
		schema.BoolAttribute{NullIsEmpty: true},
		schema.ObjectAttribute{AttributeTypes: ruleType.AttrTypes},
		schema.ObjectAttribute{CustomType: customObject{ruleType}},
		schema.SingleNestedAttribute{Attributes: rule.Attributes},
		schema.SingleNestedAttribute{Attributes: attributes{"port": schema.Int64Attribute{Optional: true}}},
		schema.ListNestedAttribute{NestedObject: rule},
		schema.ListNestedAttribute{NestedObject: keyed},
		schema.SetNestedAttribute{NestedObject: rule},
		schema.MapNestedAttribute{NestedObject: rule},
	}
	equalsOnlyItself(t, distinct)
}

func TestEachBlockEqualsOnlyItself(t *testing.T) {
	object := schema.NestedBlockObject{Attributes: rule.Attributes}
	equalsOnlyItself(t, []schema.Block{
		schema.SingleNestedBlock{},
		schema.SingleNestedBlock{Optional: true},
		schema.SingleNestedBlock{Description: "a"},
		schema.SingleNestedBlock{Attributes: rule.Attributes},
		schema.SingleNestedBlock{Attributes: rule.Attributes, CustomType: customObject{ruleType}},
		schema.SingleNestedBlock{Blocks: everyShape.Blocks},
		schema.SetNestedBlock{NestedObject: object},
		schema.ListNestedBlock{NestedObject: object},
		schema.ListNestedBlock{NestedObject: object, Unordered: true},
		schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: rule.Attributes, Key: []string{"port"}}},
	})
}

func equalsOnlyItself[T interface{ Equal(T) bool }](t *testing.T, distinct []T) {
	t.Helper()
	var none T
	for i, a := range distinct {
		if a.Equal(none) {
			t.Errorf("%#v equals nil", a)
		}
		for j, b := range distinct {
			if got := a.Equal(b); got != (i == j) {
				t.Errorf("Equal = %t for\n%#v\n%#v", got, a, b)
			}
		}
	}
}

func TestCmpDiffPassesOverHooks(t *testing.T) {
	hooked := schema.Schema{Attributes: attributes{"a": schema.StringAttribute{
		Validators:    []validator.String{validator.Length(1, 2)},
		PlanModifiers: []planmodifier.String{planmodifier.RequiresReplace()},
		Default:       defaults.StaticString("a"),
	}}}
	if diff := cmp.Diff(hooked, schema.Schema{Attributes: attributes{"a": schema.StringAttribute{}}}); diff != "" {
		t.Error(diff)
	}
}
