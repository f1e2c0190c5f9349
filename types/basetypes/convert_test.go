package basetypes_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

type built struct {
	value attr.Value
	diags diag.Diagnostics
}

func result[V attr.Value](v V, diags diag.Diagnostics) built { return built{v, diags} }

func TestConstructorsRefuse(t *testing.T) {
	ctx, truth := t.Context(), types.BoolValue(true)
	for name, c := range map[string]struct {
		got  built
		want string
	}{
		"list element":       {result(types.ListValue(types.StringType, []attr.Value{str("a"), truth})), "Invalid List Element Type"},
		"nil element":        {result(types.ListValue(types.StringType, []attr.Value{nil})), "Invalid List Element Type"},
		"nil element type":   {result(types.ListValue(nil, []attr.Value{truth})), "Invalid List Element Type"},
		"base for custom":    {result(types.ListValue(codeType{}, []attr.Value{str("a")})), "Invalid List Element Type"},
		"set element":        {result(types.SetValue(types.StringType, []attr.Value{truth})), "Invalid Set Element Type"},
		"map element":        {result(types.MapValue(types.StringType, map[string]attr.Value{"k": truth})), "Invalid Map Element Type"},
		"attribute":          {result(types.ObjectValue(nameType, map[string]attr.Value{"name": truth})), "Invalid Object Attribute Type"},
		"missing attribute":  {result(types.ObjectValue(nameType, nil)), "Missing Object Attribute Value"},
		"extra attribute":    {result(types.ObjectValue(nil, map[string]attr.Value{"name": truth})), "Extra Object Attribute Value"},
		"tuple length":       {result(types.TupleValue(oneOfStr, nil)), "Invalid Tuple Elements"},
		"tuple element":      {result(types.TupleValue(oneOfStr, []attr.Value{truth})), "Invalid Tuple Element"},
		"from other element": {result(types.ListValueFrom(ctx, types.StringType, []int{1})), "Value Conversion Error at [0]"},
		"from a fraction":    {result(types.ListValueFrom(ctx, types.Int64Type, []float64{1.5})), "Value Conversion Error at [0]"},
		"from a scalar":      {result(types.ListValueFrom(ctx, types.StringType, "a")), "Value Conversion Error"},
		"from NaN":           {result(types.ListValueFrom(ctx, types.Float64Type, []float64{1, math.NaN()})), "Value Conversion Error at [1]"},
		"from a repeat":      {result(types.SetValueFrom(ctx, types.StringType, []string{"a", "a"})), "Duplicate Set Element"},
		"from integer keys":  {result(types.MapValueFrom(ctx, types.StringType, map[int]string{1: "a"})), "Value Conversion Error"},
		"from a map":         {result(types.ObjectValueFrom(ctx, nameType, map[string]string{"name": "a"})), "Value Conversion Error"},
		"from another type":  {result(types.ObjectValueFrom(ctx, map[string]attr.Type{"name": types.BoolType}, named{})), "Value Conversion Error at name"},
	} {
		t.Run(name, func(t *testing.T) {
			wantTitles(t, c.got.diags, c.want)
			if !c.got.value.IsUnknown() {
				t.Errorf("got %s beside the error, want unknown", c.got.value)
			}
		})
	}
}

func TestMisuseThatPanicsSaysWhy(t *testing.T) {
	for want, f := range map[string]func(){
		"Invalid List Element Type": func() { types.ListValueMust(types.BoolType, []attr.Value{str("a")}) },
		"CollectionLengthOptions":   func() { types.Set{}.Length(basetypes.CollectionLengthOptions{UnhandledUnknownAsZero: true}) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if cause, _ := recover().(string); !strings.Contains(cause, want) {
					t.Errorf("got the panic %q", cause)
				}
			}()
			f()
		})
	}
}

