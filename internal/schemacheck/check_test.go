package schemacheck_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/schemacheck"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

type (
	attributes = map[string]schema.Attribute
	blocks     = map[string]schema.Block
	fields     = map[string]attr.Type
	customList struct{ basetypes.ListType }
)

var (
	optional  = schema.StringAttribute{Optional: true}
	computed  = schema.StringAttribute{Computed: true}
	writeOnly = schema.StringAttribute{Optional: true, WriteOnly: true}
	dynamic   = schema.DynamicAttribute{Optional: true}
	replace   = planmodifier.RequiresReplace()
	noStrings = types.ListNull(types.StringType)
)

func one(a schema.Attribute) schema.Schema { return schema.Schema{Attributes: attributes{"x": a}} }
func block(b schema.Block) schema.Schema   { return schema.Schema{Blocks: blocks{"x": b}} }
func named(name string) schema.Schema      { return schema.Schema{Attributes: attributes{name: optional}} }

func holding(a schema.Attribute, key ...string) schema.NestedAttributeObject {
	return schema.NestedAttributeObject{Attributes: attributes{"y": a}, Key: key}
}

func blockHolding(a schema.Attribute, key ...string) schema.NestedBlockObject {
	return schema.NestedBlockObject{Attributes: attributes{"y": a}, Key: key}
}

func list(o schema.NestedAttributeObject) schema.Schema {
	return one(schema.ListNestedAttribute{Optional: true, NestedObject: o})
}

// A want is empty, or "Severity|summary|start of the detail" of the only diagnostic.
type test struct {
	name   string
	schema schema.Schema
	want   string
}

func run(t *testing.T, kind schemacheck.Kind, tests []test) {
	t.Helper()
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := show(schemacheck.Check(t.Context(), test.schema, kind))
			if strings.Contains(got, "\n") || !strings.HasPrefix(got, test.want) || test.want == "" && got != "" {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func show(diags diag.Diagnostics) string {
	var lines []string
	for _, d := range diags {
		lines = append(lines, fmt.Sprintf("%s|%s|%s", d.Severity(), d.Summary(), d.Detail()))
	}
	return strings.Join(lines, "\n")
}

const (
	name           = "Error|Invalid Attribute/Block Name|"
	reserved       = "Error|Reserved Root Attribute/Block Name|"
	definition     = "Error|Invalid Attribute Definition|"
	implementation = "Error|Invalid Attribute Implementation|"
	structure      = "Error|Invalid Schema Implementation|"
	tolerated      = "Warning|Invalid Attribute Implementation|"
)

func TestNames(t *testing.T) {
	run(t, schemacheck.Resource, []test{
		{"every allowed character", named("_az09"), ""},
		{"empty", named(""), name},
		{"leading digit", named("0a"), name + `"0a"`},
		{"capital", named("aB"), name},
		{"hyphen", named("a-b"), name},
		{"accent", named("é"), name},
		{"trailing space", named("a "), name + `"a "`},
		{"nested", one(schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"A": optional}}), name + `"x.A"`},
		{"reserved", named("count"), reserved + `"count"`},
		{"reserved block", schema.Schema{Blocks: blocks{"lifecycle": schema.SingleNestedBlock{}}}, reserved},
		{"reserved only at the root", block(schema.SingleNestedBlock{Attributes: attributes{"count": optional}}), ""},
		{"reserved for providers", named("alias"), ""},
		{"attribute and block", schema.Schema{Attributes: attributes{"x": optional}, Blocks: blocks{"x": schema.SingleNestedBlock{}}}, name + `"x" is both`},
	})
	run(t, schemacheck.Provider, []test{{"alias", named("alias"), reserved}, {"count", named("count"), ""}})
	run(t, schemacheck.ProviderMeta, []test{{"version", named("version"), ""}, {"provider", named("provider"), ""}})
}

func TestFlags(t *testing.T) {
	run(t, schemacheck.Resource, []test{
		{"optional and computed", one(schema.BoolAttribute{Optional: true, Computed: true}), ""},
		{"none", list(holding(schema.BoolAttribute{})), definition + `"x.y" does not say`},
		{"required and optional", one(schema.BoolAttribute{Required: true, Optional: true}), definition},
		{"required and computed", one(schema.BoolAttribute{Required: true, Computed: true}), definition},
		{"for import", one(schema.BoolAttribute{RequiredForImport: true}), definition},
		{"nil attribute", one(nil), implementation + `"x" is a nil`},
		{"nil block", block(nil), implementation + `"x" is a nil`},
		{"negative version", schema.Schema{Version: -1}, structure},
	})
}

