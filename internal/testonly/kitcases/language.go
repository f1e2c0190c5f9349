package kitcases

import (
	"strings"

	fake "github.com/isoform-tf/isoform/internal/testonly/fakeprovider"
)

const asJSON = `{
  "variable": {"n": {"type": "number", "default": 2}},
  "resource": {"fake_blocks": {"a": {"count": "${var.n}", "name": "web${count.index}", "list": [{"key": "a"}, {"key": "b"}]}}},
  "output": {"ids": {"value": "${fake_blocks.a[*].id}"}}
}`

var heredoc = thing("zone = <<-EOT\n  two\n  lines\n  EOT")

// language holds configurations that Terraform accepts.
var language = []Scenario{
	{Name: "variables, locals, provider block and outputs", Steps: []Step{{
		Want: created, Variables: `spec = { size = "3" }`,
		Config: `variable "spec" { type = object({ size = number, tier = optional(string, "gold") }) }
			variable "region" { default = "eu" }
			variable "token" {
			  default   = "t"
			  sensitive = true
			}
			provider "fake" { region = local.region }
			locals { region = upper(var.region) }
			output "token" {
			  value     = fake_thing.a.zone
			  sensitive = true
			}
			` + thing("size = var.spec.size\ntier = var.spec.tier\nzone = var.token") + output("id", `"${fake_thing.a.id}!"`) + output("none", "null"),
	}}},
	{Name: "count grows, shrinks and goes", Steps: []Step{
		{Config: thing(""), Want: created},
		{Config: thing("count = 2\nsize = count.index == 0 ? null : 1"), Want: "create fake_thing.a[1]"},
		{Config: thing(""), Want: "delete fake_thing.a[1]"},
	}},
	{Name: "for_each with unknown values", Steps: []Step{
		{Config: source + thing("for_each = { x = fake_thing.source.id, y = \"b\" }\ntier = \"${each.key}-${each.value}\"") + output("all", "{ for k, v in fake_thing.a : k => v.tier }"),
			Want: `create fake_thing.a["x"], create fake_thing.a["y"], create fake_thing.source`},
		{Config: source + thing("for_each = toset([\"y\"])\ntier = each.value"), Want: `delete fake_thing.a["x"], update fake_thing.a["y"]`},
	}},
	{Name: "dynamic blocks, known and unknown", Steps: []Step{{
		Want: "create fake_blocks.a, create fake_thing.source",
		Config: source + blocks(`dynamic "list" {
			  for_each = ["a", "b"]
			  content { key = list.value }
			}
			dynamic "set" {
			  for_each = split("-", fake_thing.source.id)
			  iterator = part
			  content { key = part.value }
			}`),
	}}},
	{Name: "data sources are read as early as they can be", Steps: []Step{{
		Want: "create fake_thing.a, read data.fake_lookup.after, read data.fake_lookup.direct, read data.fake_lookup.unknown",
		Config: lookup + thing("zone = data.fake_lookup.d.id") + `locals { name = fake_thing.a.name }
			data "fake_lookup" "unknown" { name = fake_thing.a.id }
			data "fake_lookup" "direct" { name = fake_thing.a.name }
			data "fake_lookup" "indirect" { name = local.name }
			data "fake_lookup" "after" {
			  name       = "y"
			  depends_on = [fake_thing.a]
			}`,
	}}},
	{Name: "provider functions", Steps: []Step{
		{Config: Required + thing(`zone = provider::fake::join("-", "a", 1)`) + output("late", `provider::fake::join("/", fake_thing.a.id, "b")`), Want: created},
		{Config: Required + output("bad", `provider::fake::join("")`), Want: "error: Invalid function argument"},
	}},
	{Name: "built-in functions", Steps: []Step{{Want: "ok", Config: output("all", `[
		length("héllo"), length({ a = 1 }), length([1, 2]), coalesce("", null, "x"), coalesce(null, 1),
		lookup({ a = 1 }, "a"), lookup({ a = 1 }, "b", 2), lookup(tomap({ a = "x" }), "b", null), index(["a", "b"], "b"),
		replace("a.b", ".", "-"), replace("a1b22", "/[0-9]+/", "#"), strrev("abc"), reverse([1, 2]), element(["a", "b"], 3),
		jsonencode({ b = [1.5], a = null }), jsondecode("{\"a\": 1}"), format("%03d %q", 7, "x"), formatlist("%s!", ["a"]),
		try(tonumber("x"), 0), can(regex("^a", "b")), tostring(true), tolist(["a", 1]), toset(["b", "a", "b"]), tobool("true"),
		merge({ a = 1 }, { b = 2 }), flatten([[1], [[2]]]), zipmap(["a"], [1]), range(3), setproduct(["a"], [1, 2]),
		nonsensitive(sensitive("x")), timeadd("2020-01-01T00:00:00Z", "1h"), substr("hello", 1, -1), title("a b"), compact(["", "a"]),
	]`)}}},
	{Name: "an unused provider is not configured", Steps: []Step{
		{Config: "provider \"fake\" {\n region = \"eu\"\n}\n" + output("x", "1"), Break: faults(fake.On(fake.Configure, fake.Fail("No credentials"))), Want: "ok"},
	}},
	{Name: "a configured computed attribute is for the provider to reject", Steps: []Step{{Command: Plan, Config: thing(`etag = "x"`), Want: created}}},
	{Name: "version constraints", Steps: []Step{
		{Command: Plan, Config: requiring(`{ source = "hashicorp/fake", version = ">= 0.1, <2.0.0, != 1.0.0-rc.1" }`) + thing(""), Want: created},
		{Command: Plan, Config: requiring(`"~> 1.0"`) + thing(""), Want: created},
	}},
	{Name: "JSON syntax", Steps: []Step{{Config: asJSON, Want: "create fake_blocks.a[0], create fake_blocks.a[1]"}}},
	{Name: "CRLF line ends and a byte-order mark", Steps: []Step{
		{Config: "\ufeff" + strings.ReplaceAll(heredoc, "\n", "\r\n"), Want: created},
	}},
	{Name: "JSON with CRLF line ends", Steps: []Step{
		{Command: Plan, Config: strings.ReplaceAll(asJSON, "\n", "\r\n"), Want: "create fake_blocks.a[0], create fake_blocks.a[1]"},
	}},
}

