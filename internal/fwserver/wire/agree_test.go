package wire_test

import (
	"bytes"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/isoform-tf/isoform/internal/fwserver/wire"
	"github.com/isoform-tf/isoform/internal/testonly/valuetest"
	"github.com/isoform-tf/isoform/internal/tfvalue"
)

func TestRandomValuesAgreeWithTftypes(t *testing.T) {
	s := valuetest.New(3)
	s.Dynamics = true
	for range 3000 {
		s.Unknowns = s.IntN(2) == 0
		typ := s.Type(4)
		n, v := node(typ), s.Value(typ)
		theirs, err := tfprotov6.NewDynamicValue(typ, v)
		if err != nil {
			t.Fatal(err)
		}
		want, err := theirs.Unmarshal(typ)
		if err != nil {
			t.Fatal(err)
		}

		if got, err := wire.Decode(n, &theirs); err != nil || !got.Equal(want) {
			t.Fatalf("decoded %s, %v\nwant %s", got, err, want)
		}
		ours := encoded(t, n, v)
		if got, err := ours.Unmarshal(typ); err != nil || !got.Equal(want) {
			t.Fatalf("encoded %s, %v\nwant %s", got, err, want)
		}
		if !bytes.Equal(ours.MsgPack, encoded(t, n, v.Copy()).MsgPack) {
			t.Fatalf("%s has two encodings", v)
		}

		if !v.IsFullyKnown() {
			continue
		}
		text, err := tfvalue.ToJSON(v, typ)
		if err != nil {
			t.Fatal(err)
		}
		state := tfprotov6.RawState{JSON: text}
		if want, err = state.Unmarshal(typ); err != nil {
			t.Fatal(err)
		}
		if got, err := wire.DecodeStored(n, &state); err != nil || !got.Equal(want) || !tfvalue.Equal(got, v) {
			t.Fatalf("%s gave %s, %v\nwant %s", text, got, err, want)
		}
	}
}

func TestRefinedUnknownsArePlainUnknowns(t *testing.T) {
	for _, v := range []cty.Value{
		cty.UnknownVal(cty.String).RefineNotNull(),
		cty.UnknownVal(cty.String).Refine().StringPrefix("https://example.com/a/long/prefix/").NewValue(),
		cty.UnknownVal(cty.Number).Refine().NumberRangeInclusive(cty.Zero, cty.NumberFloatVal(2.5)).NewValue(),
		cty.UnknownVal(cty.List(cty.Bool)).Refine().CollectionLengthLowerBound(1).NewValue(),
	} {
		pair := cty.TupleVal([]cty.Value{v, cty.True}) // the second shows that the first was skipped whole
		data, err := ctymsgpack.Marshal(pair, cty.DynamicPseudoType)
		if err != nil {
			t.Fatal(err)
		}
		got, err := fromMsgPack(dynamic, string(data))
		if items := tfvalue.Items(got); err != nil || items[0].IsKnown() || !tfvalue.Truth(items[1]) {
			t.Errorf("%#v: got %s, %v", v, got, err)
		}
	}
}

// Providers that turn JSON into a dynamic value often wrap every level.
func TestDynamicValuesWithinOneAnother(t *testing.T) {
	wrapper := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"a": tfvalue.DynamicType}}
	v := tftypes.NewValue(tftypes.Bool, true)
	for range tfvalue.MaxDepth {
		v = tftypes.NewValue(wrapper, map[string]tftypes.Value{"a": v})
	}
	out := encoded(t, dynamic, v)
	if got, err := wire.Decode(dynamic, out); err != nil || !tfvalue.Equal(got, v) {
		t.Errorf("msgpack: %v", err)
	}
	text, _ := tfvalue.ToJSON(tfvalue.Fields(v)["a"], tfvalue.DynamicType)
	core, err := ctymsgpack.Unmarshal(out.MsgPack, cty.DynamicPseudoType)
	if err != nil {
		t.Fatal(err)
	}
	state, _ := ctyjson.Marshal(core.GetAttr("a"), cty.DynamicPseudoType)
	for _, text := range [][]byte{text, state} {
		if got, err := fromJSON(dynamic, string(text)); err != nil || !tfvalue.Equal(got, tfvalue.Fields(v)["a"]) {
			t.Errorf("%.40s: %v", text, err)
		}
	}

	if _, faults := wire.Encode(dynamic, tftypes.NewValue(wrapper, map[string]tftypes.Value{"a": v}), wire.Stored); len(faults) != 1 {
		t.Errorf("one level more could never be read again, but the faults are %v", faults)
	}
}

