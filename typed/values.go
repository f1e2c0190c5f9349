package typed

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

// attributesOf returns the object's own map, which must not be written to. It is empty if the
// object is null or unknown.
func attributesOf(object tftypes.Value) (values map[string]tftypes.Value) {
	if object.IsKnown() && !object.IsNull() {
		_ = object.As(&values) // cannot fail for a known object
	}
	return values
}

// objectOf returns an object of a schema in which all but the given values are null.
func objectOf(ctx context.Context, s tfsdk.Schema, values map[string]tftypes.Value) tftypes.Value {
	t, _ := s.Type().TerraformType(ctx).(tftypes.Object)
	all := make(map[string]tftypes.Value, len(t.AttributeTypes))
	for name, attributeType := range t.AttributeTypes {
		v, given := values[name]
		if !given {
			v = tftypes.NewValue(attributeType, nil)
		}
		all[name] = v
	}
	return tftypes.NewValue(t, all)
}

// withoutUnknowns returns v with null in place of each unknown.
func withoutUnknowns(v tftypes.Value) tftypes.Value {
	if v.IsFullyKnown() {
		return v
	}
	known, _ := tftypes.Transform(v, func(_ *tftypes.AttributePath, part tftypes.Value) (tftypes.Value, error) {
		if part.IsKnown() {
			return part, nil
		}
		return tftypes.NewValue(part.Type(), nil), nil
	}) // cannot fail, as no type changes
	return known
}

// withPriorForUnknown fills in a plan that changes nothing. The elements of a set have no path by
// which to find their prior, so a set is taken whole.
func withPriorForUnknown(plan, prior tftypes.Value) tftypes.Value {
	filled, err := tftypes.Transform(plan, func(p *tftypes.AttributePath, part tftypes.Value) (tftypes.Value, error) {
		if part.IsFullyKnown() {
			return part, nil
		}
		found, _, err := tftypes.WalkAttributePath(prior, p)
		held, ok := found.(tftypes.Value)
		hasPrior := ok && err == nil
		var elements []tftypes.Value
		isHeldSet := hasPrior && part.Type().Is(tftypes.Set{}) && held.As(&elements) == nil && len(elements) > 0
		if isHeldSet || hasPrior && !part.IsKnown() {
			return held, nil
		}
		return part, nil
	})
	if err != nil { // a dynamic value has changed its type
		return plan
	}
	return filled
}

// fillNulls offers each attribute of an object that is null, at any depth, to fill.
func fillNulls(ctx context.Context, s schema.Schema, object tftypes.Value,
	fill func(schema.Attribute, *tftypes.AttributePath, tftypes.Value) (tftypes.Value, error),
) (tftypes.Value, error) {
	return tftypes.Transform(object, func(p *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.IsNull() {
			if a, notAttribute := s.AttributeAtTerraformPath(ctx, p); notAttribute == nil {
				return fill(a, p, v)
			}
		}
		return v, nil
	})
}

// withWriteOnly returns a plan with the write-only values, which only the configuration has.
func withWriteOnly(ctx context.Context, s schema.Schema, plan, config tftypes.Value) (tftypes.Value, error) {
	return fillNulls(ctx, s, plan, func(a schema.Attribute, p *tftypes.AttributePath, null tftypes.Value) (tftypes.Value, error) {
		if !a.IsWriteOnly() {
			return null, nil
		}
		found, _, err := tftypes.WalkAttributePath(config, p)
		if configured, ok := found.(tftypes.Value); ok && err == nil {
			return configured, nil
		}
		return null, errors.New("this write-only value is not in the configuration under the planned key; spell the key as the state does")
	})
}

// withDefaults returns a configuration with the defaults of s where it is null.
func withDefaults(ctx context.Context, s schema.Schema, config tftypes.Value) (tftypes.Value, error) {
	return fillNulls(ctx, s, config, func(a schema.Attribute, _ *tftypes.AttributePath, null tftypes.Value) (tftypes.Value, error) {
		hook := hookField(a, "Default")
		if !hook.IsValid() {
			return null, nil
		}
		// Each kind of attribute has its own interface, such as defaults.String with DefaultString.
		method := hook.MethodByName("Default" + hook.Type().Name())
		req, resp := reflect.Zero(method.Type().In(1)), reflect.New(method.Type().In(2).Elem())
		method.Call([]reflect.Value{reflect.ValueOf(ctx), req, resp})
		diags, _ := reflect.TypeAssert[diag.Diagnostics](resp.Elem().FieldByName("Diagnostics"))
		if diags.HasError() {
			return null, fmt.Errorf("its default failed: %s", diags.Errors()[0].Detail())
		}
		value, _ := reflect.TypeAssert[attr.Value](resp.Elem().FieldByName("PlanValue"))
		if value.IsNull() {
			return null, nil
		}
		return value.ToTerraformValue(ctx)
	})
}

// trim removes what a shell, an editor or a clipboard adds around a text.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(invisible, r) })
}

// invisible holds the byte order mark, the zero-width space, the word joiner and the direction marks.
const invisible = "\uFEFF\u200B\u2060\u200E\u200F\u202A\u202C"

// plainNumber bounds the exponent: the hash 12e45678901 would take minutes to spell out.
var plainNumber = regexp.MustCompile(`^[-+]?[\d.]+([eE][-+]?\d{1,3})?$`)

// parse reads a value of type t from what a person typed. Its error says what is wanted, and does
// not quote the text, which may be a secret.
func parse(ctx context.Context, t attr.Type, text string) (attr.Value, error) {
	rawType := t.TerraformType(ctx)
	var raw tftypes.Value
	switch {
	case rawType.Is(tftypes.String), rawType.Is(tftypes.DynamicPseudoType):
		raw = tftypes.NewValue(tftypes.String, text)
	case rawType.Is(tftypes.Bool):
		b, err := strconv.ParseBool(strings.ToLower(trim(text)))
		if err != nil {
			return nil, errors.New("must be true or false")
		}
		raw = tftypes.NewValue(rawType, b)
	case rawType.Is(tftypes.Number):
		const terraformPrecision = 512
		n, _, err := big.ParseFloat(trim(text), 10, terraformPrecision, big.ToNearestEven)
		if err != nil || !plainNumber.MatchString(trim(text)) {
			return nil, errors.New("must be a number in plain digits, such as 1200")
		}
		raw = tftypes.NewValue(rawType, n)
	default:
		var err error
		if raw, err = (tfprotov6.RawState{JSON: []byte(text)}).Unmarshal(rawType); err != nil || !json.Valid([]byte(text)) || raw.IsNull() {
			return nil, errors.New(`must be JSON of the attribute's type, such as ["a", "b"] for a list or {"a": "b"} for a map`)
		}
	}
	value, err := t.ValueFromTerraform(ctx, raw)
	if err != nil {
		return nil, errors.New("does not fit its type, which may ask for a whole or a smaller number")
	}
	return value, nil
}

// format writes a known string, number or bool as parse reads it.
func format(v tftypes.Value) (text string, ok bool) {
	var n big.Float
	var b bool
	switch {
	case v.IsNull() || !v.IsKnown():
		return "", false
	case v.As(&text) == nil:
		return text, true
	case v.As(&n) == nil:
		return n.Text('f', -1), true
	case v.As(&b) == nil:
		return strconv.FormatBool(b), true
	}
	return "", false
}
