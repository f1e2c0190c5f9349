package validator

import (
	"context"
	"strings"

	"github.com/isoform-tf/isoform/attr"
)

// Func makes a validator of a function. The type of its parameter, one of the base values
// such as types.String, decides which kind of attribute it fits. It is called only for
// a value that is not null and has nothing unknown in it.
//
// The requirement completes a sentence, as in "must be an even number". It describes the
// validator, and an error is shown after it. That should not quote a value that may be secret.
func Func[V attr.Value](requirement string, check func(V) error) Typed[V] {
	return Typed[V]{description{text: strings.TrimSuffix(requirement, ".")}, check}
}

// Typed is a validator for values of type V. It has the methods of every kind,
// but satisfies only the interface of V, so it does not compile elsewhere.
type Typed[V attr.Value] struct {
	description
	check func(V) error
}

func (v Typed[V]) validate(ctx context.Context, req Request[V], resp *Response) {
	if v.check == nil || v.text == "" {
		resp.misuse(req.Path, "has a Func that lacks its requirement or its function. Give it both.")
		return
	}
	if raw, err := req.ConfigValue.ToTerraformValue(ctx); err != nil || raw.IsNull() || !raw.IsFullyKnown() {
		return
	}
	if err := v.check(req.ConfigValue); err != nil {
		resp.refuse(req.Path, description{text: v.text + ": " + strings.TrimSuffix(err.Error(), ".")}, "")
	}
}

// ValidateBool implements [Bool] if V is types.Bool.
func (v Typed[V]) ValidateBool(ctx context.Context, req Request[V], resp *Response) {
	v.validate(ctx, req, resp)
}

// ValidateDynamic implements [Dynamic] if V is types.Dynamic.
func (v Typed[V]) ValidateDynamic(ctx context.Context, req Request[V], resp *Response) {
	v.validate(ctx, req, resp)
}

// ValidateFloat32 implements [Float32] if V is types.Float32.
func (v Typed[V]) ValidateFloat32(ctx context.Context, req Request[V], resp *Response) {
	v.validate(ctx, req, resp)
}

// ValidateFloat64 implements [Float64] if V is types.Float64.
func (v Typed[V]) ValidateFloat64(ctx context.Context, req Request[V], resp *Response) {
	v.validate(ctx, req, resp)
}

// ValidateInt32 implements [Int32] if V is types.Int32.
func (v Typed[V]) ValidateInt32(ctx context.Context, req Request[V], resp *Response) {
	v.validate(ctx, req, resp)
}

// ValidateInt64 implements [Int64] if V is types.Int64.
func (v Typed[V]) ValidateInt64(ctx context.Context, req Request[V], resp *Response) {
	v.validate(ctx, req, resp)
}

// ValidateList implements [List] if V is types.List.
func (v Typed[V]) ValidateList(ctx context.Context, req Request[V], resp *Response) {
	v.validate(ctx, req, resp)
}

// ValidateMap implements [Map] if V is types.Map.
func (v Typed[V]) ValidateMap(ctx context.Context, req Request[V], resp *Response) {
	v.validate(ctx, req, resp)
}

// ValidateNumber implements [Number] if V is types.Number.
func (v Typed[V]) ValidateNumber(ctx context.Context, req Request[V], resp *Response) {
	v.validate(ctx, req, resp)
}

// ValidateObject implements [Object] if V is types.Object.
func (v Typed[V]) ValidateObject(ctx context.Context, req Request[V], resp *Response) {
	v.validate(ctx, req, resp)
}

// ValidateSet implements [Set] if V is types.Set.
func (v Typed[V]) ValidateSet(ctx context.Context, req Request[V], resp *Response) {
	v.validate(ctx, req, resp)
}

// ValidateString implements [String] if V is types.String.
func (v Typed[V]) ValidateString(ctx context.Context, req Request[V], resp *Response) {
	v.validate(ctx, req, resp)
}
