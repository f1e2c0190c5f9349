package providertest_test

import (
	"context"
	"math/big"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	fake "github.com/isoform-tf/isoform/internal/testonly/fakeprovider"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// portList is a custom type whose zero value does not know what it holds.
type (
	portList     struct{ basetypes.ListValue }
	portListType struct{ basetypes.ListType }
)

func (v portList) Type(ctx context.Context) attr.Type {
	return portListType{basetypes.ListType{ElemType: v.ElementType(ctx)}}
}

func (t portListType) ValueFromTerraform(ctx context.Context, raw tftypes.Value) (attr.Value, error) {
	v, err := t.ListType.ValueFromTerraform(ctx, raw)
	list, _ := v.(basetypes.ListValue)
	return portList{list}, err
}

func read[V any](v providertest.Value) (target V) {
	v.Get(&target)
	return target
}

func TestGetFollowsTheModel(t *testing.T) {
	w := providertest.New(t, fake.New().Server)
	plan := w.Apply(thing(`size = 3
		zone   = "{}"
		ports  = [80, 443]
		labels = ["a"]
		tags   = { env = "test" }
		extra  = [true]
		secret = "s"`) + `
		resource "fake_nested" "n" {
		  name = "n"
		  one  = { key = "a" }
		  list = [{ key = "b" }]
		}`)
	type model struct {
		ID       string                        `tfsdk:"id"`
		Name     types.String                  `tfsdk:"name"`
		Zone     types.Semantic[semantic.JSON] `tfsdk:"zone"`
		Size     types.Int32                   `tfsdk:"size"`
		Tier     *string                       `tfsdk:"tier"`
		Etag     types.String                  `tfsdk:"etag"`
		Tags     types.Map                     `tfsdk:"tags"`
		Ports    []types.Int64                 `tfsdk:"ports"`
		Labels   types.SetOf[string]           `tfsdk:"labels"`
		Extra    types.Dynamic                 `tfsdk:"extra"`
		Secret   string                        `tfsdk:"secret"`
		Password types.String                  `tfsdk:"password"`
	}
	a := w.Resource("fake_thing.a")
	m := read[model](a.Value)
	equal(t, []string{m.ID, m.Zone.ValueString(), *m.Tier, m.Secret, m.Tags.String(), m.Extra.String()},
		[]string{"id-web", "{}", "tier-web", "s", `{"env":"test"}`, "[true]"})
	equal(t, m.Size, types.Int32Value(3))
	equal(t, m.Ports, []types.Int64{types.Int64Value(80), types.Int64Value(443)})
	equal(t, m.Labels.Elements(), []string{"a"})
	equal(t, m.Password, types.StringNull())

	equal(t, read[types.Float64](a.Attr("size")), types.Float64Value(3))
	equal(t, read[types.Number](a.Attr("size")), types.NumberValue(big.NewFloat(3)))
	equal(t, read[portList](a.Attr("ports")).String(), "[80,443]")
	equal(t, read[attr.Value](a.Attr("name")), attr.Value(types.StringValue("web")))
	equal(t, read[types.String](plan.After("fake_thing.a").Attr("id")), types.StringUnknown())

	type item struct {
		Key types.Semantic[semantic.IgnoreCase] `tfsdk:"key"`
		UID string                              `tfsdk:"uid"`
	}
	n := w.Resource("fake_nested.n")
	equal(t, read[types.ListOf[item]](n.Attr("list")).Elements()[0].Key.ValueString(), "b")
	equal(t, read[types.ObjectOf[item]](n.Attr("one")).String(), `{"key":"a","uid":"uid-n"}`)
	equal(t, read[types.Object](n.Attr("one")).String(), `{"key":"a","uid":"uid-n"}`)
	equal(t, read[*item](n.Attr("auto")), nil)
}

func TestValues(t *testing.T) {
	w := providertest.New(t, fake.New().Server)
	w.Apply(thing("secret = \"s\"\nlabels = [\"a\", \"b\"]") + `output "o" { value = { "a b" = [1 / 4, null], c = "$${x}\n" } }`)
	a := w.Resource("fake_thing.a")
	equal(t, []bool{a.Attr("secret").IsSensitive(), a.Attr("name").IsSensitive(), a.Attr("size").IsNull(), a.Attr("name").IsNull()}, []bool{true, false, true, false})
	equal(t, a.Attr("secret").String(), "(sensitive value)")
	a.Attr("secret").Expect(`"s"`)
	a.Attr("labels").Expect(`["b", "a"]`)
	equal(t, a.Attr("name").Raw(), tftypes.NewValue(tftypes.String, "web"))
	o := w.Output("o")
	equal(t, o.String(), `{ "a b" = [0.25, null], c = "$${x}\n" }`)
	o.Expect(o.String())
}
