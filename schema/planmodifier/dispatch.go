package planmodifier

import (
	"context"

	"github.com/isoform-tf/isoform/attr"
)

// AnyKind is a modifier that fits attributes and blocks of every kind.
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

// description implements [Describer].
type description struct{ plain, markdown string }

func (d description) Description(context.Context) string         { return d.plain }
func (d description) MarkdownDescription(context.Context) string { return d.markdown }

func (m stock) PlanModifyBool(ctx context.Context, req BoolRequest, resp *BoolResponse) {
	apply(ctx, m, req, resp)
}

func (m stock) PlanModifyDynamic(ctx context.Context, req DynamicRequest, resp *DynamicResponse) {
	apply(ctx, m, req, resp)
}

func (m stock) PlanModifyFloat32(ctx context.Context, req Float32Request, resp *Float32Response) {
	apply(ctx, m, req, resp)
}

func (m stock) PlanModifyFloat64(ctx context.Context, req Float64Request, resp *Float64Response) {
	apply(ctx, m, req, resp)
}

func (m stock) PlanModifyInt32(ctx context.Context, req Int32Request, resp *Int32Response) {
	apply(ctx, m, req, resp)
}

func (m stock) PlanModifyInt64(ctx context.Context, req Int64Request, resp *Int64Response) {
	apply(ctx, m, req, resp)
}

func (m stock) PlanModifyList(ctx context.Context, req ListRequest, resp *ListResponse) {
	apply(ctx, m, req, resp)
}

func (m stock) PlanModifyMap(ctx context.Context, req MapRequest, resp *MapResponse) {
	apply(ctx, m, req, resp)
}

func (m stock) PlanModifyNumber(ctx context.Context, req NumberRequest, resp *NumberResponse) {
	apply(ctx, m, req, resp)
}

func (m stock) PlanModifyObject(ctx context.Context, req ObjectRequest, resp *ObjectResponse) {
	apply(ctx, m, req, resp)
}

func (m stock) PlanModifySet(ctx context.Context, req SetRequest, resp *SetResponse) {
	apply(ctx, m, req, resp)
}

func (m stock) PlanModifyString(ctx context.Context, req StringRequest, resp *StringResponse) {
	apply(ctx, m, req, resp)
}

// Typed is a modifier for values of type V. It has the methods of every kind,
// but satisfies only the interface of V, so it does not compile elsewhere.
type Typed[V attr.Value] struct {
	effect
	description
	modify func(context.Context, Request[V], *Response[V])
}

// PlanModifyBool implements [Bool] if V is types.Bool.
func (m Typed[V]) PlanModifyBool(ctx context.Context, req Request[V], resp *Response[V]) {
	m.modify(ctx, req, resp)
}

// PlanModifyDynamic implements [Dynamic] if V is types.Dynamic.
func (m Typed[V]) PlanModifyDynamic(ctx context.Context, req Request[V], resp *Response[V]) {
	m.modify(ctx, req, resp)
}

// PlanModifyFloat32 implements [Float32] if V is types.Float32.
func (m Typed[V]) PlanModifyFloat32(ctx context.Context, req Request[V], resp *Response[V]) {
	m.modify(ctx, req, resp)
}

// PlanModifyFloat64 implements [Float64] if V is types.Float64.
func (m Typed[V]) PlanModifyFloat64(ctx context.Context, req Request[V], resp *Response[V]) {
	m.modify(ctx, req, resp)
}

// PlanModifyInt32 implements [Int32] if V is types.Int32.
func (m Typed[V]) PlanModifyInt32(ctx context.Context, req Request[V], resp *Response[V]) {
	m.modify(ctx, req, resp)
}

// PlanModifyInt64 implements [Int64] if V is types.Int64.
func (m Typed[V]) PlanModifyInt64(ctx context.Context, req Request[V], resp *Response[V]) {
	m.modify(ctx, req, resp)
}

// PlanModifyList implements [List] if V is types.List.
func (m Typed[V]) PlanModifyList(ctx context.Context, req Request[V], resp *Response[V]) {
	m.modify(ctx, req, resp)
}

// PlanModifyMap implements [Map] if V is types.Map.
func (m Typed[V]) PlanModifyMap(ctx context.Context, req Request[V], resp *Response[V]) {
	m.modify(ctx, req, resp)
}

// PlanModifyNumber implements [Number] if V is types.Number.
func (m Typed[V]) PlanModifyNumber(ctx context.Context, req Request[V], resp *Response[V]) {
	m.modify(ctx, req, resp)
}

// PlanModifyObject implements [Object] if V is types.Object.
func (m Typed[V]) PlanModifyObject(ctx context.Context, req Request[V], resp *Response[V]) {
	m.modify(ctx, req, resp)
}

// PlanModifySet implements [Set] if V is types.Set.
func (m Typed[V]) PlanModifySet(ctx context.Context, req Request[V], resp *Response[V]) {
	m.modify(ctx, req, resp)
}

// PlanModifyString implements [String] if V is types.String.
func (m Typed[V]) PlanModifyString(ctx context.Context, req Request[V], resp *Response[V]) {
	m.modify(ctx, req, resp)
}
