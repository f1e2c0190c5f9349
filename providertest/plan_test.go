package providertest_test

import (
	"strings"
	"testing"

	fake "github.com/isoform-tf/isoform/internal/testonly/fakeprovider"
	"github.com/isoform-tf/isoform/providertest"
)

func TestPlanShowsChangesByPath(t *testing.T) {
	const etag = "\n  ~ etag = \"etag-web\" -> (known after apply)"
	for _, tc := range []struct{ name, from, to, want string }{
		{"nothing", thing(""), thing(""), "No changes."},
		{"create", "", thing("size = 10.4\nsecret = \"s\""), `fake_thing.a: create
  + etag = (known after apply)
  + id = (known after apply)
  + name = "web"
  + secret = (sensitive value)
  + size = 10.4
  + tier = (known after apply)`},
		{"delete", `resource "fake_nested" "a" { name = "n" }`, "", "fake_nested.a: delete\n  - id = \"id-n\"\n  - name = \"n\""},
		{"collections", thing("labels = [\"a\", \"b\"]\nports = [1, 2]\ntags = { a = 1, b = 2 }"), thing("labels = [\"b\", \"c\"]\nports = [3]\ntags = { b = 2, \"c d\" = null }"),
			"fake_thing.a: update" + etag + `
  - labels = element "a"
  + labels = element "c"
  ~ ports[0] = 1 -> 3
  - ports[1] = 2
  - tags["a"] = "1"
  + tags["c d"] = null`},
		{"null and empty", thing(""), thing("tags = {}"), "fake_thing.a: update" + etag + "\n  + tags = {}"},
		{"type", thing(`extra = ["a"]`), thing(`extra = tolist(["a"])`), "fake_thing.a: update" + etag + "\n  ~ extra = [\"a\"] -> [\"a\"] # tuple -> list"},
		{"replace", thing(`zone = "a"`), thing(`zone = "b"`), "fake_thing.a: replace" + etag + `
  ~ id = "id-web" -> (known after apply)
  ~ tier = "tier-web" -> (known after apply)
  ~ zone = "a" -> "b" # forces replacement`},
		{"output", `output "o" { value = 1 }`, `output "o" { value = 2 }`, "output.o: change\n  ~ o = 1 -> 2"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			w := providertest.New(t, fake.New().Server)
			w.Apply(tc.from)
			plan := w.Plan(tc.to)
			equal(t, plan.String(), tc.want)
			equal(t, plan.Empty(), tc.from == tc.to)
		})
	}
}

func TestBrokenRulesShowBothValues(t *testing.T) {
	got := failure(func(w *providertest.Workspace) { w.Apply(thing("ports = [1, 2]")) }, fake.On(fake.Create, fake.Set("ports", "[1, 3]")))
	equal(t, got, `Apply failed:
Error: Provider produced inconsistent result after apply
  at main.tf:1, fake_thing.a, ports[1]
  ports[1] was known, but changed.
    planned:    2
    applied:    3`)
}

func TestSecretsAreNeverShown(t *testing.T) {
	type workspace = *providertest.Workspace
	apply := func(configs ...string) func(workspace) {
		return func(w workspace) {
			for _, config := range configs {
				w.Apply(config)
			}
		}
	}
	for _, tc := range []struct {
		name  string
		use   func(workspace)
		fault fake.Fault
	}{
		{"invalid plan", apply(thing(`secret = "hunter2"`)), fake.On(fake.Plan, fake.Set("secret", `"hunter3"`))},
		{"inconsistent result", apply(thing(`secret = "hunter2"`)), fake.On(fake.Create, fake.Set("secret", `"hunter3"`))},
		{"drift", apply(thing(`secret = "hunter2"`)), fake.On(fake.Read, fake.Set("secret", `"hunter3"`))},
		{"write-only in a plan", apply(thing(`password = "hunter2"`)), fake.On(fake.Plan, fake.Set("password", `"hunter2"`))},
		{"write-only in a result", apply(thing(`password = "hunter2"`)), fake.On(fake.Create, fake.Set("password", `"hunter2"`))},
		{"keys of a sensitive map", apply(thing(`tags = sensitive({ hunter2 = "a" })`)), fake.On(fake.Create, fake.Set("tags", `{ hunter2 = "b" }`))},
		{"unknown in a sensitive map", apply(thing(`tags = sensitive({ hunter2 = "a" })`)), fake.On(fake.Read, fake.Set("tags", `{ hunter2 = unknown }`))},
		{"element that moved", apply(thing(`tags = { a = sensitive("hunter2") }`)), fake.On(fake.Plan, fake.Set("tags", `{ b = "hunter2" }`))},
		{"element of a set", apply(thing(`labels = [sensitive("hunter2")]`)), fake.On(fake.Create, fake.Set("labels", `["hunter3"]`))},
		{"drift of a sensitive argument", apply(thing(`zone = sensitive("hunter2")`)), fake.On(fake.Read, fake.Set("zone", `"hunter3"`))},
		{"expectation", func(w workspace) {
			w.Apply(thing(`secret = "hunter2"`))
			w.Resource("fake_thing.a").Expect(`{ secret = "hunter3" }`)
		}, func(*fake.Call) {}},
		{"import", func(w workspace) {
			w.Apply(thing(`zone = sensitive("hunter2")`))
			w.Import("fake_thing.a", providertest.Import{})
		}, fake.On(fake.Read, fake.Nth(fake.Set("zone", `"hunter3"`), 2))},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := failure(tc.use, tc.fault); got == "" || strings.Contains(got, "hunter") {
				t.Errorf("want a failure without the secret, got:\n%s", got)
			}
		})
	}
}
