package providertest_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/internal/proto5"
	fake "github.com/isoform-tf/isoform/internal/testonly/fakeprovider"
	"github.com/isoform-tf/isoform/providertest"
)

var _ providertest.T = testing.TB(nil)

func TestCleanUpDestroysDependentsFirst(t *testing.T) {
	var (
		r       recorder
		deleted []string
	)
	p := fake.New(fake.On(fake.Delete, func(c *fake.Call) { deleted = append(deleted, c.Prior.GetAttr("name").AsString()) }))
	providertest.New(&r, p.Server).Apply(`
		variable "region" { default = "eu" }
		provider "fake" { region = var.region }
		locals { b = fake_thing.b.id }
		resource "fake_thing" "a" { name = fake_thing.c.id }
		resource "fake_thing" "b" { name = "b" }
		resource "fake_thing" "c" { name = local.b }`)
	equal(t, p.Objects(), 3)
	r.finish()
	equal(t, deleted, []string{"id-id-b", "id-b", "b"})
	equal(t, r.failures, nil)
}

func TestCleanUpReportsWhatItCannotDestroy(t *testing.T) {
	var r recorder
	providertest.New(&r, fake.New(fake.On(fake.Delete, fake.Fail("In use"))).Server).Apply(thing(""))
	r.finish()
	contains(t, strings.Join(r.failures, ""), "Destroy at clean-up failed", "In use", "fake_thing.a")
}

func TestForgetLeavesTheObject(t *testing.T) {
	p := fake.New()
	w := providertest.New(t, p.Server)
	w.Apply(thing(""))
	w.Forget("fake_thing.a")
	w.Destroy()
	equal(t, p.Objects(), 1)
}

func TestPlanLeavesTheStateAlone(t *testing.T) {
	p := fake.New()
	w := providertest.New(t, p.Server)
	w.Apply(thing("size = 1"))
	p.Break(fake.On(fake.Read, fake.Set("size", "2")))
	plan := w.Plan(thing("size = 1"))
	plan.Before("fake_thing.a").Attr("size").Expect("2")
	equal(t, plan.After("fake_thing.a").Attr("etag").IsUnknown(), true)
	w.Resource("fake_thing.a").Attr("size").Expect("1")
	w.Refresh()
	w.Resource("fake_thing.a").Attr("size").Expect("2")
}

func TestEachPhaseHasItsOwnServer(t *testing.T) {
	for _, tc := range []struct {
		name    string
		faults  []fake.Fault
		schemas int
	}{
		{"that is not asked for its schema", nil, 1},
		{"unless it needs that", []fake.Fault{fake.On(fake.Schema, func(c *fake.Call) { c.Schemas.ServerCapabilities = nil })}, 6},
	} {
		t.Run(tc.name, func(t *testing.T) {
			servers, schemas := 0, 0
			p := fake.New(append(tc.faults, fake.On(fake.Schema, func(*fake.Call) { schemas++ }))...)
			providertest.New(t, func() tfprotov6.ProviderServer { servers++; return p.Server() }).Apply(thing(""))
			// The schema; validate, plan and apply; validate and plan again.
			equal(t, servers, 6)
			equal(t, schemas, tc.schemas)
		})
	}
}

type keepsContext struct {
	tfprotov6.ProviderServer
	keep func(context.Context)
}

func (s keepsContext) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	s.keep(ctx)
	return s.ProviderServer.ConfigureProvider(ctx, req)
}

func TestContextEndsWithTheCall(t *testing.T) {
	var during error
	var kept func() error
	providertest.New(t, func() tfprotov6.ProviderServer {
		return keepsContext{fake.New().Server(), func(ctx context.Context) { during, kept = ctx.Err(), ctx.Err }}
	}).Plan(thing(""))
	if after := kept(); during != nil || after == nil {
		t.Errorf("the context's error is %v during the call and %v after it", during, after)
	}
}

