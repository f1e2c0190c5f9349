package proto5_test

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	v5 "github.com/hashicorp/terraform-plugin-go/tfprotov5"
	v6 "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/proto5"
)

// filler gives each field that both protocols have a value of its own. Streams stay nil.
type filler struct{ count int }

func (f *filler) fill(v reflect.Value, depth int) {
	f.count++
	switch {
	case depth > 12:
	case v.Type() == reflect.TypeFor[tftypes.Type]():
		v.Set(reflect.ValueOf(tftypes.String))
	case v.Type() == reflect.TypeFor[*tftypes.AttributePath]():
		v.Set(reflect.ValueOf(tftypes.NewAttributePath().WithElementKeyInt(f.count)))
	case v.CanInt():
		v.SetInt(int64(f.count))
	case v.CanUint():
		v.SetUint(uint64(f.count))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.String:
		v.SetString(strconv.Itoa(f.count))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem(), depth+1)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		f.fill(v.Index(0), depth+1)
		f.fill(v.Index(1), depth+1)
	case v.Kind() == reflect.Map:
		elem := reflect.New(v.Type().Elem()).Elem()
		f.fill(elem, depth+1)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("key"), elem)
	case v.Kind() == reflect.Struct:
		for _, field := range reflect.VisibleFields(v.Type()) {
			if field.IsExported() && field.Name != "NestedType" && !strings.HasPrefix(field.Name, "StateStore") {
				f.fill(v.FieldByIndex(field.Index), depth+1)
			}
		}
	}
}

func TestEveryRPCSurvivesTheRoundTrip(t *testing.T) {
	rpcs := reflect.TypeFor[server6]()
	for i := range rpcs.NumMethod() {
		rpc := rpcs.Method(i)
		t.Run(rpc.Name, func(t *testing.T) {
			req, resp := reflect.New(rpc.Type.In(1)).Elem(), reflect.New(rpc.Type.Out(0)).Elem()
			for _, full := range []bool{false, true} {
				inner := &recorder{err: errors.New("from the server")}
				if full {
					new(filler).fill(req, 0)
					new(filler).fill(resp, 0)
					inner = &recorder{response: resp.Interface()}
				}
				method := reflect.ValueOf(proto5.Upgrade(proto5.Downgrade(inner))).MethodByName(rpc.Name)
				out := method.Call([]reflect.Value{reflect.ValueOf(t.Context()), req})
				if diff := cmp.Diff(req.Interface(), inner.request); diff != "" {
					t.Errorf("request:\n%s", diff)
				}
				if diff := cmp.Diff(resp.Interface(), out[0].Interface()); diff != "" {
					t.Errorf("response:\n%s", diff)
				}
				if err, _ := out[1].Interface().(error); !errors.Is(err, inner.err) {
					t.Errorf("got the error %v, want %v", err, inner.err)
				}
			}
		})
	}
}

func roundTrip(t *testing.T, response any) server6 {
	t.Helper()
	server, ok := proto5.Upgrade(proto5.Downgrade(&recorder{response: response})).(server6)
	if !ok {
		t.Fatal("the adapter lacks list resources or actions")
	}
	return server
}

func TestListResultsAreLazyAndCanBeStopped(t *testing.T) {
	produced := 0
	stream, err := roundTrip(t, &v6.ListResourceServerStream{Results: func(yield func(v6.ListResourceResult) bool) {
		for produced = 1; produced < 100 && yield(v6.ListResourceResult{DisplayName: strconv.Itoa(produced)}); produced++ {
		}
	}}).ListResource(t.Context(), &v6.ListResourceRequest{})
	if err != nil || produced != 0 {
		t.Fatalf("error %v; %d results were made before the first was asked for", err, produced)
	}
	var names []string
	for result := range stream.Results {
		if names = append(names, result.DisplayName); len(names) == 3 {
			break
		}
	}
	if !slices.Equal(names, []string{"1", "2", "3"}) || produced != 3 {
		t.Errorf("got %q from %d results", names, produced)
	}
}

func TestActionEvents(t *testing.T) {
	want := []v6.InvokeActionEvent{
		{Type: v6.ProgressInvokeActionEventType{Message: "halfway"}},
		{Type: v6.ProgressInvokeActionEventType{}},
		{Type: v6.CompletedInvokeActionEventType{}},
		{Type: v6.CompletedInvokeActionEventType{Diagnostics: []*v6.Diagnostic{{Severity: v6.DiagnosticSeverityError, Summary: "failed"}}}},
	}
	stream, err := roundTrip(t, &v6.InvokeActionServerStream{Events: slices.Values(want)}).InvokeAction(t.Context(), &v6.InvokeActionRequest{})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, slices.Collect(stream.Events)); diff != "" {
		t.Error(diff)
	}
}

func TestServerWithoutActions(t *testing.T) {
	server, _ := proto5.Downgrade(struct{ v6.ProviderServer }{}).(server5)
	if _, err := server.PlanAction(t.Context(), &v5.PlanActionRequest{}); err == nil || !strings.Contains(err.Error(), "ActionServer") {
		t.Errorf("got %v, want the missing interface named", err)
	}
}

func TestNestedAttributesAreRefused(t *testing.T) {
	inner := &v6.SchemaBlock{Attributes: []*v6.SchemaAttribute{{Name: "plain", Type: tftypes.String}, {Name: "rules", NestedType: &v6.SchemaObject{}}}}
	schema := &v6.Schema{Block: &v6.SchemaBlock{BlockTypes: []*v6.SchemaNestedBlock{{TypeName: "policy", Block: inner}}}}
	named := map[string]*v6.Schema{"acme_x": schema, "acme_empty": {}}
	for owner, resp := range map[string]*v6.GetProviderSchemaResponse{
		`the provider block`:          {Provider: schema},
		`the provider_meta block`:     {ProviderMeta: schema},
		`resource "acme_x"`:           {ResourceSchemas: named},
		`data source "acme_x"`:        {DataSourceSchemas: named},
		`ephemeral resource "acme_x"`: {EphemeralResourceSchemas: named},
		`list resource "acme_x"`:      {ListResourceSchemas: named},
		`action "acme_x"`:             {ActionSchemas: map[string]*v6.ActionSchema{"acme_x": {Schema: schema}}},
	} {
		resp.StateStoreSchemas = named // not sent at all, so not a fault
		resp.Diagnostics = []*v6.Diagnostic{{Summary: "earlier"}}
		got, err := proto5.Downgrade(&recorder{response: resp}).GetProviderSchema(t.Context(), &v5.GetProviderSchemaRequest{})
		if err != nil || len(got.Diagnostics) != 2 || got.Diagnostics[0].Summary != "earlier" {
			t.Fatalf("%s: got %+v, %v", owner, got, err)
		}
		if d := got.Diagnostics[1]; d.Severity != v5.DiagnosticSeverityError || !strings.HasPrefix(d.Detail, "In "+owner+", policy.rules is") {
			t.Errorf("%s: got %+v", owner, d)
		}
	}
}

func BenchmarkPlanThroughDowngrade(b *testing.B) {
	value := &v5.DynamicValue{MsgPack: make([]byte, 1<<20)}
	req := &v5.PlanResourceChangeRequest{TypeName: "acme_x", Config: value, PriorState: value, ProposedNewState: value}
	server := proto5.Downgrade(&recorder{response: &v6.PlanResourceChangeResponse{PlannedState: (*v6.DynamicValue)(value)}})
	b.ReportAllocs()
	for b.Loop() {
		if _, err := server.PlanResourceChange(b.Context(), req); err != nil {
			b.Fatal(err)
		}
	}
}
