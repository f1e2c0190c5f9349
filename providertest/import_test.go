package providertest_test

import (
	"context"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/helper/timeouts"
	fake "github.com/isoform-tf/isoform/internal/testonly/fakeprovider"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
)

const crowded = `
	data "fake_lookup" "d" { name = "x" }
	resource "fake_thing" "other" { name = "other" }
	resource "fake_thing" "a" {
	  for_each = toset(["x", "y"])
	  name     = each.key
	  zone     = data.fake_lookup.d.id
	  tags     = { a = 1 }
	}
	resource "fake_nested" "n" {
	  name = "n"
	  list = [{ key = "a" }, { key = "b" }]
	  set  = [{ key = "a" }]
	  map  = { a = { key = "a" } }
	}`

func TestImport(t *testing.T) {
	const x, n = `fake_thing.a["x"]`, "fake_nested.n"
	type how = providertest.Import
	second := fake.Set("list", `[{ key = "a", uid = "uid-n" }, { key = "b", uid = null }]`)
	for _, tc := range []struct {
		name, address string
		how           how
		read          fake.Fault
		want          string // in the failure
	}{
		{name: "by the stored id", address: x},
		{name: "by ID", address: x, how: how{ID: "id-x"}},
		{name: "by the stored identity", address: x, how: how{ByIdentity: true}},
		{name: "by identity", address: x, how: how{Identity: `{ id = "id-x" }`}},
		{name: "another object", address: x, how: how{ID: "id-y"}, want: `~ name = "x" -> "y"`},
		{name: "an attribute that Read forgets", address: x, read: fake.Set("zone", "null"), want: `- zone = "found-x"`},
		{name: "another identity", address: x, want: "in its identity", read: func(c *fake.Call) {
			c.Identity = cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal("other")})
		}},
		{name: "ignored attribute", address: x, read: fake.Set("zone", "null"), how: how{Ignore: []string{"zone"}}},
		{name: "ignored key", address: x, read: fake.Set("tags", "{}"), how: how{Ignore: []string{`tags["a"]`}}},
		{name: "another key", address: x, read: fake.Set("tags", "{ b = 1 }"), how: how{Ignore: []string{"tags.a"}}, want: `+ tags["b"]`},
		{name: "ignored in every element", address: n, read: second, how: how{Ignore: []string{"list.uid"}}},
		{name: "ignored in one element", address: n, read: second, how: how{Ignore: []string{"list[1].uid"}}},
		{name: "ignored in another element", address: n, read: second, how: how{Ignore: []string{"list[0].uid"}}, want: "- list[1].uid"},
		{name: "ignored element", address: n, read: second, how: how{Ignore: []string{"list[1]"}}},
		{name: "ignored in a set", address: n, read: fake.Set("set", `[{ key = "a", uid = null }]`), how: how{Ignore: []string{"set.uid"}}},
		{name: "ignored in a map", address: n, read: fake.Set("map", `{ a = { key = "a", uid = null } }`), how: how{Ignore: []string{"map.uid"}}},
		{name: "misspelt path", address: n, how: how{Ignore: []string{"list.id"}}, want: "fake_nested.n has no list.id"},
		{name: "two ways at once", address: x, how: how{ID: "id-x", ByIdentity: true}, want: "set only one of"},
		{name: "incomplete identity", address: x, how: how{Identity: "{}"}, want: "Import.Identity must set id"},
		{name: "no identity schema", address: n, how: how{ByIdentity: true}, want: "no identity schema"},
		{name: "data source", address: "data.fake_lookup.d", want: "cannot be imported"},
		{name: "no ID", address: "fake_thing.b", want: "Set Import.ID"},
		{name: "no block", address: "fake_thing.b", how: how{ID: "id-x"}, want: "The configuration has no fake_thing.b"},
		{name: "no instance", address: `fake_thing.a["z"]`, how: how{ID: "id-x"}, want: `The configuration has no fake_thing.a["z"]`},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var r recorder
			p := fake.New()
			w := providertest.New(&r, p.Server)
			w.Apply(crowded)
			if tc.read != nil {
				p.Break(fake.On(fake.Read, tc.read))
			}
			imported := w.Import(tc.address, tc.how)
			if tc.want != "" {
				contains(t, strings.Join(r.failures, "\n"), tc.want)
				return
			}
			equal(t, r.failures, nil)
			equal(t, imported.Attr("name").String(), w.Resource(tc.address).Attr("name").String())
			equal(t, string(imported.Private("by")), `"Import"`)
			equal(t, string(w.Resource(tc.address).Private("by")), `"Create"`)
		})
	}
}

