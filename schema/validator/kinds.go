package validator

import (
	"context"

	"github.com/isoform-tf/isoform/types"
)

// Bool validates a configured [types.Bool].
type Bool interface {
	Describer
	ValidateBool(context.Context, BoolRequest, *BoolResponse)
}

// Dynamic validates a configured [types.Dynamic].
type Dynamic interface {
	Describer
	ValidateDynamic(context.Context, DynamicRequest, *DynamicResponse)
}

// Float32 validates a configured [types.Float32].
type Float32 interface {
	Describer
	ValidateFloat32(context.Context, Float32Request, *Float32Response)
}

// Float64 validates a configured [types.Float64].
type Float64 interface {
	Describer
	ValidateFloat64(context.Context, Float64Request, *Float64Response)
}

// Int32 validates a configured [types.Int32].
type Int32 interface {
	Describer
	ValidateInt32(context.Context, Int32Request, *Int32Response)
}

// Int64 validates a configured [types.Int64].
type Int64 interface {
	Describer
	ValidateInt64(context.Context, Int64Request, *Int64Response)
}

// List validates a configured [types.List].
type List interface {
	Describer
	ValidateList(context.Context, ListRequest, *ListResponse)
}

// Map validates a configured [types.Map].
type Map interface {
	Describer
	ValidateMap(context.Context, MapRequest, *MapResponse)
}

// Number validates a configured [types.Number].
type Number interface {
	Describer
	ValidateNumber(context.Context, NumberRequest, *NumberResponse)
}

// Object validates a configured [types.Object].
type Object interface {
	Describer
	ValidateObject(context.Context, ObjectRequest, *ObjectResponse)
}

// Set validates a configured [types.Set].
type Set interface {
	Describer
	ValidateSet(context.Context, SetRequest, *SetResponse)
}

// String validates a configured [types.String].
type String interface {
	Describer
	ValidateString(context.Context, StringRequest, *StringResponse)
}

type (
	// BoolRequest is the [Request] of a [Bool]. [StringRequest] lists the fields.
	BoolRequest = Request[types.Bool]
	// DynamicRequest is the [Request] of a [Dynamic]. [StringRequest] lists the fields.
	DynamicRequest = Request[types.Dynamic]
	// Float32Request is the [Request] of a [Float32]. [StringRequest] lists the fields.
	Float32Request = Request[types.Float32]
	// Float64Request is the [Request] of a [Float64]. [StringRequest] lists the fields.
	Float64Request = Request[types.Float64]
	// Int32Request is the [Request] of an [Int32]. [StringRequest] lists the fields.
	Int32Request = Request[types.Int32]
	// Int64Request is the [Request] of an [Int64]. [StringRequest] lists the fields.
	Int64Request = Request[types.Int64]
	// ListRequest is the [Request] of a [List]. [StringRequest] lists the fields.
	ListRequest = Request[types.List]
	// MapRequest is the [Request] of a [Map]. [StringRequest] lists the fields.
	MapRequest = Request[types.Map]
	// NumberRequest is the [Request] of a [Number]. [StringRequest] lists the fields.
	NumberRequest = Request[types.Number]
	// ObjectRequest is the [Request] of an [Object]. [StringRequest] lists the fields.
	ObjectRequest = Request[types.Object]
	// SetRequest is the [Request] of a [Set]. [StringRequest] lists the fields.
	SetRequest = Request[types.Set]
	// StringRequest is the [Request] of a [String]. It has:
	//
	//	Path               path.Path
	//	PathExpression     path.Expression
	//	Config             tfsdk.Config
	//	ConfigValue        types.String
	//	ClientCapabilities ValidateSchemaClientCapabilities
	StringRequest = Request[types.String]
)

type (
	// BoolResponse is the [Response] of a [Bool]. [StringResponse] lists the fields.
	BoolResponse = Response
	// DynamicResponse is the [Response] of a [Dynamic]. [StringResponse] lists the fields.
	DynamicResponse = Response
	// Float32Response is the [Response] of a [Float32]. [StringResponse] lists the fields.
	Float32Response = Response
	// Float64Response is the [Response] of a [Float64]. [StringResponse] lists the fields.
	Float64Response = Response
	// Int32Response is the [Response] of an [Int32]. [StringResponse] lists the fields.
	Int32Response = Response
	// Int64Response is the [Response] of an [Int64]. [StringResponse] lists the fields.
	Int64Response = Response
	// ListResponse is the [Response] of a [List]. [StringResponse] lists the fields.
	ListResponse = Response
	// MapResponse is the [Response] of a [Map]. [StringResponse] lists the fields.
	MapResponse = Response
	// NumberResponse is the [Response] of a [Number]. [StringResponse] lists the fields.
	NumberResponse = Response
	// ObjectResponse is the [Response] of an [Object]. [StringResponse] lists the fields.
	ObjectResponse = Response
	// SetResponse is the [Response] of a [Set]. [StringResponse] lists the fields.
	SetResponse = Response
	// StringResponse is the [Response] of a [String]. It has:
	//
	//	Diagnostics diag.Diagnostics
	StringResponse = Response
)