func TestWriteOnly(t *testing.T) {
	deep := schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"z": writeOnly}}
	run(t, schemacheck.Resource, []test{
		{"in a list", list(holding(writeOnly)), ""},
		{"throughout", one(schema.MapNestedAttribute{Optional: true, WriteOnly: true, NestedObject: holding(writeOnly)}), ""},
		{"parent only", one(schema.MapNestedAttribute{Optional: true, WriteOnly: true, NestedObject: holding(optional)}), structure + `"x.y" is inside`},
		{"computed", one(schema.StringAttribute{Optional: true, Computed: true, WriteOnly: true}), definition},
		{"below computed", one(schema.ListNestedAttribute{Computed: true, NestedObject: holding(deep)}), structure + `"x.y.z"`},
		{"below a set", one(schema.SetNestedAttribute{Optional: true, NestedObject: holding(deep)}), structure + `"x.y.z"`},
		{"in a set block", block(schema.SetNestedBlock{NestedObject: blockHolding(writeOnly)}), structure + `"x.y"`},
	})
}

func TestTypes(t *testing.T) {
	object := func(f fields) schema.Attribute { return schema.ObjectAttribute{Optional: true, AttributeTypes: f} }
	run(t, schemacheck.Resource, []test{
		{"list without elements", one(schema.ListAttribute{Optional: true}), implementation + `"x" has no ElementType`},
		{"set without elements", one(schema.SetAttribute{Optional: true}), implementation},
		{"map without elements", one(schema.MapAttribute{Optional: true}), implementation},
		{"custom type", one(schema.ListAttribute{Optional: true, CustomType: customList{types.ListType{ElemType: types.BoolType}}}), ""},
		{"object without fields", one(object(nil)), implementation + `"x" has no AttributeTypes`},
		{"empty object", one(object(fields{})), ""},
		{"nil field", one(object(fields{"a": nil})), implementation},
		{"inner list without elements", one(object(fields{"a": types.ListType{}})), tolerated},
		{"dynamic field", one(object(fields{"a": types.TupleType{ElemTypes: []attr.Type{types.DynamicType}}})), ""},
		{"dynamic element", one(object(fields{"a": types.MapType{ElemType: types.DynamicType}})), structure},
		{"dynamic field in a list", list(holding(object(fields{"a": types.DynamicType}))), structure + `"x.y"`},
		{"dynamic in a custom list", one(schema.ListAttribute{Optional: true, CustomType: customList{types.ListType{ElemType: types.DynamicType}}}), "Warning|"},
		{"dynamic in a single block", block(schema.SingleNestedBlock{Attributes: attributes{"y": dynamic}}), ""},
		{"dynamic in a list block", block(schema.ListNestedBlock{NestedObject: blockHolding(dynamic)}), structure + `"x.y"`},
	})
}

func TestDefaults(t *testing.T) {
	withDefault := func(v types.List) schema.Schema {
		return one(schema.ListAttribute{Computed: true, ElementType: types.StringType, Default: defaults.StaticList(v)})
	}
	custom := customList{types.ListType{ElemType: types.StringType}}
	run(t, schemacheck.Resource, []test{
		{"not computed", one(schema.Int32Attribute{Optional: true, Default: defaults.StaticInt32(1)}), "Error|Schema Using Attribute Default For Non-Computed Attribute|"},
		{"right type", withDefault(noStrings), ""},
		{"wrong type", withDefault(types.ListNull(types.BoolType)), implementation + `"x" has the type`},
		{"no type", withDefault(types.List{}), implementation},
		{"base value for a custom type", one(schema.ListAttribute{Computed: true, CustomType: custom, Default: defaults.StaticList(noStrings)}), ""},
		{"wrong nested type", one(schema.SingleNestedAttribute{
			Computed: true, Attributes: attributes{"y": computed}, Default: defaults.StaticObject(types.ObjectNull(fields{"z": types.StringType})),
		}), implementation},
	})
}

