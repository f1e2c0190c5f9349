package defaults

import (
	"context"
	"math/big"
	"strconv"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/fwschema"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/types"
)

// StaticBool always gives v.
func StaticBool(v bool) Bool { return static[types.Bool]{types.BoolValue(v)} }

// StaticDynamic always gives v.
func StaticDynamic(v types.Dynamic) Dynamic { return static[types.Dynamic]{v} }

// StaticFloat32 always gives v.
func StaticFloat32(v float32) Float32 { return static[types.Float32]{types.Float32Value(v)} }

// StaticFloat64 always gives v.
func StaticFloat64(v float64) Float64 { return static[types.Float64]{types.Float64Value(v)} }

// StaticInt32 always gives v.
func StaticInt32(v int32) Int32 { return static[types.Int32]{types.Int32Value(v)} }

// StaticInt64 always gives v.
func StaticInt64(v int64) Int64 { return static[types.Int64]{types.Int64Value(v)} }

// StaticList always gives v, which must have the attribute's type.
func StaticList(v types.List) List { return static[types.List]{v} }

// StaticMap always gives v, which must have the attribute's type.
func StaticMap(v types.Map) Map { return static[types.Map]{v} }

// StaticBigFloat always gives the number that v holds now; nil gives null.
func StaticBigFloat(v *big.Float) Number { return static[types.Number]{types.NumberValue(v)} }

// StaticObject always gives v, which must have the attribute's type.
func StaticObject(v types.Object) Object { return static[types.Object]{v} }

// StaticSet always gives v, which must have the attribute's type.
func StaticSet(v types.Set) Set { return static[types.Set]{v} }

// StaticString always gives v.
func StaticString(v string) String { return static[types.String]{types.StringValue(v)} }

// static has the methods of every kind, but only the one of V has the signature
// that its interface asks for.
type static[V attr.Value] struct{ value V }

func (s static[V]) Description(ctx context.Context) string {
	return "Defaults to " + s.text(ctx) + "."
}

func (s static[V]) MarkdownDescription(ctx context.Context) string {
	return "Defaults to " + fwschema.CodeSpan(s.text(ctx)) + "."
}

// text spells the value as a configuration would. Its String method rounds numbers.
func (s static[V]) text(ctx context.Context) string {
	if v, ok := attr.Value(s.value).(types.Float32); ok { // its raw value has the digits of a float64
		return strconv.FormatFloat(float64(v.ValueFloat32()), 'f', -1, 32)
	}
	raw, err := s.value.ToTerraformValue(ctx)
	if err != nil {
		return s.value.String()
	}
	return tree.OfRaw(raw.Type()).Format(raw)
}

func (s static[V]) DefaultBool(_ context.Context, _ Request, r *Response[V]) { r.PlanValue = s.value }
func (s static[V]) DefaultDynamic(_ context.Context, _ Request, r *Response[V]) {
	r.PlanValue = s.value
}
func (s static[V]) DefaultFloat32(_ context.Context, _ Request, r *Response[V]) {
	r.PlanValue = s.value
}
func (s static[V]) DefaultFloat64(_ context.Context, _ Request, r *Response[V]) {
	r.PlanValue = s.value
}
func (s static[V]) DefaultInt32(_ context.Context, _ Request, r *Response[V])  { r.PlanValue = s.value }
func (s static[V]) DefaultInt64(_ context.Context, _ Request, r *Response[V])  { r.PlanValue = s.value }
func (s static[V]) DefaultList(_ context.Context, _ Request, r *Response[V])   { r.PlanValue = s.value }
func (s static[V]) DefaultMap(_ context.Context, _ Request, r *Response[V])    { r.PlanValue = s.value }
func (s static[V]) DefaultNumber(_ context.Context, _ Request, r *Response[V]) { r.PlanValue = s.value }
func (s static[V]) DefaultObject(_ context.Context, _ Request, r *Response[V]) { r.PlanValue = s.value }
func (s static[V]) DefaultSet(_ context.Context, _ Request, r *Response[V])    { r.PlanValue = s.value }
func (s static[V]) DefaultString(_ context.Context, _ Request, r *Response[V]) { r.PlanValue = s.value }