func TestImportCanKeepTheResult(t *testing.T) {
	w := providertest.New(t, fake.New().Server)
	w.Apply(crowded)
	all := w.Addresses()
	w.Forget("fake_thing.other")
	w.Import("fake_thing.other", providertest.Import{ID: "id-other", Keep: true})
	equal(t, w.Addresses(), all)
	equal(t, w.Plan(crowded).String(), "No changes.")
}

func TestImportTakesThePlansWordOnWhatIsConfigured(t *testing.T) {
	const config = `resource "fake_nested" "n" {
		  name = "n"
		  one  = { key = "A" }
		  list = [{ key = "A" }, { key = "B" }]
		  set  = [{ key = "A" }]
		}`
	for _, tc := range []struct {
		name, attribute, imported string
		plan                      fake.Fault
		want                      string // in the failure
	}{
		{name: "another spelling", attribute: "name", imported: `"N"`, plan: fake.Prior},
		{name: "another value", attribute: "name", imported: `"N"`, want: `~ name = "n" -> "N"`},
		{name: "nested and left null", attribute: "one", imported: `{ key = null, uid = "uid-n" }`, plan: fake.Prior},
		{name: "in a set", attribute: "set", imported: `[{ key = "a", uid = "uid-n" }]`, plan: fake.Prior},
		{name: "in another order", attribute: "list", imported: `[{ key = "b", uid = "uid-n" }, { key = "a", uid = "uid-n" }]`, plan: fake.Prior},
		{name: "an empty object for none", attribute: "auto", imported: `{ key = null, uid = null }`, plan: fake.Prior},
		{name: "a computed value", attribute: "id", imported: `"other"`, plan: fake.Prior, want: `~ id = "id-n" -> "other"`},
		{name: "a computed object", attribute: "auto", imported: `{ key = "x", uid = null }`, plan: fake.Prior, want: "+ auto"},
		{name: "a computed value beside another spelling", attribute: "set", imported: `[{ key = "a", uid = null }]`, plan: fake.Prior, want: "- set"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var r recorder
			p := fake.New()
			w := providertest.New(&r, p.Server)
			w.Apply(config)
			p.Break(fake.On(fake.Read, fake.Set(tc.attribute, tc.imported)))
			if tc.plan != nil {
				p.Break(fake.On(fake.Plan, tc.plan))
			}
			w.Import("fake_nested.n", providertest.Import{})
			equal(t, r.failures != nil, tc.want != "")
			contains(t, strings.Join(r.failures, ""), tc.want)
		})
	}
}

// upper is a resource whose API holds the name A, whatever was sent.
type upper struct{ shout }

func (upper) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "shout_upper"
}

func (upper) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"name":     schema.StringAttribute{Required: true, Semantic: semantic.IgnoreCase{}},
		"timeouts": timeouts.Attribute(timeouts.Opts{Create: true}),
	}}
}

func (upper) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (upper) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics = resp.State.SetAttribute(ctx, path.Root("name"), "A")
}

func (upper) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
	timeouts.Import(ctx, resp)
}

func TestImportAcceptsTheFrameworksOwnSpellings(t *testing.T) {
	for _, more := range []string{"", `timeouts = { create = "5m" }`} {
		w := providertest.New(t, providerserver.NewProtocol6(shouting{}))
		w.Apply("resource \"shout_upper\" \"a\" {\nname = \"a\"\n" + more + "\n}")
		w.Import("shout_upper.a", providertest.Import{ID: "A"}).Attr("name").Expect(`"A"`)
	}
}
