package kitcases

import (
	fake "github.com/isoform-tf/isoform/internal/testonly/fakeprovider"
)

func named(name, body string) string {
	return resource("fake_thing", name, "name = \""+name+"\"\n"+body)
}

func lifecycle(body string) string { return "\nlifecycle {\n" + body + "\n}" }

func ignoring(paths string) string { return lifecycle("ignore_changes = " + paths) }

func triggeredBy(references string) string {
	return lifecycle("replace_triggered_by = [" + references + "]")
}

var createFirst = lifecycle("create_before_destroy = true")

// generation is a resource that a new zone replaces, and whose id shows that.
func generation(zone string) string {
	return resource("fake_thing", "a", "name = \""+zone+"\"\nzone = \""+zone+"\""+createFirst)
}

func data(name, body string) string { return resource("terraform_data", name, body) }

// metaArguments holds the lifecycle block and terraform_data.
var metaArguments = []Scenario{
	{Name: "ignore_changes", Steps: []Step{
		{Want: "create fake_nested.a, create fake_thing.all, create fake_thing.dot, create fake_thing.keys, create fake_thing.null, create fake_thing.part, create fake_thing.zone",
			Config: named("all", "size = 1") + named("keys", "tags = { a = 1, b = 1, c = 1 }") + named("dot", "tags = { a = 1 }\nextra = { a = 1, b = 1 }") + named("null", "tags = { a = 1 }") +
				named("part", "ports = [1]") + named("zone", "zone = \"a\"\nsize = 1") + nested(`list = [{ key = "a" }]`)},
		{Want: "replace fake_thing.zone, update fake_thing.dot, update fake_thing.part",
			Config: named("all", "zone = \"b\"\npassword = \"p\""+ignoring("all")) +
				named("keys", "tags = { a = 2, c = 1, d = 2 }"+ignoring(`[tags["a"], tags["b"], tags["d"]]`)) +
				named("dot", "tags = { a = 2 }\nextra = { a = 2, b = 2 }\nsize = 1"+ignoring(`[tags.a, extra["a"], extra.b, "size"]`)) +
				named("null", ignoring(`[tags["a"]]`)) +
				named("part", "ports = [2, 3]\npassword = \"p\""+ignoring("[ports[0], ports[1], password, tier]")) +
				named("zone", "zone = \"b\"\nsize = 2"+ignoring("[size]")) +
				nested(`list = [{ key = "b" }]`+ignoring("[list[0].key]"))},
	}},
	{Name: "ignore_changes holds SDKv2 to the prior value", Steps: []Step{
		{Config: thing("size = 1" + ignoring("[size]")), Want: created},
		{Command: Plan, Break: faults(fake.Legacy, plans("size", "2")), Want: "ok"},
	}},
	{Name: "ignore_changes keeps a value as sensitive as it was", Steps: []Step{
		{Config: named("was", `zone = sensitive("a")`) + named("is", `zone = "a"`), Want: "create fake_thing.is, create fake_thing.was"},
		{Config: named("was", `zone = "b"`+ignoring("[zone]")) + named("is", `zone = sensitive("b")`+ignoring("[zone]")), Want: "ok"},
		{Config: named("was", `zone = "b"`+ignoring("all")) + named("is", `zone = sensitive("b")`+ignoring("all")), Want: "ok"},
	}},
	{Name: "create_before_destroy cannot reverse a dependency", Steps: []Step{
		{Config: named("a", `zone = "a"`) + named("b", "zone = fake_thing.a.id"), Want: created + ", create fake_thing.b"},
		{Command: Plan, Config: named("a", "zone = fake_thing.b.id") + named("b", `zone = "b"`+createFirst), Want: "error: Cycle"},
	}},
	rejection("replace_triggered_by an attribute of no one instance", named("b", "count = 1")+thing(triggeredBy("fake_thing.b.id")), "no change found for fake_thing.b in the root module"),
	rejection("ignore_changes of no attribute", thing(ignoring("[colour]")), "Unsupported attribute"),
	{Name: "replace_triggered_by", Steps: []Step{
		{Config: triggers("1"), Want: "create fake_thing.idle, create fake_thing.pair[0], create fake_thing.pair[1], create fake_thing.size, " +
			"create fake_thing.source[0], create fake_thing.source[1], create fake_thing.whole"},
		{Config: triggers("2"), Want: "replace fake_thing.pair[1], replace fake_thing.size, replace fake_thing.whole, update fake_thing.source[1]"},
	}},
	rejection("mistakes in a lifecycle block", thing(triggeredBy("fake_thing.b[var.v]"))+"data \"fake_lookup\" \"d\" {\n name = \"x\""+createFirst+"\n}\n",
		"Invalid data resource lifecycle argument; Invalid reference in replace_triggered_by expression"),
	{Name: "create_before_destroy", Steps: []Step{
		{Config: generation("one"), Want: created},
		{Config: generation("two"), Want: "replace fake_thing.a"},
		{Config: generation("three"), Break: faults(fake.On(fake.Create, fake.Nth(fake.Fail("Refused"), 3), fake.Nth(fake.Null, 3))), Want: "error: Refused"},
		{Break: faults(fake.On(fake.Delete, fake.Nth(fake.Fail("In use"), 2))), Want: "error: In use"},
		{Want: "delete fake_thing.a"},
	}},
	{Name: "create_before_destroy spreads, and keeps what may be in use", Steps: []Step{
		{Config: chain("one"), Want: created + ", create fake_thing.base, create fake_thing.user"},
		{Config: chain("two"), Break: faults(fake.On(fake.Update, fake.Fail("Refused"), fake.Prior)), Want: "error: Refused"},
	}},
	{Name: "terraform_data", Steps: []Step{
		{Config: holders(`"a"`), Want: created + ", create terraform_data.empty, create terraform_data.region, create terraform_data.trigger, create terraform_data.value"},
		{Config: holders(`"b"`), Want: "replace fake_thing.a, replace terraform_data.trigger, update terraform_data.value"},
		{Command: Destroy, Want: "ok"},
	}},
	accepted("terraform_data needs no provider", data("a", "input = 1"), "create terraform_data.a"),
}

func triggers(size string) string {
	return named("source", "count = 2\nsize = count.index * "+size) +
		named("whole", triggeredBy("fake_thing.source")) +
		named("pair", "count = 2"+triggeredBy("fake_thing.source[count.index]")) +
		named("size", triggeredBy("fake_thing.source[1].size")) +
		named("idle", triggeredBy("fake_thing.source[1].id, fake_thing.source[0]"))
}

// chain has user depend on a, which asks for create_before_destroy, and a on base.
func chain(zone string) string {
	return resource("fake_thing", "base", "name = \"base-"+zone+"\"\nzone = \""+zone+"\"") +
		thing("zone = fake_thing.base.id"+createFirst) + named("user", "tier = fake_thing.a.zone")
}

func holders(value string) string {
	return data("empty", "") + data("region", `input = "eu"`) + data("value", "input = { a = ["+value+"] }") + data("trigger", "triggers_replace = "+value) +
		"provider \"fake\" {\n region = terraform_data.region.output\n}\n" +
		thing("provider = fake\ntier = terraform_data.value.output.a[0]"+triggeredBy("terraform_data.trigger"))
}
