package semantic_test

import "strings"

// The rule of package yaml is held to the same laws as the others, by the same tests.
var yamlClasses = [][]string{
	{
		`{"a": 1, "b": ["x", "z"]}`, "b:\n  - x\n  - 'z'\na: 1 # one\n", "---\na: 1\nb: [x, z]\n...\n",
		"\uFEFFa: 1\r\nb:\r\n- x\r\n- z\r\n", `!!map {"b":!!seq ["x","z"],"a":1.0}`,
	},
	{`{"a": 1, "b": ["z", "x"]}`}, {`{"a": "1"}`, "a: '1'", "a: !!str 1"}, {`{"a": 1}`}, {`{"A": 1}`}, {`{"1": 1}`}, {`{1: 1}`},
	{`{"a": {"b": 1}}`, "a:\n  b: 1"}, {`{"a": null, "b": 1}`, "a:\nb: 1", "a: ~\nb: 1"}, {`{"b": 1}`},
	{"", "# nothing\n"}, {"null", "~", "---\n"}, {`"null"`}, {`""`, "''"}, {"{}"}, {"[]"}, {"true", "True"}, {`"true"`}, {"false", "FALSE"},

	{"1\n---\n2", "---\n1\n...\n---\n2\n"}, {"2\n---\n1"}, {"1\n---\n3"}, {"1"}, {"[1, 2]"}, {"1\n---\nnull", "1\n---\n"},

	{"16", "0x10", "+16", "1.6e1", "16."}, {"0.1"}, {"0.10000000000000001"}, {"9007199254740992"}, {"9007199254740993"},
	{"18446744073709551616", "0x10000000000000000"}, {"18446744073709551617"}, {"1e999999999"}, {".inf", "+.INF"}, {"-.inf"}, {".nan", ".NaN"},

	// YAML 1.1 and 1.2 disagree on these.
	{"yes"}, {`"yes"`}, {"on"}, {"no"}, {"0644"}, {"644"}, {"420"}, {"0o644"}, {`"0644"`}, {"1_000"}, {"1000"}, {`"1_000"`},
	{"[22:22]", "- 22:22"}, {`["22:22"]`}, {"2030-01-01"}, {`"2030-01-01"`}, {"{2030-01-01 10:00:00 +1: 1}", "2030-01-01 10:00:00 +1: 1"},

	{`"a\nb\n"`, "|\n  a\n  b\n"}, {`"a\nb"`, "|-\n  a\n  b\n"}, {`"a b\n"`, ">\n  a\n  b\n"}, {`"a b"`, "a\n b"}, {`"10.0.0.1"`, "10.0.0.1"},
	{"{\"\u03a9\": \"\u00e9\"}", `"\u2126": "e\u0301"`, "\u2126: e\u0301"}, {`"\\u2126"`, `'\u2126'`}, {`"\x00\u0085"`, `"\0\N"`},
	{`{? "` + strings.Repeat("k", 1100) + `": 1}`},

	{`!<%21Ref> "a"`, "!Ref a", "!Ref 'a'"}, {`!<%21Sub> "a"`}, {`"a"`}, {`!<%21Ref> ["a"]`, "!Ref\n- a"}, {`["a"]`}, {`!<%21%21binary> "YQ=="`, "!!binary YQ=="},

	{`[{"a": 1}, {"a": 1}]`, "- &x {a: 1}\n- *x", "- &other {a: 1}\n- <<: *other"},
	{`{"a": 1, "b": 2, "c": 3}`, "a: 1\n<<: [{a: 0, b: 2}, {b: 0, c: 3}]"}, {`{"<<": {"a": 1}}`},
}

var yamlInvalid = map[string]string{
	"a: 1\nb: 2\n'a': 1": "line 3, column 1: a duplicate key", "a: 1\n---\n[": "not valid YAML", "a:\n\tb: 1": "near line 2", "a:\n\t- 1": "tabs",
	"a: 'b": "quote", "a: b: c": "mapping values", "a: *b": "no anchor", "&a [*a]": "its own anchor", "a: {{ name }}": "template",
	"<<: 1": "merge key", "<<: [[]]": "merge key", "a: \xff": "UTF-8", "\xff\xfea\x00": "UTF-8", "a: \x00": "control characters",
}
