package types

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/bind"
)

// As returns value as a typed collection or [Semantic], with all its nulls and unknowns:
//
//	names, diags := types.As[types.ListOf[string]](ctx, req.ConfigValue)
//
// The value must be of the same kind, so a set does not become a list. A nil value gives null.
// [ListOf.ToListValue] and its kin are the reverse.
func As[V generic[V]](ctx context.Context, value attr.Value) (result V, _ diag.Diagnostics) {
	if value == nil {
		return result, nil
	}
	raw, err := value.ToTerraformValue(ctx)
	if err != nil {
		return result, cannotConvert(value, err)
	}
	// V's own type makes a Semantic of a plain string. Where it does not tell what is
	// inside, as at a field of type List, the value's must.
	typ := result.Type(ctx)
	if !typ.TerraformType(ctx).Equal(raw.Type()) {
		typ = value.Type(ctx)
	}
	diags := bind.Decode(ctx, typ, raw, &result, bind.Options{})
	return result, diags
}

// ToListValue returns the list as a [List], with all its nulls and unknowns. [As] is the reverse.
func (v ListOf[T]) ToListValue(ctx context.Context) (List, diag.Diagnostics) {
	return untyped[List](ctx, v)
}

// ToSetValue returns the set as a [Set], with all its nulls and unknowns. [As] is the reverse.
func (s SetOf[T]) ToSetValue(ctx context.Context) (Set, diag.Diagnostics) {
	return untyped[Set](ctx, s)
}

// ToMapValue returns the map as a [Map], with all its nulls and unknowns. [As] is the reverse.
func (v MapOf[T]) ToMapValue(ctx context.Context) (Map, diag.Diagnostics) {
	return untyped[Map](ctx, v)
}

// ToObjectValue returns the object as an [Object], with all its nulls and unknowns. [As] is the reverse.
func (v ObjectOf[T]) ToObjectValue(ctx context.Context) (Object, diag.Diagnostics) {
	return untyped[Object](ctx, v)
}

func untyped[V attr.Value](ctx context.Context, from attr.Value) (result V, _ diag.Diagnostics) {
	raw, err := from.ToTerraformValue(ctx)
	if err != nil {
		return result, cannotConvert(from, err)
	}
	value, err := from.Type(ctx).ValueFromTerraform(ctx, raw)
	if err != nil {
		return result, cannotConvert(from, err)
	}
	result, ok := value.(V)
	if !ok {
		return result, cannotConvert(from, errors.New("it does not hold a struct with tfsdk tags"))
	}
	return result, nil
}

func cannotConvert(value attr.Value, err error) diag.Diagnostics {
	cause := strings.TrimSuffix(err.Error(), ".")
	return diag.Diagnostics{diag.NewErrorDiagnostic(bind.ConversionError,
		fmt.Sprintf("A %s cannot be converted: %s.", bind.TypeName(reflect.TypeOf(value)), cause))}
}
