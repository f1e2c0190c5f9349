package schema_test

import (
	"math/big"
	"reflect"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

type (
	Common struct {
		ID types.String `tfsdk:"id" schema:"computed,stable" doc:"Assigned by the API."`
	}
	route struct {
		Name string      `tfsdk:"name" schema:"required,key"`
		Port types.Int64 `tfsdk:"port" default:"443"`
	}
	login struct {
		Token *string `tfsdk:"token" schema:"optional"`
	}
	status struct {
		Phase string `tfsdk:"phase"`
	}
	disk struct {
		Size   int32   `tfsdk:"size" schema:"required"`
		Routes []route `tfsdk:"route" schema:"block,unordered"`
	}
	everyTag struct {
		*Common
		Zone     types.String           `tfsdk:"zone" schema:"replace,optional,computed,stable"`
		Password *string                `tfsdk:"password" schema:"optional,sensitive,writeonly"`
		Aliases  types.ListOf[string]   `tfsdk:"aliases" schema:"optional,unordered,nullisempty"`
		Routes   types.ListOf[route]    `tfsdk:"routes" schema:"required"`
		Login    *login                 `tfsdk:"login" schema:"optional,writeonly"`
		Status   types.ObjectOf[status] `tfsdk:"status" schema:"computed"`
		Disks    types.SetOf[disk]      `tfsdk:"disk" schema:"block,replace"`
		Boot     *login                 `tfsdk:"boot" schema:"block,optional"`
		Skipped  chan int               `tfsdk:"-"`
	}
)

func TestDerivedSchemaEqualsItsHandWrittenTwin(t *testing.T) {
	stable, replace := planmodifier.UseStateForUnknown(), planmodifier.RequiresReplace()
	routes := attributes{
		"name": schema.StringAttribute{Required: true},
		"port": schema.Int64Attribute{Optional: true, Computed: true, Default: defaults.StaticInt64(443)},
	}
	wantSame(t, mustDerive[everyTag](t), schema.Schema{
		Attributes: attributes{
			"id":       schema.StringAttribute{Computed: true, Description: "Assigned by the API.", PlanModifiers: []planmodifier.String{stable}},
			"zone":     schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{stable, replace}},
			"password": schema.StringAttribute{Optional: true, Sensitive: true, WriteOnly: true},
			"aliases":  schema.ListAttribute{Optional: true, ElementType: types.StringType, Unordered: true, NullIsEmpty: true},
			"routes":   schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: routes, Key: []string{"name"}}},
			"login": schema.SingleNestedAttribute{Optional: true, WriteOnly: true, Attributes: attributes{
				"token": schema.StringAttribute{Optional: true, WriteOnly: true},
			}},
			"status": schema.SingleNestedAttribute{Computed: true, Attributes: attributes{"phase": schema.StringAttribute{Computed: true}}},
		},
		Blocks: map[string]schema.Block{
			"boot": schema.SingleNestedBlock{Optional: true, Attributes: attributes{"token": schema.StringAttribute{Optional: true}}},
			"disk": schema.SetNestedBlock{PlanModifiers: []planmodifier.Set{replace}, NestedObject: schema.NestedBlockObject{
				Attributes: attributes{"size": schema.Int32Attribute{Required: true}},
				Blocks: map[string]schema.Block{
					"route": schema.ListNestedBlock{Unordered: true, NestedObject: schema.NestedBlockObject{Attributes: routes, Key: []string{"name"}}},
				},
			}},
		},
	})
}

type one[T any] struct {
	Field T `tfsdk:"a" schema:"required"`
}

func TestTheTypeDecidesTheAttribute(t *testing.T) {
	type level uint8
	type document = types.Semantic[semantic.JSON]
	inner := attributes{"a": schema.BoolAttribute{Required: true}}
	for _, tc := range []struct {
		derive func(*testing.T) schema.Schema
		want   schema.Attribute
	}{
		{mustDerive[one[string]], schema.StringAttribute{Required: true}},
		{mustDerive[one[*bool]], schema.BoolAttribute{Required: true}},
		{mustDerive[one[level]], schema.Int32Attribute{Required: true}},
		{mustDerive[one[int]], schema.Int64Attribute{Required: true}},
		{mustDerive[one[uint64]], schema.NumberAttribute{Required: true}},
		{mustDerive[one[*big.Float]], schema.NumberAttribute{Required: true}},
		{mustDerive[one[float32]], schema.Float32Attribute{Required: true}},
		{mustDerive[one[types.Float64]], schema.Float64Attribute{Required: true}},
		{mustDerive[one[types.Number]], schema.NumberAttribute{Required: true}},
		{mustDerive[one[types.Dynamic]], schema.DynamicAttribute{Required: true}},
		{mustDerive[one[document]], schema.StringAttribute{Required: true, CustomType: types.SemanticType[semantic.JSON]{}}},
		{mustDerive[one[types.SetOf[document]]], schema.SetAttribute{Required: true, ElementType: types.SemanticType[semantic.JSON]{}}},
		{mustDerive[one[map[string][]int64]], schema.MapAttribute{Required: true, ElementType: types.ListType{ElemType: types.Int64Type}}},
		{mustDerive[one[one[bool]]], schema.SingleNestedAttribute{Required: true, Attributes: inner}},
		{mustDerive[one[[]*one[bool]]], schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: inner}}},
		{mustDerive[one[types.SetOf[types.ObjectOf[one[bool]]]]], schema.SetNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: inner}}},
		{mustDerive[one[types.MapOf[one[bool]]]], schema.MapNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: inner}}},
		{mustDerive[one[[][]one[bool]]], schema.ListAttribute{Required: true, ElementType: types.ListType{
			ElemType: types.ObjectType{AttrTypes: map[string]attr.Type{"a": types.BoolType}},
		}}},
	} {
		t.Run(reflect.TypeOf(tc.want).Name(), func(t *testing.T) { wantSame(t, tc.derive(t).Attributes["a"], tc.want) })
	}
}

func TestEachCallReturnsANewSchema(t *testing.T) {
	want, first := len(mustDerive[everyTag](t).Attributes), mustDerive[everyTag](t)
	clear(first.Attributes)
	if got := len(mustDerive[everyTag](t).Attributes); got != want {
		t.Errorf("got %d attributes after an earlier schema was cleared, want %d", got, want)
	}
}
