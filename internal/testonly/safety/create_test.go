package safety_test

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"math/big"
	"strings"
	"testing"

	v6 "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/types"
)

// mishap is what a Create does after it has recorded its object.
type mishap func(context.Context, *resource.CreateResponse)

func reports(diags ...diag.Diagnostic) mishap {
	return func(_ context.Context, resp *resource.CreateResponse) { resp.Diagnostics = diags }
}

func sets[T any](name string, v T) mishap {
	return func(ctx context.Context, resp *resource.CreateResponse) {
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(name), v)...)
	}
}

func fields(v tftypes.Value) (m map[string]tftypes.Value) { return must(m, v.As(&m)) }

func text(s string) tftypes.Value { return tftypes.NewValue(tftypes.String, s) }

// object has the type that its attributes imply.
func object(attributes map[string]tftypes.Value, optional map[string]struct{}) tftypes.Value {
	t := tftypes.Object{AttributeTypes: map[string]tftypes.Type{}, OptionalAttributes: optional}
	for name, v := range attributes {
		t.AttributeTypes[name] = v.Type()
	}
	return tftypes.NewValue(t, attributes)
}

// rebuilds makes a Raw with another type. Like overwrites, it leaves a write-only value to drop.
func rebuilds(optional map[string]struct{}, edit func(map[string]tftypes.Value)) mishap {
	return func(_ context.Context, resp *resource.CreateResponse) {
		attributes := maps.Clone(fields(resp.State.Raw))
		attributes["token"] = text("token")
		edit(attributes)
		resp.State.Raw = object(attributes, optional)
	}
}

// overwrites makes a Raw whose content belies its type.
func overwrites(name string, v tftypes.Value) mishap {
	return func(_ context.Context, resp *resource.CreateResponse) {
		attributes := fields(resp.State.Raw)
		attributes["token"], attributes[name] = text("token"), v
	}
}

func identifies(v tftypes.Value) mishap {
	return func(_ context.Context, resp *resource.CreateResponse) { resp.Identity.Raw = v }
}

func nested(depth int) attr.Value {
	var v attr.Value = types.StringValue("")
	for range depth {
		v = types.ListValueMust(v.Type(context.Background()), []attr.Value{v})
	}
	return v
}