func requiring(entry string) string {
	return "terraform {\n required_providers {\n fake = " + entry + "\n }\n}\n"
}

func rejection(name, config, title string) Scenario {
	return Scenario{Name: name, Steps: []Step{{Config: config, Want: "error: " + title}}}
}

// rejected holds configurations that Terraform rejects.
var rejected = []Scenario{
	rejection("unknown argument", thing("colour = 1"), "Unsupported argument"),
	rejection("missing argument", resource("fake_thing", "a", ""), "Missing required argument"),
	rejection("a null required argument is for the provider to reject", resource("fake_thing", "a", "name = null"), "Missing name"),
	rejection("wrong type", thing(`size = "big"`), "Incorrect attribute value type"),
	rejection("missing nested attribute", nested("one = {}"), "Incorrect attribute value type"),
	rejection("too many blocks", blocks(strings.Repeat("list { key = \"a\" }\n", 3)), "Too many list blocks"),
	rejection("unknown resource type", resource("fake_other", "a", ""), "Invalid resource type"),
	rejection("undeclared reference", thing("zone = fake_thing.b.id"), "Reference to undeclared resource"),
	rejection("unknown attribute in a reference", source+thing("count = 0\nzone = fake_thing.source.colour"), "Unsupported attribute"),
	rejection("missing instance key", thing("count = 1")+output("id", "fake_thing.a.id"), "Missing resource instance key"),
	rejection("unknown attribute inside try", thing("count = 1")+output("o", `try(fake_thing.a[0].colour, "x")`), "Unsupported attribute"),
	rejection("unknown attribute in a branch not taken", nested("")+output("o", `true ? "x" : fake_nested.a.map["x"].colour`), "Unsupported attribute"),
	rejection("unknown attribute of an ephemeral resource", `ephemeral "fake_token" "t" { name = "x" }`+"\n"+thing(`password = try(ephemeral.fake_token.t.colour, "x")`), "Unsupported attribute"),
	rejection("index into a set inside try", thing("")+output("o", `try(fake_thing.a.labels[0], "x")`), "Invalid index"),
	rejection("needless instance key", thing("")+output("o", `try(fake_thing.a[0].id, "x")`), "Unexpected resource instance key"),
	rejection("needless instance key in depends_on", source+data("a", "depends_on = [fake_thing.source[0]]"), "Unexpected resource instance key"),
	rejection("unknown attributes of count and path", thing("count = 1\nsize = try(count.idx, path.modul, 1)"), `Invalid "count" attribute; Invalid "path" attribute`),
	rejection("unknown attributes of each", thing("for_each = { x = 1 }\nsize = try(each.val, each[\"value\"], 1)"), `Invalid "each" attribute; Invalid reference`),
	rejection("required_providers twice", Required+Required, "Duplicate required providers configuration"),
	rejection("a misspelt key in required_providers", requiring(`{ versions = "1.0" }`), "Invalid required_providers object"),
	rejection("a list in required_providers", requiring(`["1.0"]`), "Invalid required_providers object"),
	rejection("a version that is none", requiring(`{ version = "latest" }`), "Invalid version constraint"),
	rejection("a source that is none", requiring(`{ source = "a/b/c/fake" }`), "Invalid provider source string"),
	rejection("cycle", resource("fake_thing", "a", "name = fake_thing.b.id")+resource("fake_thing", "b", "name = fake_thing.a.id"), "Cycle"),
	rejection("unknown count", source+thing("count = length(fake_thing.source.id)"), "Invalid count argument"),
	rejection("fractional count", thing("count = 1.5"), "Invalid count argument"),
	rejection("for_each over a list", thing(`for_each = ["a"]`), "Invalid for_each argument"),
	rejection("for_each over unknown keys", source+thing("for_each = toset([fake_thing.source.id])"), "Invalid for_each argument"),
	rejection("sensitive output", thing(`secret = "s"`)+output("s", "fake_thing.a.secret"), "Output refers to sensitive values"),
	rejection("variable without a value", `variable "x" {}`, "No value for required variable"),
	rejection("JSON with a byte-order mark", "\ufeff"+asJSON, "Invalid start of value; Root value must be object"),
	{
		Name: "state of a newer provider", State: stored(`"schema_version": 2, "attributes": {"id": "1", "name": "web"}`),
		Steps: []Step{{Config: thing(""), Want: "error: Resource instance managed by newer provider version"}},
	},
}
