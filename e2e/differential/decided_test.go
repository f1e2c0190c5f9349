package differential_test

import (
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// A decision is a difference that isoform makes on purpose. Its name is the one on the manual's
// switching page. Each must show, exactly as listed.
type decision struct {
	name  string
	prior string // a state of broad_quirk in JSON, or "null"
	edit  string // its next configuration
	want  []difference
}

const numbers = "Numbers compare as in Terraform"

var etagKept = difference{"PlannedState.etag", "unknown", `"1"`}

var decisions = []decision{
	{"Semantic equality in plans", `{"etag": "1", "json": "[1,2]"}`, `{"json": "[ 1, 2 ]"}`, nil},
	{"Late changes mark computed values", `{"etag": "1", "status": "stopped"}`, `{}`, []difference{{"PlannedState.etag", `"1"`, "unknown"}}},
	{"Plans settle", `{"etag": "1", "folded": "a"}`, `{"folded": "A"}`, []difference{etagKept}},
	{
		"Set elements pair by content",
		`{"etag": "1", "set": [{"name": "a", "uid": "A"}, {"name": "b", "uid": "B"}]}`, `{"set": [{"name": "b"}, {"name": "c"}]}`,
		[]difference{{"PlannedState.set", `{{name="b" uid="B"} {name="c" uid="B"}}`, `{{name="b" uid="B"} {name="c" uid=unknown}}`}},
	},
	{
		"New elements have no prior",
		`{"etag": "1", "map": {"k": {"name": "a", "uid": "A"}}}`, `{"map": {"k": {"name": "a"}, "l": {"name": "b"}}}`,
		[]difference{{"PlannedState.map.l.uid", "null", "unknown"}},
	},
	{
		"Defaults in sets", `null`, `{"flags": [{"a": true}]}`,
		[]difference{{"PlannedState.flags", `{{a=true b=false uid=null}}`, `{{a=true b=false uid=unknown}}`}},
	},
	{
		"Defaults in sets", `{"etag": "1", "flags": [{"a": true, "b": false, "uid": "A"}]}`, `{"flags": [{"a": true}]}`,
		[]difference{etagKept, {"PlannedState.flags", `{{a=false b=false uid="A"}}`, `{{a=true b=false uid="A"}}`}},
	},
}

func TestDecidedDifferences(t *testing.T) {
	for _, d := range decisions {
		t.Run(d.name, func(t *testing.T) {
			o := newPair(t, 6).object("broad_quirk")
			o.state = must(ctyjson.Unmarshal([]byte(d.prior), o.value))
			wantDifferences(t, o, must(ctyjson.Unmarshal([]byte(d.edit), o.value)), d.want)
		})
	}

	t.Run(numbers, func(t *testing.T) {
		o := newPair(t, 6).object("broad_quirk")
		prior := must(ctyjson.Unmarshal([]byte(`{"etag": "1"}`), o.value)).AsValueMap()
		prior["ratio"] = cty.NumberFloatVal(10.4) // JSON cannot say that it is a float64.
		o.state = cty.ObjectVal(prior)
		wantDifferences(t, o, must(ctyjson.Unmarshal([]byte(`{"ratio": 10.4}`), o.value)), []difference{etagKept})
	})
}

func wantDifferences(t *testing.T, o *object, config cty.Value, want []difference) {
	t.Helper()
	var got []difference
	o.judge = func(_ string, differences []difference) { got = differences }
	o.plan(config)
	if !slices.Equal(got, want) {
		t.Errorf("got the differences:%v\nwant:%v", got, want)
	}
}
