package providertest_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	fake "github.com/isoform-tf/isoform/internal/testonly/fakeprovider"
	"github.com/isoform-tf/isoform/providertest"
)

// calls returns the kinds of those requests since the last look that are among the given ones.
func calls(p *fake.Provider, kinds ...fake.RPC) []fake.RPC {
	var made []fake.RPC
	for _, line := range p.Trace() {
		if kind := fake.RPC(strings.Fields(line)[0]); slices.Contains(kinds, kind) {
			made = append(made, kind)
		}
	}
	return made
}

func TestTryGivesTheResultOfAFunction(t *testing.T) {
	w := providertest.New(t, fake.New().Server)
	w.Apply(`output "o" { value = try(base64encode("a"), "x") }`)
	w.Output("o").Expect(`"YQ=="`)
}

func TestCreateBeforeDestroyDeletesLast(t *testing.T) {
	config := func(zone string) string {
		return `resource "fake_thing" "a" {
			  name = "` + zone + `"
			  zone = "` + zone + `"
			  lifecycle { create_before_destroy = true }
			}
			resource "fake_nested" "user" { name = fake_thing.a.id }`
	}
	p := fake.New()
	w := providertest.New(t, p.Server)
	w.Apply(config("one"))
	p.Trace()
	w.Apply(config("two"))
	equal(t, calls(p, fake.Create, fake.Update, fake.Delete), []fake.RPC{fake.Create, fake.Update, fake.Delete})
	// The state remembers the option for when the block is gone.
	w.Apply(`resource "fake_nested" "user" { name = "alone" }`)
	equal(t, calls(p, fake.Update, fake.Delete), []fake.RPC{fake.Update, fake.Delete})
}

func TestPlanShowsWhatChangesOnlyTheState(t *testing.T) {
	for _, tc := range []struct{ config, want string }{
		{"moved {\nfrom = fake_thing.a\nto = fake_thing.b\n}\n" + `resource "fake_thing" "b" { name = "web" }`, "fake_thing.b: no-op (moved from fake_thing.a)"},
		{"removed {\nfrom = fake_thing.a\nlifecycle { destroy = false }\n}", "fake_thing.a: forget"},
		{thing("") + "import {\nto = fake_thing.b\nid = \"id-web\"\n}\n" + `resource "fake_thing" "b" { name = "web" }`, "fake_thing.b: no-op (imported)"},
	} {
		t.Run(tc.want, func(t *testing.T) {
			p := fake.New()
			w := providertest.New(t, p.Server)
			w.Apply(thing(""))
			plan := w.Apply(tc.config)
			equal(t, plan.String(), tc.want)
			equal(t, plan.Empty(), false)
			equal(t, p.Objects(), 1)
		})
	}
}

func TestEphemeralResourceIsRenewedAndClosed(t *testing.T) {
	var closedWith string
	p := fake.New(fake.On(fake.Open, func(c *fake.Call) { c.RenewAt = time.Unix(1, 0) }), fake.On(fake.Close, func(c *fake.Call) { closedWith = string(c.Private) }))
	w := providertest.New(t, p.Server)
	w.Plan(`ephemeral "fake_token" "t" { name = "t" }` + "\n" + thing("password = ephemeral.fake_token.t.id"))
	equal(t, calls(p, fake.Open, fake.Renew, fake.Plan, fake.Close), []fake.RPC{fake.Open, fake.Renew, fake.Plan, fake.Close})
	equal(t, closedWith, `{"by":"IlJlbmV3Ig=="}`) // "Renew"
	w.Ephemeral("ephemeral.fake_token.t").Expect(`{ name = "t", id = "token-t" }`)
	contains(t, failure(func(w *providertest.Workspace) { w.Ephemeral("fake_token.t") }), "has not been opened")
}

