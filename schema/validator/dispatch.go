package validator

import (
	"context"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// AnyKind is a validator that fits attributes and blocks of every kind.
type AnyKind interface {
	Bool
	Dynamic
	Float32
	Float64
	Int32
	Int64
	List
	Map
	Number
	Object
	Set
	String
}

// anyCheck has the methods of every kind, for a validator that needs no more of
// a value than [attr.Value] tells.
type anyCheck struct {
	check func(context.Context, Request[attr.Value], *Response)
}

func (c anyCheck) ValidateBool(ctx context.Context, req BoolRequest, resp *Response) {
	c.check(ctx, widen(req), resp)
}

func (c anyCheck) ValidateDynamic(ctx context.Context, req DynamicRequest, resp *Response) {
	c.check(ctx, widen(req), resp)
}

func (c anyCheck) ValidateFloat32(ctx context.Context, req Float32Request, resp *Response) {
	c.check(ctx, widen(req), resp)
}

func (c anyCheck) ValidateFloat64(ctx context.Context, req Float64Request, resp *Response) {
	c.check(ctx, widen(req), resp)
}

func (c anyCheck) ValidateInt32(ctx context.Context, req Int32Request, resp *Response) {
	c.check(ctx, widen(req), resp)
}

func (c anyCheck) ValidateInt64(ctx context.Context, req Int64Request, resp *Response) {
	c.check(ctx, widen(req), resp)
}

func (c anyCheck) ValidateList(ctx context.Context, req ListRequest, resp *Response) {
	c.check(ctx, widen(req), resp)
}

func (c anyCheck) ValidateMap(ctx context.Context, req MapRequest, resp *Response) {
	c.check(ctx, widen(req), resp)
}

func (c anyCheck) ValidateNumber(ctx context.Context, req NumberRequest, resp *Response) {
	c.check(ctx, widen(req), resp)
}

func (c anyCheck) ValidateObject(ctx context.Context, req ObjectRequest, resp *Response) {
	c.check(ctx, widen(req), resp)
}

func (c anyCheck) ValidateSet(ctx context.Context, req SetRequest, resp *Response) {
	c.check(ctx, widen(req), resp)
}

func (c anyCheck) ValidateString(ctx context.Context, req StringRequest, resp *Response) {
	c.check(ctx, widen(req), resp)
}

func widen[V attr.Value](req Request[V]) Request[attr.Value] {
	return withValue[attr.Value](req, req.ConfigValue)
}

func withValue[To, From attr.Value](req Request[From], v To) Request[To] {
	return Request[To]{req.Path, req.PathExpression, req.Config, v, req.ClientCapabilities}
}

// dispatch calls the method of v that fits the value.
func dispatch(ctx context.Context, v Describer, req Request[attr.Value], resp *Response) {
	switch value := req.ConfigValue.(type) {
	case basetypes.BoolValuable:
		call(ctx, v, req, resp, value.ToBoolValue, Bool.ValidateBool)
	case basetypes.DynamicValuable:
		call(ctx, v, req, resp, value.ToDynamicValue, Dynamic.ValidateDynamic)
	case basetypes.Float32Valuable:
		call(ctx, v, req, resp, value.ToFloat32Value, Float32.ValidateFloat32)
	case basetypes.Float64Valuable:
		call(ctx, v, req, resp, value.ToFloat64Value, Float64.ValidateFloat64)
	case basetypes.Int32Valuable:
		call(ctx, v, req, resp, value.ToInt32Value, Int32.ValidateInt32)
	case basetypes.Int64Valuable:
		call(ctx, v, req, resp, value.ToInt64Value, Int64.ValidateInt64)
	case basetypes.ListValuable:
		call(ctx, v, req, resp, value.ToListValue, List.ValidateList)
	case basetypes.MapValuable:
		call(ctx, v, req, resp, value.ToMapValue, Map.ValidateMap)
	case basetypes.NumberValuable:
		call(ctx, v, req, resp, value.ToNumberValue, Number.ValidateNumber)
	case basetypes.ObjectValuable:
		call(ctx, v, req, resp, value.ToObjectValue, Object.ValidateObject)
	case basetypes.SetValuable:
		call(ctx, v, req, resp, value.ToSetValue, Set.ValidateSet)
	case basetypes.StringValuable:
		call(ctx, v, req, resp, value.ToStringValue, String.ValidateString)
	default:
		mismatch(ctx, v, req, resp)
	}
}

func call[K Describer, V attr.Value](ctx context.Context, v Describer, req Request[attr.Value], resp *Response,
	convert func(context.Context) (V, diag.Diagnostics), validate func(K, context.Context, Request[V], *Response),
) {
	fitting, ok := v.(K)
	if !ok {
		mismatch(ctx, v, req, resp)
		return
	}
	value, diags := convert(ctx)
	// A response of its own, since a validator may overwrite what it is given.
	own := Response{}
	if !diags.HasError() {
		validate(fitting, ctx, withValue(req, value), &own)
	}
	resp.Diagnostics.Append(diags...)
	resp.Diagnostics.Append(own.Diagnostics...)
}

func mismatch(ctx context.Context, v Describer, req Request[attr.Value], resp *Response) {
	if v == nil {
		resp.misuse(req.Path, "has a nil validator. Remove it.")
		return
	}
	resp.misuse(req.Path, "has the type %s, which its validator (%s) cannot check. Use a validator for that type.",
		req.ConfigValue.Type(ctx), v.Description(ctx))
}
