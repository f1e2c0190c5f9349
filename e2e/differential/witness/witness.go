// Package witness is a provider that notes what each of its methods is given, and then commits one
// chosen fault. It shows how a framework calls a provider, and what it makes of a bad answer.
package witness

import (
	"context"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Script says how the provider behaves.
type Script struct {
	Protocol5 bool
	Fault     string            // one of Faults or CatalogFaults
	Seen      map[string]string // receives the fields of each request and response
}

// Faults are the ways in which an operation can answer. The first is the right one.
var Faults = []string{
	"none", "idle", "warning", "idle warning", "error", "idle error", "configure error", "configure warning",
	"gone", "null state", "zero state", "unknown state", "unknown attribute",
	"nil identity", "null identity", "blank identity", "other identity",
	"mutable identity", "error and other identity",
	"nil private", "encoded state", "replacement", "deferral", "provider deferral", "planned deferral",
}

// act stands in for every operation. It works by the names of the response's fields.
func (s Script) act(ctx context.Context, method string, req, resp any) {
	s.note(method+" request", reflect.ValueOf(req))
	s.note(method+" response", reflect.ValueOf(resp).Elem())
	s.answer(ctx, method, reflect.ValueOf(resp).Elem())
}

func (s Script) answer(ctx context.Context, method string, resp reflect.Value) {
	idle := s.Fault == "idle" || s.Fault == "idle warning" || s.Fault == "idle error"
	for i := range resp.NumField() {
		field := resp.Field(i)
		switch name := resp.Type().Field(i).Name; {
		case name == "Diagnostics":
			field.Set(reflect.AppendSlice(field, reflect.ValueOf(s.diagnostics(method))))
		case idle:
		case name == "State" || name == "Plan" || name == "TargetState" || name == "Result":
			s.setState(field)
		case name == "Resource":
			s.setState(field.Elem())
		case name == "Identity" || name == "TargetIdentity":
			s.setIdentity(field)
		case name == "Private" || name == "TargetPrivate":
			s.setPrivate(ctx, field)
		case name == "DynamicValue" && s.Fault == "encoded state":
			field.Set(reflect.ValueOf(&tfprotov6.DynamicValue{JSON: []byte(`{"name": "encoded"}`)}))
		case name == "RequiresReplace" && s.Fault == "replacement":
			field.Set(reflect.ValueOf(path.Paths{path.Root("name"), path.Root("name")}))
		case name == "Deferred" && s.Fault == "deferral":
			field.Set(reflect.New(field.Type().Elem()))
			field.Elem().Field(0).SetInt(1)
		}
	}
}

func (s Script) diagnostics(method string) (diags diag.Diagnostics) {
	switch s.Fault {
	case "warning", "idle warning":
		diags.AddWarning(method+" warns", "")
	case "error", "idle error", "error and other identity":
		diags.AddAttributeError(path.Root("name"), method+" fails", "")
	}
	return diags
}

func (s Script) configure(req any, diags *diag.Diagnostics) {
	s.note("Configure request", reflect.ValueOf(req))
	switch s.Fault {
	case "configure warning":
		diags.AddWarning("Configure warns", "")
	case "configure error":
		diags.AddError("Configure fails", "")
	}
}

// Object is the type of every schema of the provider.
var Object = tftypes.Object{AttributeTypes: map[string]tftypes.Type{"name": tftypes.String}}

func named(name any) tftypes.Value {
	return tftypes.NewValue(Object, map[string]tftypes.Value{"name": tftypes.NewValue(tftypes.String, name)})
}

func (s Script) setState(state reflect.Value) {
	raw := named("a")
	switch s.Fault {
	case "null state", "gone":
		raw = tftypes.NewValue(Object, nil)
	case "zero state":
		raw = tftypes.Value{}
	case "unknown state":
		raw = tftypes.NewValue(Object, tftypes.UnknownValue)
	case "unknown attribute":
		raw = named(tftypes.UnknownValue)
	}
	state.FieldByName("Raw").Set(reflect.ValueOf(raw))
}

func (s Script) setIdentity(identity reflect.Value) {
	if identity.IsNil() || s.Fault == "nil identity" {
		identity.SetZero()
		return
	}
	raw := named("a")
	switch s.Fault {
	case "null identity", "gone":
		raw = tftypes.NewValue(Object, nil)
	case "blank identity":
		raw = named(nil)
	case "other identity", "mutable identity", "error and other identity":
		raw = named("other")
	}
	identity.Elem().FieldByName("Raw").Set(reflect.ValueOf(raw))
}

type privateData interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

func (s Script) setPrivate(ctx context.Context, private reflect.Value) {
	if s.Fault == "nil private" {
		private.SetZero()
	} else if data, ok := private.Interface().(privateData); !ok || data.SetKey(ctx, "new", []byte("2")).HasError() {
		s.Seen["SetKey"] = "failed"
	}
}

// note records v down to its leaves. Of a schema it records only whether there is one.
func (s Script) note(key string, v reflect.Value) {
	if kind := v.Kind(); (kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Func) && v.IsNil() {
		s.Seen[key] = "nil"
		return
	}
	switch x := v.Interface().(type) {
	case tftypes.Value:
		s.Seen[key] = "zero"
		if x.Type() != nil {
			s.Seen[key] = x.String()
		}
	case privateData:
		value, _ := x.GetKey(context.Background(), "old")
		s.Seen[key] = "old=" + string(value)
	case interface{ GetVersion() int64 }:
		s.Seen[key] = "a schema"
	case fmt.Stringer:
		s.Seen[key] = x.String()
	default:
		s.descend(key, v)
	}
}

func (s Script) descend(key string, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		s.note(key, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			s.note(key+"."+v.Type().Field(i).Name, v.Field(i))
		}
	case reflect.Func:
		s.Seen[key] = "a function"
	default:
		s.Seen[key] = fmt.Sprint(v)
	}
}
