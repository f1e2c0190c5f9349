package proto5_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	v5 "github.com/hashicorp/terraform-plugin-go/tfprotov5"
	v6 "github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

type server5 interface {
	v5.ProviderServer
	v5.ListResourceServer
	v5.ActionServer
}

type server6 interface {
	v6.ProviderServer
	v6.ListResourceServer
	v6.ActionServer
}

// nameIn6 gives the name in protocol 6 of an RPC of protocol 5.
func nameIn6(name string) string {
	switch name {
	case "PrepareProviderConfig":
		return "ValidateProviderConfig"
	case "ValidateResourceTypeConfig":
		return "ValidateResourceConfig"
	case "ValidateDataSourceConfig":
		return "ValidateDataResourceConfig"
	}
	return name
}

// If this fails after an upgrade of terraform-plugin-go, the adapter would drop a field.
func TestProtocolsDifferOnlyInKnownFields(t *testing.T) {
	differences, seen := map[string]bool{}, map[[2]reflect.Type]bool{}
	var compare func(a, b reflect.Type)
	compare = func(a, b reflect.Type) {
		if a == b || seen[[2]reflect.Type{a, b}] {
			return
		}
		seen[[2]reflect.Type{a, b}] = true
		switch kind := a.Kind(); {
		case kind != b.Kind(), kind == reflect.Interface && a.Name() != "InvokeActionEventType":
			differences[a.String()+" against "+b.String()] = true
		case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map:
			compare(a.Elem(), b.Elem())
		case kind == reflect.Func:
			compare(a.In(0), b.In(0))
		case kind == reflect.Struct:
			for _, f := range reflect.VisibleFields(a) {
				if other, ok := b.FieldByName(f.Name); ok && f.IsExported() {
					compare(f.Type, other.Type)
				} else {
					differences[a.String()+"."+f.Name] = true
				}
			}
		}
	}

	pairs := [][2]reflect.Type{
		{reflect.TypeFor[v5.ProgressInvokeActionEventType](), reflect.TypeFor[v6.ProgressInvokeActionEventType]()},
		{reflect.TypeFor[v5.CompletedInvokeActionEventType](), reflect.TypeFor[v6.CompletedInvokeActionEventType]()},
	}
	five, six := reflect.TypeFor[server5](), reflect.TypeFor[server6]()
	if five.NumMethod() != six.NumMethod() {
		t.Fatalf("protocol 5 has %d RPCs and protocol 6 has %d", five.NumMethod(), six.NumMethod())
	}
	for i := range five.NumMethod() {
		a := five.Method(i)
		b, _ := six.MethodByName(nameIn6(a.Name))
		pairs = append(pairs, [2]reflect.Type{a.Type.In(1), b.Type.In(1)}, [2]reflect.Type{a.Type.Out(0), b.Type.Out(0)})
	}
	for _, pair := range pairs {
		compare(pair[0], pair[1])
		compare(pair[1], pair[0])
	}

	want := []string{
		"tfprotov6.GetMetadataResponse.StateStores",
		"tfprotov6.GetProviderSchemaResponse.StateStoreSchemas",
		"tfprotov6.SchemaAttribute.NestedType",
	}
	if got := slices.Sorted(maps.Keys(differences)); !slices.Equal(got, want) {
		t.Errorf("the protocols differ in %q, want %q", got, want)
	}
}
