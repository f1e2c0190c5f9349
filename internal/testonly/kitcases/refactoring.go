package kitcases

import (
	fake "github.com/isoform-tf/isoform/internal/testonly/fakeprovider"
)

func moved(from, to string) string { return "moved {\nfrom = " + from + "\nto = " + to + "\n}\n" }

func removed(from, destroy string) string {
	return "removed {\nfrom = " + from + lifecycle("destroy = "+destroy) + "\n}\n"
}

func importing(to, how string) string { return "import {\nto = " + to + "\n" + how + "\n}\n" }

const refactoredJSON = `{
  "resource": {"fake_thing": {
    "b": {"name": "other", "lifecycle": {"ignore_changes": ["name"]}},
    "c": {"name": "web", "lifecycle": {"replace_triggered_by": ["fake_thing.b"], "ignore_changes": "all"}}}},
  "moved": [{"from": "fake_thing.a", "to": "fake_thing.b"}],
  "import": [{"to": "fake_thing.c", "id": "7"}]
}`

var storedThing = stored(`"schema_version": 1, "attributes": {"id": "1", "name": "web"}, "identity_schema_version": 1, "identity": {"id": "1"}`)

// refactoring holds import, moved and removed blocks.
var refactoring = []Scenario{
	{Name: "import blocks", Steps: []Step{{
		Break: faults(remote), Want: "create fake_thing.b[\"z\"], update fake_thing.c",
		Config: thing("") + importing("fake_thing.a", `id = "1"`) +
			resource("fake_thing", "b", "name = \"web\"\nfor_each = toset([\"x\", \"y\", \"z\"])") +
			importing("fake_thing.b[each.value]", "for_each = [\"x\", \"y\"]\nidentity = { id = \"${each.key}-${each.value}\" }") +
			lookup + named("c", "") + importing("fake_thing.c", "id = data.fake_lookup.d.id"),
	}}},
	rejection("import to no block", thing("count = 0")+importing("fake_thing.a[0]", `id = "1"`), "Configuration for import target does not exist"),
	rejection("import by an unknown id", source+thing("")+importing("fake_thing.a", "id = fake_thing.source.id"), "Invalid import id argument"),
	{Name: "moved and removed blocks", Steps: []Step{
		{Config: named("a", "") + named("many", "count = 2") + named("keyed", "count = 1") + named("typed", "") + named("kept", "") + named("gone", "") + named("x", "") + named("y", ""),
			Want: created + ", create fake_thing.gone, create fake_thing.kept, create fake_thing.keyed[0], create fake_thing.many[0], create fake_thing.many[1], " +
				"create fake_thing.typed, create fake_thing.x, create fake_thing.y"},
		{Want: "delete fake_thing.gone, delete fake_thing.several[1], delete fake_thing.x, forget fake_thing.kept, update fake_thing.c, update fake_thing.several[0]",
			Config: Required + moved("fake_thing.b", "fake_thing.c") + moved("fake_thing.a", "fake_thing.b") + named("c", "") +
				moved("fake_thing.many", "fake_thing.several") + named("several", "count = 1") +
				moved("fake_thing.keyed[0]", `fake_thing.keyed["k"]`) + named("keyed", "for_each = { k = 1 }") +
				moved("fake_thing.typed", "fake_nested.typed") + resource("fake_nested", "typed", `name = "typed"`) +
				moved("fake_thing.x", "fake_thing.y") + named("y", "") +
				removed("fake_thing.kept", "false") + removed("fake_thing.gone", "true")},
	}},
	{Name: "a move that the provider cannot make", State: storedThing, Steps: []Step{
		{Command: Plan, Config: moved("fake_thing.a", "fake_nested.a") + nested(""), Break: faults(fake.On(fake.Move, fake.Nth(fake.Set("id", "unknown"), 1))), Want: "error: Provider returned invalid value"},
		{Command: Plan, Break: faults(fake.On(fake.Move, fake.Fail("No mover"))), Want: "error: No mover"},
	}},
	{Name: "references in JSON syntax", State: storedThing, Steps: []Step{{Config: refactoredJSON, Break: faults(remote), Want: "ok"}}},
	rejection("a move from what is still there", thing("")+named("b", "")+moved("fake_thing.a", "fake_thing.b"), "Moved object still exists"),
	rejection("a move from a block without instances", thing("count = 0")+named("b", "")+moved("fake_thing.a", "fake_thing.b"), "Moved object still exists"),
	rejection("a move from a key that is an expression", named("b", "")+moved("fake_thing.a[1+1]", "fake_thing.b"), "Invalid expression"),
	{Name: "an instance moves before its resource", Steps: []Step{
		{Config: thing("count = 1"), Want: "create fake_thing.a[0]"},
		{Config: named("b", "count = 1") + named("c", "") + moved("fake_thing.a", "fake_thing.b") + moved("fake_thing.a[0]", "fake_thing.c"), Want: "create fake_thing.b[0], update fake_thing.c"},
		{Command: Plan, Config: named("d", "count = 1") + named("e", "") + moved("fake_thing.b[0]", "fake_thing.e") + moved("fake_thing.b", "fake_thing.d"),
			Want: "create fake_thing.d[0], delete fake_thing.c, update fake_thing.e"},
	}},
	{Name: "of two removed blocks, the first counts", State: storedThing, Steps: []Step{
		{Command: Plan, Config: removed("fake_thing.a", "false") + removed("fake_thing.a", "true"), Want: "forget fake_thing.a"},
		{Command: Plan, Config: removed("fake_thing.a", "true") + removed("fake_thing.a", "false"), Want: "delete fake_thing.a"},
	}},
	rejection("moves in a circle", moved("fake_thing.a", "fake_thing.b")+moved("fake_thing.b", "fake_thing.a"), "Cyclic dependency in move statements"),
	rejection("two moves from one place", moved("fake_thing.a", "fake_thing.b")+moved("fake_thing.a", "fake_thing.c"), "Ambiguous move statements"),
	rejection("removal of what is still there", thing("")+removed("fake_thing.a", "false"), "Removed resource still exists"),
}