func TestProtocol5(t *testing.T) {
	p := fake.New(fake.On(fake.Schema, func(c *fake.Call) { delete(c.Schemas.ResourceSchemas, "fake_nested") }))
	w := providertest.New(t, providertest.Protocol5(func() tfprotov5.ProviderServer { return proto5.Downgrade(p.Server()) }))
	w.Apply(thing(`zone = "a"`))
	equal(t, w.Plan(thing(`zone = "b"`)).ReplacedBy("fake_thing.a"), []string{"zone"})
}

func TestValidateNeedsNoConfiguredProvider(t *testing.T) {
	p := fake.New()
	providertest.New(t, p.Server).Validate("variable \"z\" {}\n" + thing("zone = var.z"))
	equal(t, p.Trace(), []string{`Validate fake_thing config={name:"web",zone:?}`})
}

func TestWarningsAndErrors(t *testing.T) {
	p := fake.New(fake.On(fake.Validate, fake.Warn("Old name")))
	w := providertest.New(t, p.Server)
	w.SetVariables("typo = 1")
	w.Apply("\n" + thing(""))
	old := providertest.Diagnostic{Warning: true, Summary: "Old name", Detail: "The fake API said so.", Address: "fake_thing.a", Path: "name", Position: "main.tf:2"}
	equal(t, w.Warnings()[0].Summary, "Value for undeclared variable")
	equal(t, w.Warnings()[1:], []providertest.Diagnostic{old})
	equal(t, old.String(), "Warning: Old name\n  at main.tf:2, fake_thing.a, name\n  The fake API said so.")

	p.Break(fake.On(fake.Plan, fake.Fail("No quota")))
	w.ExpectError("No   quota at main.tf:1").Plan(thing(""))
	equal(t, w.Errors()[0].Summary, "No quota")
	w.Destroy()
	equal(t, len(w.Errors())+len(w.Warnings()), 0)
}

func TestMisuseFailsTheTestAndSaysWhy(t *testing.T) {
	type workspace = *providertest.Workspace
	applied := func(w workspace) workspace { w.Apply(thing("ports = [1]")); return w }
	for _, tc := range []struct {
		want string
		use  func(workspace)
	}{
		{`Apply succeeded, want an error that contains "x"`, func(w workspace) { w.ExpectError("x").Apply(thing("")) }},
		{`no error that contains "other"`, func(w workspace) { w.ExpectError("other").Apply(thing("colour = 1")) }},
		{"the plan has no fake_thing.b. It has: fake_thing.a", func(w workspace) { w.Plan(thing("")).Action("fake_thing.b") }},
		{"It has: fake_thing.a[0]", func(w workspace) { w.Plan(thing("count = 1")).After("fake_thing.a") }},
		{"the plan has no fake_thing.a. It has: nothing", func(w workspace) { w.ExpectError("").Plan("?").Before("fake_thing.a") }},
		{`"fake_thing" is not a resource address`, func(w workspace) { w.Resource("fake_thing") }},
		{`"fake_thing.a[1.5]" is not a resource address`, func(w workspace) { w.Taint("fake_thing.a[1.5]") }},
		{"the state has no fake_thing.a", func(w workspace) { w.Forget("fake_thing.a") }},
		{`the state has no output "x"`, func(w workspace) { w.Output("x") }},
		{"there is no fake_thing.a.colour", func(w workspace) { applied(w).Resource("fake_thing.a").Attr("colour") }},
		{"there is no fake_thing.a.ports[1]", func(w workspace) { applied(w).Resource("fake_thing.a").Attr("ports").Attr("[1]") }},
		{`"ports[*]" is not a path`, func(w workspace) { applied(w).Resource("fake_thing.a").Attr("ports[*]") }},
		{"(expected -> actual):\n  ~ [0] = 2 -> 1", func(w workspace) { applied(w).Resource("fake_thing.a").Attr("ports").Expect("[2]") }},
		{`there is no attribute "colour"`, func(w workspace) {
			applied(w).Resource("fake_thing.a").Identity.Expect(`{ id = "id-web", colour = 1 }`)
		}},
		{"Variables not allowed", func(w workspace) { applied(w).Resource("fake_thing.a").Attr("name").Expect("web") }},
		{"fake_thing.a.name cannot be read into a *int", func(w workspace) { applied(w).Resource("fake_thing.a").Attr("name").Get(new(int)) }},
		{"Pass a pointer", func(w workspace) { applied(w).Resource("fake_thing.a").Get(nil) }},
		{"terraform.tfvars:2", func(w workspace) { w.SetVariables("a = 1\nb = ") }},
		{"Stored.Attributes must be a JSON object", func(w workspace) { w.SetState("fake_thing.a", providertest.Stored{Attributes: "[]"}) }},
		{"its format version is 0", func(w workspace) { w.LoadState(`{"id": "1"}`) }},
		{"stored in schema version 0, and the provider is at 1", func(w workspace) {
			w.SetState("fake_thing.a", providertest.Stored{Attributes: "{}"})
			w.Resource("fake_thing.a")
		}},
		{"The state holds fake_gone.a, but the provider has no such type", func(w workspace) {
			w.SetState("fake_gone.a", providertest.Stored{Attributes: "{}"})
			w.Refresh()
		}},
		{"Cannot save state", func(w workspace) { w.Apply(thing("size = 1/0")) }},
	} {
		t.Run(tc.want, func(t *testing.T) { contains(t, failure(tc.use), tc.want) })
	}
}

