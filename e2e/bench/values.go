package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// toValue converts plain data or a model to a value of type t.
func toValue(t tftypes.Type, data any) tftypes.Value {
	if v, ok := data.(attr.Value); ok {
		return must(v.ToTerraformValue(context.Background()))
	}
	rv := reflect.Indirect(reflect.ValueOf(data))
	sequence := func(elem tftypes.Type) tftypes.Value {
		out := []tftypes.Value{}
		for i := 0; rv.IsValid() && i < rv.Len(); i++ {
			out = append(out, toValue(elem, rv.Index(i).Interface()))
		}
		return tftypes.NewValue(t, out)
	}
	switch t := t.(type) {
	case tftypes.List:
		return sequence(t.ElementType)
	case tftypes.Set:
		return sequence(t.ElementType)
	case tftypes.Map:
		out := map[string]tftypes.Value{}
		entries, _ := data.(object)
		for k, e := range entries {
			out[k] = toValue(t.ElementType, e)
		}
		return tftypes.NewValue(t, out)
	case tftypes.Object:
		o, ok := data.(object)
		if !ok {
			o = object{}
			for _, f := range reflect.VisibleFields(rv.Type()) {
				if !f.Anonymous {
					o[f.Tag.Get("tfsdk")] = rv.FieldByIndex(f.Index).Interface()
				}
			}
		}
		for k := range o {
			if t.AttributeTypes[k] == nil {
				panic("schema lacks attribute " + k)
			}
		}
		out := map[string]tftypes.Value{}
		for k, at := range t.AttributeTypes {
			out[k] = toValue(at, o[k])
		}
		return tftypes.NewValue(t, out)
	}
	return tftypes.NewValue(t, data)
}

// canonical renders v as JSON with sorted keys and set elements. It stands in
// for Value.Equal, which is quadratic on sets.
func canonical(v tftypes.Value) string {
	switch {
	case !v.IsKnown():
		return "unknown"
	case v.IsNull():
		return "null"
	}
	var parts []string
	switch t := v.Type(); t.(type) {
	case tftypes.List, tftypes.Set:
		for _, e := range as[[]tftypes.Value](v) {
			parts = append(parts, canonical(e))
		}
		if t.Is(tftypes.Set{}) {
			slices.Sort(parts)
		}
		return "[" + strings.Join(parts, ",") + "]"
	case tftypes.Map, tftypes.Object:
		for k, e := range as[map[string]tftypes.Value](v) {
			parts = append(parts, quote(k)+":"+canonical(e))
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ",") + "}"
	}
	switch {
	case v.Type().Is(tftypes.Number):
		return as[*big.Float](v).Text('f', -1)
	case v.Type().Is(tftypes.Bool):
		return fmt.Sprint(as[bool](v))
	}
	return quote(as[string](v))
}

func quote(s string) string { return string(must(json.Marshal(s))) }

func as[T any](v tftypes.Value) (out T) {
	if err := v.As(&out); err != nil {
		panic(err)
	}
	return out
}

// compare reports the first difference between got and a canonical form.
func compare(got tftypes.Value, want string) error {
	have := canonical(got)
	if have == want {
		return nil
	}
	i := 0
	for i < min(len(have), len(want)) && have[i] == want[i] {
		i++
	}
	i = max(0, i-80)
	return fmt.Errorf("wrong value\n\t got ...%.160s\n\twant ...%.160s", have[i:], want[i:])
}
