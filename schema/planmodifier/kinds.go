package planmodifier

import (
	"context"

	"github.com/isoform-tf/isoform/types"
)

// Bool modifies a planned [types.Bool].
type Bool interface {
	Describer
	PlanModifyBool(context.Context, BoolRequest, *BoolResponse)
}

// Dynamic modifies a planned [types.Dynamic].
type Dynamic interface {
	Describer
	PlanModifyDynamic(context.Context, DynamicRequest, *DynamicResponse)
}

// Float32 modifies a planned [types.Float32].
type Float32 interface {
	Describer
	PlanModifyFloat32(context.Context, Float32Request, *Float32Response)
}

// Float64 modifies a planned [types.Float64].
type Float64 interface {
	Describer
	PlanModifyFloat64(context.Context, Float64Request, *Float64Response)
}

// Int32 modifies a planned [types.Int32].
type Int32 interface {
	Describer
	PlanModifyInt32(context.Context, Int32Request, *Int32Response)
}

// Int64 modifies a planned [types.Int64].
type Int64 interface {
	Describer
	PlanModifyInt64(context.Context, Int64Request, *Int64Response)
}

// List modifies a planned [types.List].
type List interface {
	Describer
	PlanModifyList(context.Context, ListRequest, *ListResponse)
}

// Map modifies a planned [types.Map].
type Map interface {
	Describer
	PlanModifyMap(context.Context, MapRequest, *MapResponse)
}

// Number modifies a planned [types.Number].
type Number interface {
	Describer
	PlanModifyNumber(context.Context, NumberRequest, *NumberResponse)
}

// Object modifies a planned [types.Object].
type Object interface {
	Describer
	PlanModifyObject(context.Context, ObjectRequest, *ObjectResponse)
}

// Set modifies a planned [types.Set].
type Set interface {
	Describer
	PlanModifySet(context.Context, SetRequest, *SetResponse)
}

// String modifies a planned [types.String].
type String interface {
	Describer
	PlanModifyString(context.Context, StringRequest, *StringResponse)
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
	//	Path, StatePath                    path.Path
	//	PathExpression                     path.Expression
	//	Config                             tfsdk.Config
	//	Plan                               tfsdk.Plan
	//	State                              tfsdk.State
	//	ConfigValue, PlanValue, StateValue types.String
	//	Private                            *resource.PrivateData
	//	InNewObject                        bool
	StringRequest = Request[types.String]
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
	//	PlanValue       types.String
	//	RequiresReplace bool
	//	Private         *resource.PrivateData
	//	Diagnostics     diag.Diagnostics
	StringResponse = Response[types.String]
)