var mishaps = []struct {
	name string
	do   mishap
	want string // in the response
}{
	{"F1 panic", func(context.Context, *resource.CreateResponse) { panic(errors.New("boom\xff")) }, "boom"},
	{"panic with nil", func(context.Context, *resource.CreateResponse) { panic(error(nil)) }, "Provider Panic"},
	{"invalid message", reports(diag.NewErrorDiagnostic("a\xff", "b\xc3")), "b\uFFFD"},
	{"F4 invalid key in a path", reports(diag.NewAttributeErrorDiagnostic(path.Root("tags").AtMapKey("k\xff"), "Bad", "")), "k\uFFFD"},
	{"invalid name in a path", reports(diag.NewAttributeWarningDiagnostic(path.Root("n\xff"), "Bad", "")), "n\uFFFD"},
	{"NaN in a path", reports(diag.NewAttributeErrorDiagnostic(path.Root("keys").AtSetValue(types.Float64Value(math.NaN())), "Bad", "")), "Bad"},
	{"nil in a path", reports(diag.NewAttributeErrorDiagnostic(path.Root("keys").AtSetValue(nil), "Bad", "")), "Bad"},
	{"empty error", reports(diag.NewErrorDiagnostic("", "")), "no summary"},
	{"nil diagnostic", reports(nil, diag.NewWarningDiagnostic("Kept", "")), "Kept"},
	{"nil diagnostic with a path", reports(diag.WithPath(path.Root("id"), nil)), "Provider Panic"},
	{"nil pointer as diagnostic", reports((*brittle)(nil)), "Provider Panic"},
	{"invalid value", sets("note", "a\xff"), "at note, the string is not valid UTF-8"},
	{"invalid key", sets("tags", map[string]string{"\xff": "a"}), "at tags, the string is not valid UTF-8"},
	{"keys that are mended into one", sets("tags", map[string]string{"\xff": "a", "\xfe": "b"}), "at tags, two keys differ only"},
	{"invalid name in a dynamic value", sets("extra", types.DynamicValue(types.ObjectValueMust(
		map[string]attr.Type{"\xff\xfe": types.BoolType}, map[string]attr.Value{"\xff\xfe": types.BoolValue(true)}))), "at extra"},
	{"names that are mended into one", sets("extra", types.DynamicValue(types.ObjectValueMust(
		map[string]attr.Type{"\xff": types.BoolType, "\xfe": types.StringType},
		map[string]attr.Value{"\xff": types.BoolValue(true), "\xfe": types.StringValue("")}))), "at extra"},
	{"F3 NaN", sets("ratio", math.NaN()), "ratio is NaN"},
	{"NaN as a value", sets("ratio", types.Float64Value(math.NaN())), "NaN"},
	{"infinity", sets("size", math.Inf(-1)), "at size, the number is infinite"},
	{"infinity in a dynamic value", sets("extra", types.DynamicValue(types.Float64Value(math.Inf(1)))), "at extra, the number is infinite"},
	{"huge number", sets("size", new(big.Float).SetMantExp(big.NewFloat(1), 1<<30)), "at size, the number is beyond the limits"},
	{"deep value", sets("extra", types.DynamicValue(nested(300))), "at extra, the value is nested beyond"},
	{"list without a type in a dynamic value", overwrites("extra", tftypes.NewValue(tftypes.List{}, []tftypes.Value{})), "at extra"},
	{"Raw with a wrong attribute", rebuilds(nil, func(m map[string]tftypes.Value) { m["size"] = text("x") }), "at size"},
	{"Raw with one attribute more", rebuilds(nil, func(m map[string]tftypes.Value) { m["other"] = text("x") }), "not those of the schema"},
	{"Raw with one attribute less", rebuilds(nil, func(m map[string]tftypes.Value) { delete(m, "note") }), "not those of the schema"},
	{"Raw with optional attributes", rebuilds(map[string]struct{}{"note": {}}, func(m map[string]tftypes.Value) { m["size"] = text("x") }), "at size"},
	{"Raw overwritten with another type", overwrites("login", text("x")), "at login"},
	{"Raw overwritten with a new name", overwrites("other", text("x")), "not those of the schema"},
	{"Raw overwritten with a zero value", overwrites("note", tftypes.Value{}), "note"},
	{"no schema", func(_ context.Context, resp *resource.CreateResponse) { resp.State.Schema = nil }, "newState"},
	{"no private data", func(_ context.Context, resp *resource.CreateResponse) { resp.Private = nil }, "newState"},
	{"no identity", func(_ context.Context, resp *resource.CreateResponse) { resp.Identity = nil }, "Missing Resource Identity"},
	{"zero identity", identifies(tftypes.Value{}), "Missing Resource Identity"},
	{"identity that is no object", identifies(text("x")), "Identity"},
	{"identity of another type", identifies(object(map[string]tftypes.Value{"id": tftypes.NewValue(tftypes.Bool, true)}, nil)), "at id"},
	{"invalid identity", identifies(object(map[string]tftypes.Value{"id": text("\xff")}, nil)), "at id"},
}

func TestNothingAfterACreateLosesIt(t *testing.T) {
	for _, c := range mishaps {
		t.Run(c.name, func(t *testing.T) {
			r := dial(t, &probe{created: func(ctx context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) { c.do(ctx, resp) }})
			for _, version := range []string{"5", "6"} {
				answer := r.call(t, version, "ApplyResourceChange", map[string]any{"type_name": typeName, "config": inJSON(config), "planned_state": inJSON(planned)})
				var got struct {
					NewState *v6.DynamicValue
					Private  []byte
				}
				if err := json.Unmarshal([]byte(answer), &got); err != nil || !strings.Contains(answer, c.want) {
					t.Errorf("want %q in %.1500s (%v)", c.want, answer, err)
				}
				if strings.Contains(answer, "Provider Panic") && !strings.Contains(c.name+c.want, "anic") {
					t.Errorf("the framework panicked: %.1500s", answer)
				}
				expectRecord(t, "protocol "+version, got.NewState, got.Private)
			}
		})
	}
}

func TestAFailingEqualityHookLosesNothing(t *testing.T) {
	eachProtocol(t, func(t *testing.T, serve protocol) {
		got := serve(&probe{on: only("type.SemanticEquals", func(_ context.Context, diags *diag.Diagnostics) { diags.AddError("Refused", "") })}).
			call(t.Context(), find("ApplyResourceChange/create"))
		got.expect(t, "create", "ERROR: Refused")
		got.expectRecord(t, "create")
	})
}
