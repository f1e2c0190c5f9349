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

// BoolRequest and its kin are each a [Request] whose value has the type of its kind. A StringRequest has:
//
//	Path               path.Path
//	PathExpression     path.Expression
//	Config             tfsdk.Config
//	ConfigValue        types.String
//	ClientCapabilities ValidateSchemaClientCapabilities
type (
	BoolRequest    = Request[types.Bool]
	DynamicRequest = Request[types.Dynamic]
	Float32Request = Request[types.Float32]
	Float64Request = Request[types.Float64]
	Int32Request   = Request[types.Int32]
	Int64Request   = Request[types.Int64]
	ListRequest    = Request[types.List]
	MapRequest     = Request[types.Map]
	NumberRequest  = Request[types.Number]
	ObjectRequest  = Request[types.Object]
	SetRequest     = Request[types.Set]
	StringRequest  = Request[types.String]
)

// BoolResponse and its kin are each a [Response], which has:
//
//	Diagnostics diag.Diagnostics
type (
	BoolResponse    = Response
	DynamicResponse = Response
	Float32Response = Response
	Float64Response = Response
	Int32Response   = Response
	Int64Response   = Response
	ListResponse    = Response
	MapResponse     = Response
	NumberResponse  = Response
	ObjectResponse  = Response
	SetResponse     = Response
	StringResponse  = Response
)