func TestQueryReturnsWhatItFinds(t *testing.T) {
	w := providertest.New(t, fake.New().Server)
	found := w.Query(`list "fake_thing" "all" {
		  provider         = fake
		  include_resource = true
		  config { names = ["a", "b"] }
		}`)
	equal(t, len(found), 2)
	equal(t, []string{found[1].Address, found[1].DisplayName}, []string{"list.fake_thing.all", "b"})
	found[1].Identity.Expect(`{ id = "id-b" }`)
	found[1].Resource.Expect(`{ id = "id-b", name = "b" }`)
	w.ExpectError("no list block").Query(thing(""))
	w.ExpectError("Add provider = fake").Query(`list "fake_thing" "all" {}`)
	w.ExpectError("one or more").Query("list \"fake_thing\" \"all\" {\nprovider = fake\nlimit = 0\n}")
}

func TestSwitchHandsTheStateToAnotherProvider(t *testing.T) {
	var r recorder
	old := fake.New(fake.On(fake.Schema, func(c *fake.Call) { c.Schemas.ResourceSchemas["fake_thing"].Version = 0 }))
	next := fake.New()
	w := providertest.New(&r, old.Server)
	w.Apply(thing("size = 1"))
	old.Trace()
	w.Switch(next.Server)
	w.Refresh()
	w.Resource("fake_thing.a").Attr("size").Expect("1")
	r.finish()
	equal(t, r.failures, nil)
	equal(t, old.Trace(), nil)
	equal(t, calls(next, fake.Create, fake.Delete), []fake.RPC{fake.Delete})
}

func TestAttrChoosesAnElementByItsAttributes(t *testing.T) {
	const config = `resource "fake_nested" "n" {
		  name = "n"
		  set  = [{ key = "a" }, { key = "b]=" }]
		  list = [{ key = "1" }, null]
		  map  = { "x=y" = { key = "a" } }
		}
		resource "fake_nested" "secret" {
		  name = "s"
		  set  = [{ key = sensitive("hunter2") }]
		}
		output "deep" { value = [{ name = "a", rules = toset([{ port = 80, to = "x" }, { port = 443, to = "y" }]) }] }`
	var r recorder
	w := providertest.New(&r, fake.New().Server)
	w.Apply(config)
	n, secret, deep := w.Resource("fake_nested.n").Value, w.Resource("fake_nested.secret").Value, w.Output("deep")
	for _, tc := range []struct {
		in            providertest.Value
		path          string
		want, failure string
	}{
		{in: n, path: `set[key="a"].uid`, want: `"uid-n"`},
		{in: n, path: `set[ key = "b]=", uid = "uid-n" ]`, want: `{ key = "b]=", uid = "uid-n" }`},
		{in: n, path: `list[key=1]["key"]`, want: `"1"`},
		{in: n, path: `map[key="a"].key`, want: `"a"`},
		{in: n, path: `map["x=y"].key`, want: `"a"`},
		{in: deep, path: `[name="a"].rules[port=443].to`, want: `"y"`},
		{in: secret, path: `set[uid="uid-s"].key`, want: "(sensitive value)"},
		{in: n, path: `set[key="c"]`, failure: `0 elements match, and one must. There are: { key = "a" }, { key = "b]=" }`},
		{in: n, path: `set[uid="uid-n"]`, failure: "2 elements match"},
		{in: n, path: `set[key=a]`, failure: "Variables not allowed"},
		{in: n, path: `set[key="a"`, failure: "is not a path"},
		{in: n, path: `one[key="a"]`, failure: "null, unknown or no collection"},
		{in: secret, path: `set[key="x"]`, failure: "There are: { key = (sensitive value) }"},
	} {
		t.Run(tc.path, func(t *testing.T) {
			r.failures = nil
			if got := tc.in.Attr(tc.path).String(); tc.failure == "" {
				equal(t, append(r.failures, got), []string{tc.want})
			}
			contains(t, strings.Join(r.failures, ""), tc.failure)
		})
	}
}
