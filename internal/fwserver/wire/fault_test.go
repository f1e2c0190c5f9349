package wire_test

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/fwserver/wire"
	"github.com/isoform-tf/isoform/internal/testonly/valuetest"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

func TestBadInputIsRefusedCheaplyAndNotQuoted(t *testing.T) {
	const fiftyMillion = "\x02\xfa\xf0\x80"
	fourMiB := "\x00\x40\x00\x00" + strings.Repeat("\x00", 4<<20) // a length, and room for it
	lists := func(depth int) string { return nested(`["list",`, `"bool"`, "]", depth) }
	wide := `["tuple",[` + strings.Repeat(`"bool",`, 20_000) + `"bool"]]`
	for name, c := range map[string]struct {
		decode      func(*tree.Node, string) (tftypes.Value, error)
		n           *tree.Node
		input, want string
	}{
		"nothing":             {fromMsgPack, server, "", "ends too soon"},
		"cut string":          {fromMsgPack, server, "\x81\xa4name\xa9hunter2", "at name, the data ends too soon"},
		"wrong type":          {fromMsgPack, field("rule"), "\x91\x81\xa5cidrs\xa7hunter2", "at [0].cidrs, the data is not of type list"},
		"not a number":        {fromMsgPack, field("ports"), "\x91\xa7hunter2", "at [0], the text is not a number"},
		"NaN":                 {fromMsgPack, field("size"), "\xcb\x7f\xf8\x00\x00\x00\x00\x00\x01", "NaN"},
		"repeated attribute":  {fromMsgPack, field("main"), "\x82\xa4port\x01\xa4port\x02", "at port, the key occurs twice"},
		"repeated key":        {fromMsgPack, field("tags"), "\x82\xa1k\xa7hunter2\xa1k\xc0", `at ["k"], the key occurs twice`},
		"null key":            {fromMsgPack, field("tags"), "\x81\xc0\xc0", "not of type map"},
		"missing attribute":   {fromMsgPack, field("main"), "\x81\xa4port\x01", "at cidrs, the attribute is missing"},
		"extra attribute":     {fromMsgPack, field("main"), "\x81\xa1x\x01", "at x, the schema has no such"},
		"key of a secret":     {fromMsgPack, server, "\x81\xa7secrets\x81\xa7hunter2\xc3", "at secrets, the data is not"},
		"trailing bytes":      {fromMsgPack, field("on"), "\xc3hunter2", "more data"},
		"long list":           {fromMsgPack, field("zones"), "\xdd" + fiftyMillion, "length of 50000000"},
		"long map":            {fromMsgPack, field("tags"), "\xdf" + fiftyMillion, "length of 50000000"},
		"false list":          {fromMsgPack, field("zones"), "\xdd" + fourMiB, "not of type string"},
		"false map":           {fromMsgPack, field("tags"), "\xdf" + fourMiB, "not of type map"},
		"false object":        {fromMsgPack, server, "\xdf" + fourMiB, "not of type object"},
		"long string":         {fromMsgPack, field("name"), "\xdb\xff\xff\xff\xff", "ends too soon"},
		"long unknown":        {fromMsgPack, field("name"), "\xc9\xff\xff\xff\xff\x0c", "ends too soon"},
		"long at every level": {fromMsgPack, dynamic, typed(nested(`["map",`, `"bool"`, "]", 256)) + strings.Repeat("\xde\xff\xff\xa0", 256) + strings.Repeat("\x01", 1<<16), "not of type bool"},
		"huge number":         {fromMsgPack, field("size"), "\xab1e999999999", "beyond the limits"},
		"tiny number":         {fromMsgPack, field("size"), "\xa81e-30000", "beyond the limits"},
		"bad type":            {fromMsgPack, dynamic, typed(`"hunter2"`) + "\xc0", "type of the dynamic value"},
		"short tuple":         {fromMsgPack, dynamic, typed(`["tuple",["bool"]]`) + "\x90", "does not have 1 elements"},
		"mixed elements":      {fromMsgPack, dynamic, typed(`["set","dynamic"]`) + "\x92" + typed(`"bool"`) + "\xc3" + typed(`"string"`) + "\xa7hunter2", "one type"},
		"deep type":           {fromMsgPack, dynamic, typed(lists(100_000)) + "\xc0", "256 levels"},
		"deep in parts":       {fromMsgPack, dynamic, typed(`["tuple",["dynamic"]]`) + "\x91" + typed(lists(256)) + "\xc0", "256 levels"},
		"endless wrappers":    {fromMsgPack, dynamic, strings.Repeat(typed(`"dynamic"`), 100_000), "256 levels"},
		"nulls of a big type": {fromMsgPack, dynamic, typed(`["list",`+wide+`]`) + "\xdc\xff\xff" + strings.Repeat("\xc0", 0xffff), "too large"},

		"JSON cut":            {fromJSON, server, `{"rule":[{"port":`, "at rule[0].port, the JSON ends too soon"},
		"JSON malformed":      {fromJSON, server, `{"name":hunter2}`, "at name, the JSON is malformed"},
		"JSON wrong type":     {fromJSON, server, `{"on":"hunter2"}`, "at on, the data is not of type bool"},
		"JSON repeated key":   {fromJSON, server, `{"tags":{"k":"hunter2","k":""}}`, `at tags["k"], the key occurs twice`},
		"JSON trailing bytes": {fromJSON, server, `{}"hunter2"`, "more data"},
		"JSON huge number":    {fromJSON, server, `{"size":1e999999999}`, "at size, the number is beyond"},
		"JSON long number":    {fromJSON, server, `{"size":0.` + strings.Repeat("7", 1<<20) + `}`, "at size, the number is beyond"},
		"JSON without a type": {fromJSON, server, `{"any":{"value":"hunter2"}}`, `at any, a dynamic value must have one "type"`},
		"JSON deep type":      {fromJSON, dynamic, `{"value":null,"type":` + lists(257) + `}`, "256 levels"},
		"JSON deeper type":    {fromJSON, dynamic, `{"value":null,"type":` + lists(100_000) + `}`, "256 levels"},
		"JSON big wrappers":   {fromJSON, dynamic, nested(`{"type":"dynamic","value":`, `"`+strings.Repeat("x", 1<<20)+`"`, "}", 200), "too large"},
		"JSON empty objects": {
			fromJSON, dynamic, `{"type":["list",["object",{"a":` + wide + `}]],"value":[` + strings.Repeat("{},", 50_000) + `{}]}`, "too large",
		},

		"flat wrong type": {fromLines, server, "rule.#=1 rule.0.port=hunter2", "at rule[0].port, the text is not a number"},
		"flat scalar":     {fromLines, server, "zones=hunter2", "at zones, the data is not of type list"},
		"flat bad size":   {fromLines, server, "zones.#=-1", "at zones, the number of elements"},
		"flat huge size":  {fromLines, server, "rule.#=50000000", "at rule, there are far fewer"},
		"flat two blocks": {fromLines, server, "main.#=2 main.0.port=1 main.1.port=2", "at main, "},
		"flat dynamic":    {fromLines, server, "any=hunter2", "at any, a flatmap records no type"},
	} {
		t.Run(name, func(t *testing.T) {
			var err error
			if used := valuetest.Allocated(func() { _, err = c.decode(c.n, c.input) }); used > 100<<20 {
				t.Errorf("allocated %d MB", used>>20)
			}
			if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("got %.300v, want %q", err, c.want)
			}
		})
	}
}

