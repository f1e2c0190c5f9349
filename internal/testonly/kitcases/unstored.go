package kitcases

import (
	"github.com/zclconf/go-cty/cty"

	fake "github.com/isoform-tf/isoform/internal/testonly/fakeprovider"
)

func token(name, body string) string {
	return `ephemeral "fake_token" "` + name + "\" {\n" + body + "\n}\n"
}

func query(name, body string) string {
	return `list "fake_thing" "` + name + "\" {\nprovider = fake\n" + body + "\n}\n"
}

// listing is a query for two objects, with faults in the first result.
func listing(name, want string, all ...fake.Fault) Scenario {
	return Scenario{Name: name, Steps: []Step{{
		Command: Query, Config: query("a", "include_resource = true\nconfig { names = [\"x\", \"y\"] }"),
		Break: faults(fake.Nth(fake.On(fake.Listed, all...), 1)), Want: want,
	}}}
}

func anonymous(c *fake.Call) { c.Identity = cty.NilVal }

const fleeting = "variable \"e\" {\n default = \"e\"\n ephemeral = true\n sensitive = true\n}\n"

// unstored holds ephemeral values and queries, which leave nothing in the state.
var unstored = []Scenario{
	{Name: "ephemeral resources and variables", Steps: []Step{
		{Want: created + ", create fake_thing.b" + andSource,
			Config: fleeting + "provider \"fake\" {\n region = var.e\n}\n" + source +
				token("early", "count = 2\nname = var.e") + token("late", "name = fake_thing.source.id") +
				thing("password = \"${ephemeral.fake_token.early[1].id}/${ephemeral.fake_token.late.id}\"\ntags = ephemeralasnull({ a = ephemeral.fake_token.early[0].id, b = \"b\" })") +
				named("b", "")},
		{Command: Plan, Config: fleeting + source + thing("tags = { a = null, b = \"b\" }") + named("b", "password = var.e"), Want: "update fake_thing.b"},
	}},
	rejection("an ephemeral value may not be stored",
		fleeting+thing("tags = { a = nonsensitive(var.e) }")+named("b", "count = length(var.e)")+named("c", "for_each = toset([var.e])")+output("o", "[nonsensitive(var.e)]"),
		"Ephemeral value not allowed; Invalid count argument; Invalid for_each argument; Invalid use of ephemeral value"),
	broken("an ephemeral resource alters its configuration", token("a", `name = "a"`), "Provider produced invalid ephemeral resource instance", fake.On(fake.Open, fake.Set("name", `"A"`))),
	broken("an ephemeral resource fails to close", token("a", `name = "a"`), "In use", fake.On(fake.Close, fake.Fail("In use"))),
	{Name: "queries", Steps: []Step{
		{Command: Query,
			Config: "provider \"fake\" {\n region = \"eu\"\n}\n" + query("none", "") +
				query("two", "limit = 2\ninclude_resource = true\nconfig { names = [\"x\", \"y\", \"z\"] }") +
				query("next", "count = 1\nconfig { names = [list.fake_thing.two.data[1].state.name] }"),
			Want: "list.fake_thing.next[0] finds y (id-y, whole: false), list.fake_thing.two finds x (id-x, whole: true), list.fake_thing.two finds y (id-y, whole: true)"},
	}},
	listing("a query finds an object without an identity", "error: missing identity data in ListResource event for fake_thing", anonymous),
	listing("a query finds an object without its attributes",
		"list.fake_thing.a finds x (id-x, whole: false), list.fake_thing.a finds y (id-y, whole: true)", func(c *fake.Call) { c.Value = cty.NilVal }),
	listing("a query warns between its results", "list.fake_thing.a finds y (id-y, whole: true)", anonymous, fake.Warn("Skipped")),
	listing("a query fails", "error: Throttled", fake.Fail("Throttled")),
}
