package types

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/attr/xattr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// Semantic is a string whose spellings are equal under the rule R, and which R
// validates if it is a [semantic.Validator]. The rule's zero value is used.
//
//	type Hostname = types.Semantic[hostname]
//
// Its attribute needs a [SemanticType] of the same rule, which schema.For supplies.
type Semantic[R semantic.Rule] struct {
	// Not embedded, or a named type made of Semantic would pass for a plain string.
	value String
}

// Known returns a known [Semantic], as in types.Known[Hostname]("db.example").
func Known[S interface{ known(string) S }](value string) S {
	var s S
	return s.known(value)
}

// KnownPointer returns *value as a [Semantic], or null for nil.
func KnownPointer[S interface{ known(string) S }](value *string) (s S) {
	if value != nil {
		s = Known[S](*value)
	}
	return s
}

// KnownList returns a list of [Semantic] strings, or null for nil. [ValueStrings] is the reverse.
func KnownList[S interface{ known(string) S }](values []string) ListOf[S] {
	return NewList(convertAll(values, Known[S]))
}

// KnownSet returns a set of [Semantic] strings, or null for nil, as in
// types.KnownSet[Hostname](server.Aliases). [ValueStrings] is the reverse.
func KnownSet[S interface{ known(string) S }](values []string) SetOf[S] {
	return NewSet(convertAll(values, Known[S]))
}

// ValueStrings returns the ValueString of each element of a [ListOf] or [SetOf], such as
// one of [Semantic] or [String]. It returns nil if the collection is null or unknown.
func ValueStrings[S interface{ ValueString() string }](collection interface{ Elements() []S }) []string {
	return convertAll(collection.Elements(), S.ValueString)
}

// convertAll keeps nil apart from empty.
func convertAll[A, B any](in []A, convert func(A) B) []B {
	if in == nil {
		return nil
	}
	out := make([]B, len(in))
	for i, element := range in {
		out[i] = convert(element)
	}
	return out
}

//nolint:unused // Known calls it through its constraint.
func (Semantic[R]) known(value string) Semantic[R] { return Semantic[R]{StringValue(value)} }

func (Semantic[R]) unknown() Semantic[R] { return Semantic[R]{StringUnknown()} }

// IsNull reports whether the value is absent.
func (s Semantic[R]) IsNull() bool { return s.value.IsNull() }

// IsUnknown reports whether the value will only be known after apply.
func (s Semantic[R]) IsUnknown() bool { return s.value.IsUnknown() }

// ValueString returns the string, or "" if s is null or unknown.
func (s Semantic[R]) ValueString() string { return s.value.ValueString() }

// ValueStringPointer returns nil if s is null, and otherwise points to ValueString.
func (s Semantic[R]) ValueStringPointer() *string { return s.value.ValueStringPointer() }

// String returns a quoted form for messages. For the content, use ValueString.
func (s Semantic[R]) String() string { return s.value.String() }

// Type returns [SemanticType].
func (Semantic[R]) Type(context.Context) attr.Type { return SemanticType[R]{} }

// Rule returns the zero R.
func (Semantic[R]) Rule() semantic.Rule { return SemanticType[R]{}.Rule() }

// Equal reports whether other is the same value in the same spelling.
func (s Semantic[R]) Equal(other attr.Value) bool {
	o, ok := other.(Semantic[R])
	return ok && s.value.Equal(o.value)
}

// StringSemanticEquals reports whether other means the same under the rule.
func (s Semantic[R]) StringSemanticEquals(ctx context.Context, other basetypes.StringValuable) (bool, diag.Diagnostics) {
	o, diags := other.ToStringValue(ctx)
	if diags.HasError() || s.IsNull() || s.IsUnknown() || o.IsNull() || o.IsUnknown() {
		return !diags.HasError() && s.value.Equal(o), diags
	}
	return s.value.Equal(o) || s.Rule().Equal(tfvalue.Normal(s.ValueString()), tfvalue.Normal(o.ValueString())), diags
}

// ValidateAttribute reports a known string that the rule refuses.
func (s Semantic[R]) ValidateAttribute(_ context.Context, req xattr.ValidateAttributeRequest, resp *xattr.ValidateAttributeResponse) {
	if rule, ok := s.Rule().(semantic.Validator); ok && !s.IsNull() && !s.IsUnknown() {
		if err := rule.Validate(s.ValueString()); err != nil {
			resp.Diagnostics.Append(bind.RuleError(req.Path, err))
		}
	}
}

// ToStringValue returns s as a plain string.
func (s Semantic[R]) ToStringValue(context.Context) (String, diag.Diagnostics) { return s.value, nil }

// ToTerraformValue returns s as the protocol knows it.
func (s Semantic[R]) ToTerraformValue(ctx context.Context) (tftypes.Value, error) {
	return s.value.ToTerraformValue(ctx)
}

// SemanticType is the type of [Semantic], for a CustomType or an ElementType.
type SemanticType[R semantic.Rule] struct{}

// Rule returns the zero R.
func (SemanticType[R]) Rule() semantic.Rule {
	var rule R
	return rule
}

// Equal reports whether o is the SemanticType of the same rule.
func (t SemanticType[R]) Equal(o attr.Type) bool {
	_, ok := o.(SemanticType[R])
	return ok
}

// String returns the type's name.
func (SemanticType[R]) String() string { return bind.TypeName(reflect.TypeFor[SemanticType[R]]()) }

// ApplyTerraform5AttributePathStep fails, as a string has no children.
func (SemanticType[R]) ApplyTerraform5AttributePathStep(step tftypes.AttributePathStep) (any, error) {
	return StringType.ApplyTerraform5AttributePathStep(step)
}

// TerraformType returns the string type.
func (SemanticType[R]) TerraformType(context.Context) tftypes.Type { return tfvalue.StringType }

// ValueType returns a null [Semantic].
func (SemanticType[R]) ValueType(context.Context) attr.Value { return Semantic[R]{} }

// ValueFromString returns v as a [Semantic].
func (SemanticType[R]) ValueFromString(_ context.Context, v String) (basetypes.StringValuable, diag.Diagnostics) {
	return Semantic[R]{v}, nil
}

// ValueFromTerraform converts in to a [Semantic].
func (SemanticType[R]) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := StringType.ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	text, _ := v.(String)
	return Semantic[R]{text}, nil
}
