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

// BoolRequest and its kin are each a [Request], which has:
//
//	Path path.Path
type (
	BoolRequest    = Request
	DynamicRequest = Request
	Float32Request = Request
	Float64Request = Request
	Int32Request   = Request
	Int64Request   = Request
	ListRequest    = Request
	MapRequest     = Request
	NumberRequest  = Request
	ObjectRequest  = Request
	SetRequest     = Request
	StringRequest  = Request
)

// BoolResponse and its kin are each a [Response] whose value has the type of its kind. A StringResponse has:
//
//	PlanValue   types.String
//	Diagnostics diag.Diagnostics
type (
	BoolResponse    = Response[types.Bool]
	DynamicResponse = Response[types.Dynamic]
	Float32Response = Response[types.Float32]
	Float64Response = Response[types.Float64]
	Int32Response   = Response[types.Int32]
	Int64Response   = Response[types.Int64]
	ListResponse    = Response[types.List]
	MapResponse     = Response[types.Map]
	NumberResponse  = Response[types.Number]
	ObjectResponse  = Response[types.Object]
	SetResponse     = Response[types.Set]
	StringResponse  = Response[types.String]
)