func TestEveryPrefixIsRefused(t *testing.T) {
	const state = `{"name":"a","size":0.5,"any":{"type":["set","number"],"value":[1e30]},"tags":{"k":"v"},"rule":[{"port":70000}]}`
	packed := string(encoded(t, server, stored(t, state)).MsgPack)
	for i := range packed {
		if _, err := fromMsgPack(server, packed[:i]); err == nil || !strings.Contains(err.Error(), "ends too soon") {
			t.Errorf("%q: got %v", packed[:i], err)
		}
	}
	for i := range state {
		if _, err := fromJSON(server, state[:i]); err == nil {
			t.Errorf("%s was accepted", state[:i])
		}
	}
}

func TestWhatCannotBeStoredIsReportedAndTheRestSent(t *testing.T) {
	for name, c := range map[string]struct {
		attribute  string
		content    any
		path, sent string
	}{
		"infinity":      {"size", math.Inf(1), "size", `"size":null`},
		"huge number":   {"size", new(big.Float).SetMantExp(big.NewFloat(1), 1<<30), "size", `"size":null`},
		"invalid UTF-8": {"zones", []tftypes.Value{tftypes.NewValue(tftypes.String, "a\xff")}, "zones[0]", `"zones":["a\ufffd"]`},
		"within a set":  {"ports", []tftypes.Value{tftypes.NewValue(tftypes.Number, math.Inf(-1))}, "ports", `"ports":[null]`},
	} {
		t.Run(name, func(t *testing.T) {
			fields := tfvalue.Fields(stored(t, `{"name":"kept"}`))
			fields[c.attribute] = tftypes.NewValue(field(c.attribute).Raw, c.content)
			out, faults := wire.Encode(server, tftypes.NewValue(server.Raw, fields), wire.Stored)
			if len(faults) != 1 || faults[0].Path().String() != c.path {
				t.Errorf("got the faults %v, want one at %s", faults, c.path)
			}
			if got, err := wire.Decode(server, out); err != nil || !got.Equal(stored(t, `{"name":"kept",`+c.sent+`}`)) {
				t.Errorf("sent %s, %v", got, err)
			}
		})
	}
}

func deepObject(depth int) string {
	return typed(nested(`["object",{"a":`, `"bool"`, "}]", depth)) + strings.Repeat("\x81\xa1a", depth) + "\xc3"
}

func TestDeepValuesTakeLinearMemory(t *testing.T) {
	cost := func(depth int) uint64 {
		input := deepObject(depth)
		return valuetest.Allocated(func() {
			v, err := fromMsgPack(dynamic, input)
			if err != nil {
				t.Fatal(err)
			}
			encoded(t, dynamic, v)
		})
	}
	if shallow, deep := cost(32), cost(256); deep > 12*shallow {
		t.Errorf("32 levels take %d bytes, and 256 take %d", shallow, deep)
	}
}

func deepList(depth int) string {
	return typed(nested(`["list",`, `"bool"`, "]", depth)) + strings.Repeat("\x91", depth) + "\xc3"
}

func BenchmarkDeepValue(b *testing.B) {
	for shape, build := range map[string]func(int) string{"object": deepObject, "list": deepList} {
		for _, depth := range []int{16, 64, 256} {
			input := build(depth)
			b.Run(fmt.Sprint(shape, "/", depth), func(b *testing.B) {
				for b.Loop() {
					v, err := fromMsgPack(dynamic, input)
					if err != nil {
						b.Fatal(err)
					}
					wire.Encode(dynamic, v, wire.Stored)
				}
			})
		}
	}
}
