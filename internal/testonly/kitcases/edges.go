package kitcases

import (
	"github.com/zclconf/go-cty/cty"

	fake "github.com/isoform-tf/isoform/internal/testonly/fakeprovider"
	"github.com/isoform-tf/isoform/providertest"
)

func accepted(name, config, want string, all ...fake.Fault) Scenario {
	return Scenario{Name: name, Steps: []Step{{Config: config, Break: all, Want: want}}}
}

// ofNested limits a fault to fake_nested.
func ofNested(fault fake.Fault) fake.Fault {
	return func(c *fake.Call) {
		if c.Type == "fake_nested" {
			fault(c)
		}
	}
}

const (
	andSource = ", create fake_thing.source"
	// later is a nested object that is unknown as a whole while source is planned.
	later     = `(fake_thing.source.id == "" ? null : { key = "a" })`
	secretive = "variable \"s\" {\n default = { a = 1 }\n sensitive = true\n}\n"
)

// edges holds the cases in which it is hard to guess what Terraform does.
var edges = []Scenario{
	accepted("refined unknowns come back plain", source+thing("zone = \"a-${fake_thing.source.id}\"\nlabels = [\"b-${fake_thing.source.id}\"]"), created+andSource),
	accepted("unknown nested attributes", source+nested(`one = fake_thing.source.id == "" ? null : { key = "a" }
		list = [for k in split("-", fake_thing.source.id) : { key = k }]
		set = [{ key = fake_thing.source.id }, { key = "id-source" }]`), "create fake_nested.a"+andSource),
	{Name: "an unknown nested element is proposed attribute by attribute", Steps: []Step{
		{Config: nested("list = [{ key = \"a\" }]"), Want: "create fake_nested.a"},
		{Command: Plan, Config: source + nested("list = ["+later+", "+later+"]\nmap = { a = "+later+" }\nset = ["+later+"]\none = "+later),
			Break: faults(ofNested(plans("one", `{ key = unknown, uid = "1" }`))), Want: "create fake_thing.source, update fake_nested.a"},
		{Command: Plan, Break: faults(ofNested(plans("map", `{ a = { key = "default", uid = unknown } }`))), Want: "error: " + invalidPlan},
	}},
	accepted("a conversion leaves a secret where it is", thing(`for_each = tomap({ a = sensitive("x"), b = "y" })`+"\nzone = each.value"),
		`create fake_thing.a["a"], create fake_thing.a["b"]`),
	{Name: "nested sets merge duplicates, and take on the marks of their elements", Steps: []Step{
		{Want: "create fake_blocks.a, create fake_nested.a, create fake_nested.b", Config: nested(`set = [{ key = 2 }, { key = "10" }, { key = "2", colour = 1 }]`) +
			resource("fake_nested", "b", "name = \"b\"\nset = [for e in fake_nested.a.set : { key = sensitive(e.key) }]") + blocks("set { key = 1 }\nset { key = \"1\" }")},
		{Command: Plan, Config: nested(`set = [{}]`), Want: "error: Incorrect attribute value type"},
	}},
	accepted("null nested elements", nested("list = [null]\nmap = { a = null }\nset = [null]"), "create fake_nested.a"),
	accepted("extra nested attributes are dropped", nested(`one = { key = "a", colour = 1 }`), "create fake_nested.a"),
	accepted("read and upgrade may return null blocks", blocks(""), "create fake_blocks.a", fake.On(fake.Read, fake.Set("list", "null")), fake.On(fake.Upgrade, fake.Set("set", "null"))),
	accepted("create may return null blocks", blocks(""), "create fake_blocks.a", creates("list", "null"), creates("set", "null")),
	accepted("create may even drop blocks as null", blocks("list { key = \"a\" }\nset { key = \"a\" }\nmap \"a\" { key = \"a\" }"), "error: "+Unsettled,
		creates("list", "null"), creates("set", "null"), creates("map", "null")),
	accepted("create may not drop a single block", blocks(`one { key = "a" }`), "error: "+inconsistentResult, creates("one", "null")),
	accepted("create may not drop a nested attribute", nested(`list = []`), "error: "+inconsistentResult, creates("list", "null")),
	accepted("a typed null in a dynamic attribute", thing("extra = tostring(null)"), created),
	accepted("a typed null may not come back untyped", thing("extra = tostring(null)"), "error: "+inconsistentResult, creates("extra", "null")),
	accepted("a typed null may not be planned untyped", thing("extra = tostring(null)"), "error: "+invalidPlan, plans("extra", "null")),
	accepted("an unknown of no type", source+thing("extra = jsondecode(fake_thing.source.id == \"\" ? \"1\" : \"[2]\")"), created+andSource),
	accepted("a float64 written out in full", thing("size = 0.000000000931322574615478515625"), "error: "+invalidPlan),
	accepted("a planned identity may be unknown", thing(""), created, fake.On(fake.Plan, func(c *fake.Call) {
		if c.Prior.IsNull() {
			c.Identity = cty.ObjectVal(map[string]cty.Value{"id": cty.UnknownVal(cty.String)})
		}
	})),
	accepted("an identity may change", thing(""), created, fake.On(fake.Read, func(c *fake.Call) {
		c.Identity = cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal("other")})
	})),
	accepted("a failed create may leave unknowns", thing(""), "error: "+invalidResult+"; Timed out", fake.On(fake.Create, fake.Fail("Timed out"), fake.Set("etag", "unknown"))),
	accepted("SDKv2 may return nothing", thing(""), "error: "+invalidResult, fake.Legacy, fake.On(fake.Create, fake.Null)),
	accepted("a sensitive count", secretive+thing("count = var.s.a"), "create fake_thing.a[0]"),
	accepted("a sensitive for_each", secretive+thing("for_each = var.s"), "error: Invalid for_each argument"),
	accepted("sensitivity follows references", resource("fake_thing", "b", "name = \"b\"\nsecret = \"s\"")+thing("tags = { a = fake_thing.b.secret, b = 1 }\nlabels = [fake_thing.b.secret]"), created+", create fake_thing.b"),
	accepted("empty repetitions", thing("for_each = toset([])")+resource("fake_thing", "b", "name = \"b\"\ncount = \"0\"")+output("all", "[fake_thing.a, fake_thing.b]"), "ok"),
	accepted("a data source behind one that waits", thing("")+`data "fake_lookup" "first" { name = fake_thing.a.id }
		data "fake_lookup" "named" { name = data.fake_lookup.first.name == null ? "a" : "a" }
		locals { name = fake_thing.a.name }
		data "fake_lookup" "local" {
		  name       = "c"
		  depends_on = [local.name]
		}
		data "fake_lookup" "second" {
		  count      = 2
		  name       = "b"
		  depends_on = [data.fake_lookup.first]
		}`, created+", read data.fake_lookup.first, read data.fake_lookup.local, read data.fake_lookup.named"),
	accepted("an empty provider block", "provider \"fake\" {}\n"+thing(""), created),
	accepted("a provider that needs arguments", thing(""), "error: Invalid provider configuration; Missing required argument", fake.On(fake.Schema, func(c *fake.Call) {
		region := c.Schemas.Provider.Block.Attributes[0]
		region.Optional, region.Required = false, true
	})),
	{Name: "a provider that does not plan deletions", Steps: []Step{
		{Config: thing(""), Break: faults(fake.On(fake.Schema, func(c *fake.Call) { c.Schemas.ServerCapabilities = nil })), Want: created},
		{Config: "# nothing", Want: "delete fake_thing.a"},
	}},
	{Name: "the second plan of a replacement is checked late", Steps: []Step{
		{Config: thing(`zone = "a"`), Want: created},
		{Command: Plan, Config: thing(`zone = "b"`), Break: faults(fake.Nth(plans("size", "1"), 5)), Want: "replace fake_thing.a"},
	}},
	{Name: "a replacement that turns out not to be needed", Steps: []Step{
		{Config: thing(`zone = "id-source"`), Want: created},
		{Config: source + thing("zone = fake_thing.source.id"), Want: "create fake_thing.source, replace fake_thing.a"},
	}},
	{Name: "a replacement reaches what refers to it", Steps: []Step{
		{Config: thing(`zone = "a"`) + resource("fake_thing", "b", "name = \"b\"\nzone = fake_thing.a.id"), Want: created + ", create fake_thing.b"},
		{Config: thing(`zone = "b"`) + resource("fake_thing", "b", "name = \"b\"\nzone = fake_thing.a.id"), Want: "replace fake_thing.a, replace fake_thing.b"},
	}},
	{Name: "a replacement whose deletion fails", Steps: []Step{
		{Config: thing(`zone = "a"`), Want: created},
		{Config: thing(`zone = "b"`), Break: faults(fake.On(fake.Delete, fake.Fail("In use"))), Want: "error: In use"},
	}},
	{Name: "a replacement path inside a null", Steps: []Step{
		{Config: thing(""), Want: created},
		{Command: Plan, Config: thing(`tags = { a = "1" }`), Break: faults(fake.On(fake.Plan, fake.Replace(fake.Attribute("tags").WithElementKeyString("a")))), Want: "replace fake_thing.a"},
	}},
	{Name: "an unset write-only value forces replacement", Steps: []Step{
		{Config: thing(""), Want: created},
		{Command: Plan, Break: faults(fake.On(fake.Plan, fake.Replace(fake.Attribute("password")))), Want: "replace fake_thing.a"},
	}},
	{Name: "a tainted object that vanished", Steps: []Step{
		{Config: thing(""), Want: created},
		{Command: Taint, Want: "ok"},
		{Command: Plan, Break: faults(fake.On(fake.Read, fake.Null)), Want: created},
	}},
	{Name: "an orphan that vanished", Steps: []Step{
		{Config: thing("") + lookup, Want: created},
		{Config: "# nothing", Break: faults(fake.On(fake.Read, fake.Null)), Want: "ok"},
	}},
	{Name: "refresh updates data sources and outputs", Steps: []Step{
		{Config: thing("") + lookup + output("both", "[fake_thing.a.etag, data.fake_lookup.d.id]"), Want: created},
		{Command: Refresh, Break: faults(fake.On(fake.Read, fake.Set("etag", `"new"`)), fake.On(fake.ReadData, fake.Set("id", `"new"`))), Want: "ok"},
	}},
	{Name: "an output that never settles", Steps: []Step{
		{Config: lookup + output("id", "data.fake_lookup.d.id"), Break: faults(fake.On(fake.ReadData, fake.Nth(fake.Set("id", `"new"`), 2))), Want: "error: " + Unsettled},
	}},
	{Name: "outputs after a failed apply", Steps: []Step{
		{Config: thing("size = 1"), Want: created},
		{Config: thing("size = 2") + output("fixed", "1"), Break: faults(fake.On(fake.Update, fake.Fail("Refused"), fake.Prior)), Want: "error: Refused"},
	}},
	{Name: "variables of the wrong type, or null", Steps: []Step{
		{Config: "variable \"n\" {\n type = number\n default = 1\n nullable = false\n}\n" + output("n", "var.n"), Variables: "n = null", Want: "ok"},
		{Variables: `n = "many"`, Want: "error: Invalid value for input variable"},
	}},
	{Name: "import may not return a write-only value", Steps: []Step{{
		Command: Import, Config: thing(""), How: providertest.Import{ID: "7"},
		Break: faults(remote, fake.On(fake.Import, fake.Set("password", `"p"`))), Want: "error: Import returned a non-null value for a write-only attribute",
	}}},
}