func TestEqualityOptions(t *testing.T) {
	run(t, schemacheck.Resource, []test{
		{"key", list(holding(optional, "y")), ""},
		{"missing key", list(holding(optional, "z")), implementation + `"x" has "z"`},
		{"repeated key", list(holding(optional, "y", "y")), implementation + `"x" has "y" twice`},
		{"computed key", list(holding(computed, "y")), implementation + `"x" has the computed-only`},
		{"write-only key", block(schema.ListNestedBlock{NestedObject: blockHolding(writeOnly, "y")}), implementation + `"x" has the write-only`},
		{"key on a map", one(schema.MapNestedAttribute{Optional: true, NestedObject: holding(optional, "y")}), implementation + `"x" sets Key`},
		{"empty prefix", one(schema.MapAttribute{Optional: true, ElementType: types.StringType, ServerKeys: []string{"sys/", ""}}), implementation + `"x" has an empty prefix`},
		{"semantic strings", one(schema.SetAttribute{Optional: true, ElementType: types.StringType, Semantic: semantic.JSON{}}), ""},
		{"semantic numbers", one(schema.SetAttribute{Optional: true, ElementType: types.Int64Type, Semantic: semantic.JSON{}}), implementation + `"x" sets Semantic`},
		{"semantic without a type", one(schema.SetAttribute{Optional: true, Semantic: semantic.JSON{}}), implementation + `"x" has no ElementType`},
	})
}

func TestOptionsThatWouldDoNothing(t *testing.T) {
	const idle = "Warning|Invalid Attribute Definition|"
	run(t, schemacheck.Resource, []test{
		{"two rules", one(schema.StringAttribute{Optional: true, Semantic: semantic.JSON{}, CustomType: types.SemanticType[semantic.CIDR]{}}), idle + `"x" sets Semantic, which takes`},
		{"write-only rule", one(schema.StringAttribute{Optional: true, WriteOnly: true, Semantic: semantic.IgnoreCase{}}), idle + `"x" sets Semantic, but`},
		{"write-only rule that validates", one(schema.StringAttribute{Optional: true, WriteOnly: true, Semantic: semantic.JSON{}}), ""},
		{"write-only null", one(schema.StringAttribute{Optional: true, WriteOnly: true, NullIsEmpty: true}), idle},
		{"write-only server keys", one(schema.MapAttribute{Optional: true, WriteOnly: true, ElementType: types.StringType, ServerKeys: []string{"a"}}), definition},
	})
	caseless := schema.StringAttribute{Optional: true, Semantic: semantic.IgnoreCase{}}
	run(t, schemacheck.Provider, []test{{"rule", one(caseless), idle}, {"rule of a key", list(holding(caseless, "y")), ""}})
}

func TestModifiersThatWouldDoNothing(t *testing.T) {
	type modifiers = []planmodifier.String
	adopt, follow := planmodifier.RequiresReplaceUnlessImported(), planmodifier.UseStateUnlessChanged
	sibling := path.MatchRelative().AtParent().AtName
	following := func(input path.Expression) schema.Schema {
		return schema.Schema{Attributes: attributes{"secret": writeOnly, "x": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: attributes{"in": optional, "y": schema.StringAttribute{Computed: true, PlanModifiers: modifiers{follow(input)}}},
		}}}}
	}
	const on = implementation + `"x.y" has UseStateUnlessChanged on `
	run(t, schemacheck.Resource, []test{
		{"adopting", one(schema.StringAttribute{Optional: true, PlanModifiers: modifiers{adopt}}), ""},
		{"adopting the write-only", one(schema.StringAttribute{Optional: true, WriteOnly: true, PlanModifiers: modifiers{adopt}}), definition + `"x" is write-only`},
		{"adopting and replacing", one(schema.StringAttribute{Optional: true, PlanModifiers: modifiers{adopt, replace}}), definition + `"x" has RequiresReplaceUnlessImported beside`},
		{"a sibling", following(sibling("in")), ""},
		{"every element", following(path.MatchRoot("x").AtAnySetValue().AtName("in")), ""},
		{"no such sibling", following(sibling("secret")), on + `"x[Value(*)].secret", which matches nothing`},
		{"no such root", following(path.MatchRoot("in")), on + `"in", which matches nothing`},
		{"its own set", following(path.MatchRoot("x")), on + `"x", which is or holds`},
		{"write-only input", following(path.MatchRoot("secret")), on + "the write-only"},
		{"no inputs", one(schema.StringAttribute{Computed: true, PlanModifiers: modifiers{follow()}}), definition + `"x" has a UseStateUnlessChanged without`},
		{"never unknown", one(schema.StringAttribute{Optional: true, PlanModifiers: modifiers{follow(sibling("a"))}}), definition + `"x" has UseStateUnlessChanged, but`},
		{"kept anyway", one(schema.StringAttribute{Computed: true, PlanModifiers: modifiers{planmodifier.UseStateForUnknown(), follow(sibling("a"))}}), definition},
	})
}

