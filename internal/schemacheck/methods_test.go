package schemacheck_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/schemacheck"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// stringOf and objectOf are custom types with the value V.
type (
	stringOf[V attr.Value] struct{ basetypes.StringType }
	objectOf[V attr.Value] struct{ basetypes.ObjectType }
)

func (stringOf[V]) ValueFromTerraform(context.Context, tftypes.Value) (attr.Value, error) {
	return *new(V), nil
}

func (objectOf[V]) ValueFromTerraform(context.Context, tftypes.Value) (attr.Value, error) {
	return *new(V), nil
}

// declared tells its value without a conversion, and unfinished panics.
type (
	declared   struct{ basetypes.StringType }
	unfinished struct{ basetypes.StringType }
)

func (declared) ValueType(context.Context) attr.Value   { return byPointer{} }
func (unfinished) ValueType(context.Context) attr.Value { panic("not written yet") }

type (
	sound       struct{ basetypes.StringValue }
	ownArgument struct{ basetypes.StringValue }
	byPointer   struct{ basetypes.StringValue }
	otherKind   struct{ basetypes.ObjectValue }
	lenient     struct{ semantic.IgnoreCase }
)

func (sound) StringSemanticEquals(context.Context, basetypes.StringValuable) (bool, diag.Diagnostics) {
	return true, nil
}

func (ownArgument) StringSemanticEquals(context.Context, ownArgument) (bool, diag.Diagnostics) {
	return true, nil
}

func (*byPointer) StringSemanticEquals(context.Context, basetypes.StringValuable) (bool, diag.Diagnostics) {
	return true, nil
}

func (otherKind) MapSemanticEquals(context.Context, basetypes.MapValuable) (bool, diag.Diagnostics) {
	return true, nil
}

func (*lenient) Forgives(_, _ string) bool { return true }

func TestHooksThatWouldNotBeCalled(t *testing.T) {
	const unused = `Warning|Unused Method|"x" uses schemacheck_test.`
	custom := func(t basetypes.StringTypable) schema.Schema {
		return one(schema.StringAttribute{Optional: true, CustomType: t})
	}
	run(t, schemacheck.Resource, []test{
		{"sound", custom(stringOf[sound]{}), ""},
		{"wrong argument", custom(stringOf[ownArgument]{}), unused + "ownArgument, whose method StringSemanticEquals"},
		{"pointer receiver", custom(stringOf[byPointer]{}), unused + "byPointer"},
		{"told by ValueType", custom(declared{}), unused + "byPointer"},
		{"type that panics", custom(unfinished{}), ""},
		{"pointer value", custom(stringOf[*byPointer]{}), ""},
		{"element", one(schema.MapAttribute{Optional: true, ElementType: types.ListType{ElemType: stringOf[byPointer]{}}}), unused + "byPointer"},
		{"nested object", list(schema.NestedAttributeObject{CustomType: objectOf[otherKind]{}}), unused + "otherKind"},
		{"block", block(schema.SingleNestedBlock{CustomType: objectOf[otherKind]{}}), unused + "otherKind"},

		{"rule", one(schema.StringAttribute{Optional: true, Semantic: lenient{}}), unused + "lenient, whose method Forgives"},
		{"pointer to a rule", one(schema.StringAttribute{Optional: true, Semantic: &lenient{}}), ""},
		{"rule of keys", one(schema.MapAttribute{Optional: true, ElementType: types.StringType, SemanticKeys: lenient{}}), unused + "lenient"},
		{"rule of a type", custom(types.SemanticType[lenient]{}), unused + "lenient"},
		{"interface for a rule", custom(types.SemanticType[semantic.CanonicalRule]{}), tolerated + `"x" has the type`},

		{"nil validator", one(schema.StringAttribute{Optional: true, Validators: []validator.String{nil}}), tolerated + `"x" has a nil in its Validators`},
		{"nil modifier", block(schema.SetNestedBlock{PlanModifiers: []planmodifier.Set{replace, nil}}), tolerated + `"x" has a nil in its PlanModifiers`},
		{"nil in an object", list(schema.NestedAttributeObject{Validators: []validator.Object{nil}}), tolerated + `"x" has a nil in its Validators`},
	})
}
