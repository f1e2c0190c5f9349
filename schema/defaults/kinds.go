package defaults

import (
	"context"

	"github.com/isoform-tf/isoform/types"
)

// Bool supplies a default [types.Bool].
type Bool interface {
	Describer
	DefaultBool(context.Context, BoolRequest, *BoolResponse)
}

// Dynamic supplies a default [types.Dynamic].
type Dynamic interface {
	Describer
	DefaultDynamic(context.Context, DynamicRequest, *DynamicResponse)
}

// Float32 supplies a default [types.Float32].
type Float32 interface {
	Describer
	DefaultFloat32(context.Context, Float32Request, *Float32Response)
}

// Float64 supplies a default [types.Float64].
type Float64 interface {
	Describer
	DefaultFloat64(context.Context, Float64Request, *Float64Response)
}

// Int32 supplies a default [types.Int32].
type Int32 interface {
	Describer
	DefaultInt32(context.Context, Int32Request, *Int32Response)
}

// Int64 supplies a default [types.Int64].
type Int64 interface {
	Describer
	DefaultInt64(context.Context, Int64Request, *Int64Response)
}

// List supplies a default [types.List].
type List interface {
	Describer
	DefaultList(context.Context, ListRequest, *ListResponse)
}

// Map supplies a default [types.Map].
type Map interface {
	Describer
	DefaultMap(context.Context, MapRequest, *MapResponse)
}

// Number supplies a default [types.Number].
type Number interface {
	Describer
	DefaultNumber(context.Context, NumberRequest, *NumberResponse)
}

// Object supplies a default [types.Object].
type Object interface {
	Describer
	DefaultObject(context.Context, ObjectRequest, *ObjectResponse)
}

// Set supplies a default [types.Set].
type Set interface {
	Describer
	DefaultSet(context.Context, SetRequest, *SetResponse)
}

// String supplies a default [types.String].
type String interface {
	Describer
	DefaultString(context.Context, StringRequest, *StringResponse)
}

type (
	// BoolRequest is the [Request] of a [Bool]. [StringRequest] lists the fields.
	BoolRequest = Request
	// DynamicRequest is the [Request] of a [Dynamic]. [StringRequest] lists the fields.
	DynamicRequest = Request
	// Float32Request is the [Request] of a [Float32]. [StringRequest] lists the fields.
	Float32Request = Request
	// Float64Request is the [Request] of a [Float64]. [StringRequest] lists the fields.
	Float64Request = Request
	// Int32Request is the [Request] of an [Int32]. [StringRequest] lists the fields.
	Int32Request = Request
	// Int64Request is the [Request] of an [Int64]. [StringRequest] lists the fields.
	Int64Request = Request
	// ListRequest is the [Request] of a [List]. [StringRequest] lists the fields.
	ListRequest = Request
	// MapRequest is the [Request] of a [Map]. [StringRequest] lists the fields.
	MapRequest = Request
	// NumberRequest is the [Request] of a [Number]. [StringRequest] lists the fields.
	NumberRequest = Request
	// ObjectRequest is the [Request] of an [Object]. [StringRequest] lists the fields.
	ObjectRequest = Request
	// SetRequest is the [Request] of a [Set]. [StringRequest] lists the fields.
	SetRequest = Request
	// StringRequest is the [Request] of a [String]. It has:
	//
	//	Path path.Path
	StringRequest = Request
)

type (
	// BoolResponse is the [Response] of a [Bool]. [StringResponse] lists the fields.
	BoolResponse = Response[types.Bool]
	// DynamicResponse is the [Response] of a [Dynamic]. [StringResponse] lists the fields.
	DynamicResponse = Response[types.Dynamic]
	// Float32Response is the [Response] of a [Float32]. [StringResponse] lists the fields.
	Float32Response = Response[types.Float32]
	// Float64Response is the [Response] of a [Float64]. [StringResponse] lists the fields.
	Float64Response = Response[types.Float64]
	// Int32Response is the [Response] of an [Int32]. [StringResponse] lists the fields.
	Int32Response = Response[types.Int32]
	// Int64Response is the [Response] of an [Int64]. [StringResponse] lists the fields.
	Int64Response = Response[types.Int64]
	// ListResponse is the [Response] of a [List]. [StringResponse] lists the fields.
	ListResponse = Response[types.List]
	// MapResponse is the [Response] of a [Map]. [StringResponse] lists the fields.
	MapResponse = Response[types.Map]
	// NumberResponse is the [Response] of a [Number]. [StringResponse] lists the fields.
	NumberResponse = Response[types.Number]
	// ObjectResponse is the [Response] of an [Object]. [StringResponse] lists the fields.
	ObjectResponse = Response[types.Object]
	// SetResponse is the [Response] of a [Set]. [StringResponse] lists the fields.
	SetResponse = Response[types.Set]
	// StringResponse is the [Response] of a [String]. It has:
	//
	//	PlanValue   types.String
	//	Diagnostics diag.Diagnostics
	StringResponse = Response[types.String]
)
