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

// BoolRequest and its kin are each a [Request] whose values have the type of its kind. A StringRequest has:
//
//	Path, StatePath                    path.Path
//	PathExpression                     path.Expression
//	Config                             tfsdk.Config
//	Plan                               tfsdk.Plan
//	State                              tfsdk.State
//	ConfigValue, PlanValue, StateValue types.String
//	Private                            *resource.PrivateData
//	InNewObject                        bool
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

// BoolResponse and its kin are each a [Response] whose value has the type of its kind. A StringResponse has:
//
//	PlanValue       types.String
//	RequiresReplace bool
//	Private         *resource.PrivateData
//	Diagnostics     diag.Diagnostics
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