func TestValueFrom(t *testing.T) {
	ctx, a := t.Context(), "a"
	for name, c := range map[string]struct {
		got  built
		want attr.Value
	}{
		"slice":       {result(types.ListValueFrom(ctx, types.StringType, []string{"a"})), list(str("a"))},
		"nil slice":   {result(types.ListValueFrom(ctx, types.StringType, []string(nil))), types.ListNull(types.StringType)},
		"empty slice": {result(types.ListValueFrom(ctx, types.StringType, []string{})), types.ListValueMust(types.StringType, nil)},
		"pointers":    {result(types.SetValueFrom(ctx, types.StringType, []*string{&a, nil})), set(str("a"), types.StringNull())},
		"interfaces":  {result(types.ListValueFrom(ctx, types.StringType, []any{"a", types.StringUnknown()})), list(str("a"), types.StringUnknown())},
		"numbers":     {result(types.ListValueFrom(ctx, types.Int32Type, []any{uint8(1), 2.0})), list(types.Int32Value(1), types.Int32Value(2))},
		"a list":      {result(types.ListValueFrom(ctx, types.StringType, list(str("a")))), list(str("a"))},
		"map":         {result(types.MapValueFrom(ctx, stringList, map[string][]string{"k": {"a"}})), mapOf("k", list(str("a")))},
		"nil map":     {result(types.MapValueFrom(ctx, types.StringType, map[string]string(nil))), types.MapNull(types.StringType)},
		"struct":      {result(types.ObjectValueFrom(ctx, nameType, &named{"a"})), object("name", str("a"))},
		"nil struct":  {result(types.ObjectValueFrom(ctx, nameType, (*named)(nil))), types.ObjectNull(nameType)},
		"dynamic":     {result(types.ObjectValueFrom(ctx, map[string]attr.Type{"name": types.DynamicType}, named{"a"})), object("name", types.DynamicValue(str("a")))},
	} {
		t.Run(name, func(t *testing.T) {
			wantTitles(t, c.got.diags)
			// Providers' tests compare values with reflection too.
			if !c.got.value.Equal(c.want) || !reflect.DeepEqual(c.got.value, c.want) {
				t.Errorf("got %#v, want %#v", c.got.value, c.want)
			}
		})
	}
}

func TestElementsAsAndAs(t *testing.T) {
	ctx, a, null, unknown := t.Context(), "a", types.StringNull(), types.StringUnknown()
	elements := func(v types.List, lenient bool) func(any) diag.Diagnostics {
		return func(target any) diag.Diagnostics { return v.ElementsAs(ctx, target, lenient) }
	}
	as := func(v types.Object, opts basetypes.ObjectAsOptions) func(any) diag.Diagnostics {
		return func(target any) diag.Diagnostics { return v.As(ctx, target, opts) }
	}
	nullOK, unknownOK := basetypes.ObjectAsOptions{UnhandledNullAsEmpty: true}, basetypes.ObjectAsOptions{UnhandledUnknownAsEmpty: true}
	for name, c := range map[string]struct {
		read  func(target any) diag.Diagnostics
		want  any
		fault []string
	}{
		"strings":           {elements(list(str("a")), false), []string{"a"}, nil},
		"values":            {elements(list(null, unknown), false), []types.String{null, unknown}, nil},
		"pointers":          {elements(list(str("a"), null), false), []*string{&a, nil}, nil},
		"null into any":     {elements(list(null), false), []any{nil}, nil},
		"null list":         {elements(types.ListNull(types.StringType), false), []string(nil), nil},
		"list never set":    {elements(types.List{}, false), []string(nil), nil},
		"empty list":        {elements(types.ListValueMust(types.StringType, nil), false), []string{}, nil},
		"null element":      {elements(list(str("a"), null), false), []string(nil), []string{"Value Conversion Error at [1]"}},
		"unknown element":   {elements(list(unknown), false), []*string(nil), []string{"Value Conversion Error at [0]"}},
		"allowed":           {elements(list(null, unknown), true), []string{"", ""}, nil},
		"interface":         {elements(list(str("a")), false), []attr.Value(nil), []string{"Value Conversion Error at [0]"}},
		"set":               {func(to any) diag.Diagnostics { return set(object("name", str("a"))).ElementsAs(ctx, to, false) }, []named{{"a"}}, nil},
		"map":               {func(to any) diag.Diagnostics { return mapOf("k", str("a")).ElementsAs(ctx, to, false) }, map[string]string{"k": "a"}, nil},
		"object":            {as(object("name", str("a")), nullOK), named{"a"}, nil},
		"null object":       {as(types.ObjectNull(nameType), unknownOK), (*named)(nil), nil},
		"null allowed":      {as(object("name", null), nullOK), named{}, nil},
		"unknown allowed":   {as(object("name", unknown), unknownOK), named{}, nil},
		"null forbidden":    {as(object("name", null), unknownOK), named{}, []string{"Value Conversion Error at name"}},
		"unknown forbidden": {as(object("name", unknown), nullOK), named{}, []string{"Value Conversion Error at name"}},
	} {
		t.Run(name, func(t *testing.T) {
			target := reflect.New(reflect.TypeOf(c.want))
			wantTitles(t, c.read(target.Interface()), c.fault...)
			if got := target.Elem().Interface(); !reflect.DeepEqual(got, c.want) {
				t.Errorf("got %#v, want %#v", got, c.want)
			}
		})
	}
}

func TestMixedDynamicElementsAreRefusedWithoutQuotingThem(t *testing.T) {
	_, err := set(types.DynamicValue(types.BoolValue(true)), types.DynamicValue(str("hunter2"))).ToTerraformValue(t.Context())
	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}