func TestEmptyBlocksAreNullToProvidersOnly(t *testing.T) {
	state := `{"rule":[],"allow":[],"zones":[]}`
	empty, null := stored(t, state), stored(t, `{"zones":[]}`)
	out := encoded(t, server, null)
	if got, err := out.Unmarshal(server.Raw); err != nil || !got.Equal(empty) {
		t.Errorf("sent %s, %v", got, err)
	}
	if got, err := wire.Decode(server, out); err != nil || !got.Equal(null) {
		t.Errorf("received %s, %v", got, err)
	}
	if got, err := wire.DecodeStored(server, &tfprotov6.RawState{JSON: []byte(state)}); err != nil || !got.Equal(empty) {
		t.Errorf("stored state became %s, %v", got, err)
	}
}

func TestStoredStateOfAnotherSchema(t *testing.T) {
	state := `{"gone":{"a":[1]},"name":7,"size":"1.5","on":"true","rule":[{"gone":1}]}`
	got, err := wire.DecodeStored(server, &tfprotov6.RawState{JSON: []byte(state)})
	if want := stored(t, `{"name":"7","size":1.5,"on":true,"rule":[{}]}`); err != nil || !got.Equal(want) {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestFlatmapState(t *testing.T) {
	for lines, want := range map[string]string{
		"":                                            `{}`,
		"name=a.b on=true size=10.4 old=x":            `{"name":"a.b","on":true,"size":10.4}`,
		"name= on=0 size=":                            `{"name":"","on":false}`,
		"zones.#=0 ports.#=0 tags.%=0":                `{"zones":[],"ports":[],"tags":{}}`,
		"zones.#=2 zones.1=b zones.0=a":               `{"zones":["a","b"]}`,
		"zones.#=3 zones.0=a zones.2=c":               `{"zones":["a",null,"c"]}`,
		"zones.#=1 zones.0=a zones.1=old":             `{"zones":["a"]}`,
		"zones.#=0 zones.0=old":                       `{"zones":[]}`,
		"zones.#=1 zones.8731=once-a-set":             `{"zones":["once-a-set"]}`,
		"zones.#=11 zones.0=a zones.2=c zones.10=k":   `{"zones":["a",null,"c",null,null,null,null,null,null,null,"k"]}`,
		"ports.#=2 ports.1889=80 ports.~42=443":       `{"ports":[80,443]}`,
		"tags.%=2 tags.a.b=1 tags.#=2":                `{"tags":{"a.b":"1","#":"2"}}`,
		"tags.#=1 tags.a=1":                           `{"tags":{"a":"1"}}`,
		"groups.%=1 groups.a.#=1 groups.a.0=x":        `{"groups":{"a":["x"]}}`,
		"main.port=1":                                 `{"main":{"port":1}}`,
		"main.#=1 main.0.port=1":                      `{"main":{"port":1}}`,
		"main.#=0":                                    `{}`,
		"rule.#=2 rule.1.cidrs.#=1 rule.1.cidrs.0=x":  `{"rule":[{},{"cidrs":["x"]}]}`,
		"allow.#=2 allow.77.port=1 allow.5.cidrs.#=0": `{"allow":[{"port":1},{"cidrs":[]}]}`,
		"allow.#=1":                                   `{"allow":[{}]}`,
	} {
		if got, err := fromLines(server, lines); err != nil || !got.Equal(stored(t, want)) {
			t.Errorf("%s: got %s, %v\nwant %s", lines, server.Format(got), err, want)
		}
	}
}