func TestFieldsThatAKindCannotUse(t *testing.T) {
	run(t, schemacheck.DataSource, []test{
		{"modifiers", one(schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{replace}}), tolerated + `"x" sets PlanModifiers, which a data source`},
		{"block modifiers", block(schema.SetNestedBlock{PlanModifiers: []planmodifier.Set{replace}}), tolerated},
		{"object modifiers", list(schema.NestedAttributeObject{PlanModifiers: []planmodifier.Object{replace}}), tolerated},
		{"default", one(schema.BoolAttribute{Computed: true, Default: defaults.StaticBool(true)}), tolerated + `"x" sets Default`},
		{"write-only", one(writeOnly), tolerated},
		{"version", schema.Schema{Version: 1}, implementation + "The schema sets Version"},
		{"null is empty", one(schema.StringAttribute{Optional: true, NullIsEmpty: true}), ""},
	})
	run(t, schemacheck.Provider, []test{
		{"computed", one(computed), tolerated},
		{"required and optional", one(schema.BoolAttribute{Required: true, Optional: true}), "Warning|Invalid Attribute Definition|"},
		{"null is empty", one(schema.StringAttribute{Optional: true, NullIsEmpty: true}), implementation},
		{"server keys", one(schema.MapAttribute{Optional: true, ElementType: types.StringType, ServerKeys: []string{"sys/"}}), implementation + `"x" sets ServerKeys`},
		{"unordered", block(schema.ListNestedBlock{Unordered: true}), implementation},
	})
	run(t, schemacheck.Action, []test{{"write-only in a set", block(schema.SetNestedBlock{NestedObject: blockHolding(writeOnly)}), ""}})
	run(t, schemacheck.Identity, []test{
		{"list of numbers", one(schema.ListAttribute{OptionalForImport: true, ElementType: types.Int32Type}), ""},
		{"list of lists", one(schema.ListAttribute{OptionalForImport: true, ElementType: noStrings.Type(t.Context())}), implementation},
		{"rule", one(schema.StringAttribute{RequiredForImport: true, Semantic: semantic.IgnoreCase{}}), ""},
		{"neither flag", one(schema.StringAttribute{}), definition},
		{"both flags", one(schema.StringAttribute{RequiredForImport: true, OptionalForImport: true}), definition},
		{"required", one(schema.StringAttribute{RequiredForImport: true, Required: true}), implementation},
		{"validators", one(schema.StringAttribute{RequiredForImport: true, Validators: []validator.String{validator.Length(1, 2)}}), implementation},
		{"block", block(schema.SingleNestedBlock{}), implementation},
	})
}

func TestSchemaThatContainsItself(t *testing.T) {
	members := attributes{"bad name": optional, "list": schema.ListAttribute{Optional: true, ElementType: types.DynamicType}}
	members["and"] = schema.SingleNestedAttribute{Computed: true, Attributes: members, Default: defaults.StaticObject(types.ObjectNull(nil))}
	members["or"] = members["and"]
	run(t, schemacheck.Resource, []test{{"cycle", one(members["and"]), structure + `"x" is nested more than`}})
}

func TestFaultsComeInOrderOfPath(t *testing.T) {
	s := schema.Schema{Attributes: attributes{}}
	for letter := 'a'; letter <= 'z'; letter++ {
		s.Attributes[string(letter)] = schema.BoolAttribute{}
	}
	var got strings.Builder
	for _, d := range schemacheck.Check(t.Context(), s, schemacheck.Resource) {
		got.WriteByte(d.Detail()[1])
	}
	if got.String() != "abcdefghijklmnopqrstuvwxyz" {
		t.Errorf("order = %s", &got)
	}
}

// A schema that was just built is in the processor's cache, as the small case is.
func BenchmarkCheck(b *testing.B) {
	for _, schemas := range []int{20, 1000} {
		b.Run(fmt.Sprint(schemas, " schemas"), func(b *testing.B) { benchmarkCheck(b, schemas) })
	}
}

func benchmarkCheck(b *testing.B, schemas int) {
	const width = 50
	var all []schema.Schema
	for range schemas {
		s := schema.Schema{Attributes: attributes{}}
		for i := range width {
			s.Attributes[fmt.Sprint("attribute_", i)] = []schema.Attribute{
				schema.StringAttribute{Optional: true, Description: fmt.Sprint(i)},
				schema.StringAttribute{Computed: true, Default: defaults.StaticString("a")},
				schema.Int64Attribute{Required: true, Description: fmt.Sprint(i)},
				schema.BoolAttribute{Optional: true, Description: fmt.Sprint(i)},
				schema.ListAttribute{Optional: true, Description: fmt.Sprint(i), ElementType: types.StringType},
			}[i%5]
		}
		all = append(all, s)
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, s := range all {
			if diags := schemacheck.Check(b.Context(), s, schemacheck.Resource); diags != nil {
				b.Fatal(diags)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*schemas*width), "ns/attribute")
}