func TestPanicIsAnErrorWithItsStack(t *testing.T) {
	got := failure(func(w *providertest.Workspace) { w.Apply(thing("")) }, fake.On(fake.Create, func(*fake.Call) { panic("boom") }))
	contains(t, got, "Plugin did not respond", "boom", "workspace_test.go")
}

func TestStoredStateIsUpgraded(t *testing.T) {
	w := providertest.New(t, fake.New().Server)
	w.SetState(`fake_thing.a["x"]`, providertest.Stored{
		Attributes: `{"id": "1", "title": "web", "size": 9007199254740993}`, Identity: `{"key": "1"}`, Private: []byte(`{"k":"MQ=="}`),
	})
	w.Refresh()
	r := w.Resource(`fake_thing.a["x"]`)
	r.Expect(`{ id = "1", name = "web", size = 9007199254740993 }`)
	r.Identity.Expect(`{ id = "1" }`)
	equal(t, string(r.Private("k")), "1")
	equal(t, r.Private("other"), nil)
}

func TestApplyOnceAllowsARemainingPlan(t *testing.T) {
	w := providertest.New(t, fake.New(fake.On(fake.Read, fake.Set("size", "2"))).Server)
	equal(t, w.ApplyOnce(thing("size = 1")).Action("fake_thing.a"), providertest.Create)
	equal(t, w.Plan(thing("size = 1")).Action("fake_thing.a"), providertest.Update)
	w.ExpectError("Plan not empty after apply").Apply(thing("size = 1"))
}

func TestVerifyDeletes(t *testing.T) {
	const two = `resource "fake_thing" "a" { name = "a" }
		resource "fake_thing" "b" { name = fake_thing.a.id }`
	for _, tc := range []struct {
		name   string
		verify bool
		read   fake.Fault // of a deleted object
		want   []string
	}{
		{name: "is off at first", read: fake.Prior},
		{name: "passes if the object is gone", verify: true, read: fake.Null},
		{name: "names each object that is left", verify: true, read: fake.Prior, want: []string{"Deleted object still exists\n  at fake_thing.a", "at fake_thing.b"}},
		{name: "takes no error for an answer", verify: true, read: fake.Fail("404"), want: []string{"Deleted object cannot be read", "404"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var r recorder
			deleted := map[string]bool{}
			w := providertest.New(&r, fake.New(
				fake.On(fake.Delete, func(c *fake.Call) { deleted[c.Prior.GetAttr("id").AsString()] = true }),
				fake.On(fake.Read, func(c *fake.Call) {
					if deleted[c.Prior.GetAttr("id").AsString()] {
						tc.read(c)
					}
				})).Server)
			if tc.verify {
				w.VerifyDeletes()
			}
			w.Apply(two)
			r.finish()
			equal(t, len(deleted), 2)
			equal(t, r.failures != nil, tc.want != nil)
			contains(t, strings.Join(r.failures, ""), tc.want...)
		})
	}
}
