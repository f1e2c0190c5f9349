package schema_test

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/validator"
)

func mustDerive[Model any](t *testing.T) schema.Schema {
	t.Helper()
	s, diags := schema.For[Model]()
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	return s
}

// wantSame compares every field, and hooks by their descriptions, which Equal passes over.
func wantSame[T any](t *testing.T, got, want T) {
	t.Helper()
	a, b := map[string]string{}, map[string]string{}
	flatten(reflect.ValueOf(&want).Elem(), "", a)
	flatten(reflect.ValueOf(&got).Elem(), "", b)
	if diff := cmp.Diff(a, b); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func flatten(v reflect.Value, at string, into map[string]string) {
	if hook, ok := reflect.TypeAssert[validator.Describer](v); ok {
		into[at] = hook.Description(context.Background())
		return
	}
	if t, ok := reflect.TypeAssert[attr.Type](v); ok {
		into[at] = fmt.Sprintf("%T %s", t, t)
		return
	}
	switch v.Kind() {
	case reflect.Interface:
		if !v.IsNil() {
			into[at] = v.Elem().Type().String()
			flatten(v.Elem(), at, into)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			flatten(v.Field(i), at+"."+v.Type().Field(i).Name, into)
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			flatten(v.MapIndex(key), fmt.Sprintf("%s[%s]", at, key), into)
		}
	case reflect.Slice:
		for i := range v.Len() {
			flatten(v.Index(i), fmt.Sprintf("%s[%d]", at, i), into)
		}
	default:
		into[at] = fmt.Sprint(v)
	}
}

// wantError expects an error that holds each of the texts.
func wantError(t *testing.T, diags diag.Diagnostics, texts ...string) {
	t.Helper()
	for _, d := range diags.Errors() {
		found := true
		for _, text := range texts {
			found = found && strings.Contains(d.Detail(), text)
		}
		if found {
			return
		}
	}
	t.Errorf("no error holds %q: %v", texts, diags)
}
