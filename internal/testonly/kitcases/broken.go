package kitcases

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"

	fake "github.com/isoform-tf/isoform/internal/testonly/fakeprovider"
	"github.com/isoform-tf/isoform/providertest"
)

const (
	invalidPlan        = "Provider produced invalid plan"
	invalidObject      = "Provider produced invalid object"
	invalidResult      = "Provider returned invalid result object after apply"
	inconsistentPlan   = "Provider produced inconsistent final plan"
	inconsistentResult = "Provider produced inconsistent result after apply"
)

// broken is a provider that fails on the first apply of config.
func broken(name, config, title string, all ...fake.Fault) Scenario {
	return Scenario{Name: name, Steps: []Step{{Config: config, Break: all, Want: "error: " + title}}}
}

// brokenLater is a provider that fails on the way from one fake_thing to another.
func brokenLater(name, from, to, title string, all ...fake.Fault) Scenario {
	return Scenario{Name: name, Steps: []Step{{Config: from, Want: created}, {Config: to, Break: all, Want: "error: " + title}}}
}

func plans(name, expression string) fake.Fault { return fake.On(fake.Plan, fake.Set(name, expression)) }
func creates(name, expression string) fake.Fault {
	return fake.On(fake.Create, fake.Set(name, expression))
}

// Broken holds the scenarios in which the provider breaks a rule.
var Broken = []Scenario{
	broken("plan alters a configured value", thing(`zone = "a"`), invalidPlan, plans("zone", `"A"`)),
	broken("plan alters a configured computed value", thing(`tier = "a"`), invalidPlan, plans("tier", "unknown")),
	broken("plan sets an attribute that is not computed", thing(""), invalidPlan, plans("size", "1")),
	broken("plan drops a configured value", thing("tags = {}"), invalidPlan, plans("tags", "null")),
	broken("plan resolves an unknown", source+resource("fake_nested", "a", "name = fake_thing.source.id"), invalidPlan, plans("name", `"source"`)),
	broken("plan is null", thing(""), invalidPlan, fake.On(fake.Plan, fake.Null)),
	broken("plan holds a write-only value", thing(`password = "p"`), invalidPlan, plans("password", `"p"`)),
	broken("plan adds a nested element", nested(`list = [{ key = "a" }]`), invalidPlan, plans("list", `[{ key = "a", uid = "1" }, { key = "b", uid = "2" }]`)),
	broken("plan renames a nested key", nested(`map = { a = { key = "a" } }`), invalidPlan, plans("map", `{ b = { key = "a", uid = "1" } }`)),
	broken("plan alters a nested value", nested(`one = { key = "a" }`), invalidPlan, plans("one", `{ key = "b", uid = "1" }`)),
	broken("plan shrinks a nested set", nested(`set = [{ key = "a" }, { key = "b" }]`), invalidPlan, plans("set", `[{ key = "a", uid = "1" }]`)),
	broken("plan makes a nested attribute unknown", nested(`one = { key = "a" }`), invalidPlan, plans("one", "unknown")),
	broken("plan has null for absent blocks", blocks(""), invalidPlan, plans("list", "null")),
	broken("plan adds a block", blocks(""), invalidPlan, plans("one", `{ key = "a", uid = "1" }`)),
	broken("plan makes a block unknown", blocks(`set { key = "a" }`), invalidPlan, plans("set", "[unknown]")),
	broken("plan alters a nested set", nested(`set = [{ key = "a" }]`), Unsettled, fake.Nth(plans("set", `[{ key = "b", uid = "1" }]`), 1, 2)),
	broken("plan defers unasked", thing(""), "Invalid Deferred Response", fake.On(fake.Plan, func(c *fake.Call) {
		c.Deferred = &tfprotov6.Deferred{Reason: tfprotov6.DeferredReasonAbsentPrereq}
	})),
	broken("plan never settles", thing(""), Unsettled, plans("etag", "unknown")),
	brokenLater("plan keeps a prior value in place of null", thing("size = 1"), thing(""), invalidPlan, fake.On(fake.Plan, fake.KeepPrior("size"))),
	brokenLater("plan mixes prior and configured elements", thing("ports = [1, 2]"), thing("ports = [3, 4]"), invalidPlan, plans("ports", "[1, 4]")),
	brokenLater("plan names a path that does not exist", thing(""), thing("size = 1"), invalidPlan, fake.On(fake.Plan, fake.Replace(fake.Attribute("tags").WithElementKeyString("x")))),
	brokenLater("plan of a deletion is not null", thing(""), "# nothing", invalidPlan, fake.On(fake.PlanDestroy, fake.Prior)),

	broken("second plan differs", thing(""), inconsistentPlan, fake.Nth(plans("tier", `"one"`), 1), fake.Nth(plans("tier", `"two"`), 2)),
	broken("second plan forgets a value", thing(""), inconsistentPlan, fake.Nth(plans("tier", `"one"`), 1)),
	brokenLater("second plan replaces", thing("size = 1"), thing("size = 2"), inconsistentPlan, fake.On(fake.Plan, fake.Nth(fake.Replace(fake.Attribute("size")), 5))),

	broken("create alters a value", thing(`zone = "a"`), inconsistentResult, creates("zone", `"A"`)),
	broken("create alters a sensitive value", thing(`secret = "hunter2"`), inconsistentResult, creates("secret", `"hunter3"`)),
	broken("create turns null into empty", thing(""), inconsistentResult, creates("tags", "{}")),
	broken("create reorders a list", thing("ports = [2, 1]"), inconsistentResult, creates("ports", "[1, 2]")),
	broken("create grows a set", thing(`labels = ["a"]`), inconsistentResult, creates("labels", `["a", "b"]`)),
	broken("create alters a block in a set", blocks(`set { key = "a" }`), inconsistentResult, creates("set", `[{ key = "A", uid = "1" }]`)),
	broken("create narrows a number", thing("size = 10.4"), inconsistentResult, creates("size", "10.399999618530273")),
	broken("create changes a dynamic type", thing(`extra = 1`), inconsistentResult, creates("extra", `"1"`)),
	broken("create returns nothing", thing(""), inconsistentResult, fake.On(fake.Create, fake.Null)),
	broken("create leaves an unknown", thing(""), invalidResult, creates("etag", "unknown")),
	broken("create stores a write-only value", thing(`password = "p"`), invalidObject, creates("password", `"p"`)),
	broken("create leaves the identity unknown", thing(""), "Provider produced invalid identity", fake.On(fake.Create, func(c *fake.Call) {
		c.Identity = cty.ObjectVal(map[string]cty.Value{"id": cty.UnknownVal(cty.String)})
	})),
	brokenLater("update does nothing", thing("size = 1"), thing("size = 2"), inconsistentResult, fake.On(fake.Update, fake.Prior)),
	brokenLater("update returns nothing", thing("size = 1"), thing("size = 2"), inconsistentResult, fake.On(fake.Update, fake.Null)),
	brokenLater("delete returns the object", thing(""), "# nothing", invalidResult, fake.On(fake.Delete, fake.Prior)),

	broken("read respells a value", thing(`zone = "a"`), Unsettled, fake.On(fake.Read, fake.Set("zone", `"A"`))),
	broken("read returns an unknown", thing(""), invalidObject, fake.On(fake.Read, fake.Set("etag", "unknown"))),
	broken("read returns a write-only value", thing(""), invalidObject, fake.On(fake.Read, fake.Set("password", `"p"`))),
	broken("upgrade returns an unknown", thing(""), "Invalid resource state upgrade", fake.On(fake.Upgrade, fake.Set("etag", "unknown"))),
	broken("upgrade returns a write-only value", thing(""), "Invalid resource state upgrade", fake.On(fake.Upgrade, fake.Set("password", `"p"`))),
	broken("upgrade returns nothing", thing(""), Unsettled, fake.On(fake.Upgrade, fake.Null)),
	broken("data source returns nothing", lookup, "Provider produced null object", fake.On(fake.ReadData, fake.Null)),
	broken("data source returns an unknown", lookup, invalidObject, fake.On(fake.ReadData, fake.Set("id", "unknown"))),
	broken("function is not pure", Required+thing(`zone = provider::fake::join("-")`), "Error in function call", fake.On(fake.Function, func(c *fake.Call) {
		c.Value = cty.StringVal(string(rune('a' + c.N)))
	})),
	broken("attribute is required and computed", thing(""), "Failed to load plugin schemas", fake.On(fake.Schema, func(c *fake.Call) {
		c.Schemas.ResourceSchemas["fake_thing"].Block.Attributes[1].Computed = true
	})),
	{Name: "import returns a null object", Steps: []Step{{
		Command: Import, Config: thing(""), How: providertest.Import{ID: "7"},
		Break: faults(fake.On(fake.Import, fake.Null)), Want: "error: Import returned null resource",
	}}},
}
