package tfvalue_test

import (
	"math/big"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
)

func parse(t *testing.T, text string) tftypes.Value {
	t.Helper()
	v, err := tfvalue.FromJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func parseAs(t *testing.T, typ tftypes.Type, text string) tftypes.Value {
	t.Helper()
	v, err := tfvalue.Convert(parse(t, text), typ)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

var (
	listOfStrings = tftypes.List{ElementType: tftypes.String}
	setOfStrings  = tftypes.Set{ElementType: tftypes.String}
)

func TestEqualAndHash(t *testing.T) {
	float := func(f float64) tftypes.Value { return tftypes.NewValue(tftypes.Number, big.NewFloat(f)) }
	for _, test := range []struct {
		name             string
		a, b             tftypes.Value
		equal, inAnyForm bool
	}{
		{"a literal and its float", parse(t, `10.4`), float(10.4), true, true},
		{"neighbouring long ids", parse(t, `9007199254740993`), float(9007199254740992), false, false},
		{"composed and decomposed text", parse(t, `"\u00e9"`), parse(t, `"e\u0301"`), true, true},
		{"composed and decomposed keys", parse(t, `{"\u00e9": 1}`), parse(t, `{"e\u0301": 1}`), true, true},
		{"a reordered set", parseAs(t, setOfStrings, `["a", "b"]`), parseAs(t, setOfStrings, `["b", "a"]`), true, true},
		{"a reordered list", parseAs(t, listOfStrings, `["a", "b"]`), parseAs(t, listOfStrings, `["b", "a"]`), false, false},
		{"a list and a tuple", parseAs(t, listOfStrings, `["a"]`), parse(t, `["a"]`), false, true},
		{"null and empty", tfvalue.Null(listOfStrings), parseAs(t, listOfStrings, `[]`), false, false},
		{"nulls of two types", tfvalue.Null(listOfStrings), tfvalue.Null(tftypes.Bool), true, true},
		{"null and unknown", tfvalue.Null(tftypes.Bool), tfvalue.Unknown(tftypes.Bool), false, false},
	} {
		if got := tfvalue.Equal(test.a, test.b); got != test.equal {
			t.Errorf("%s: Equal is %t", test.name, got)
		}
		if got := (tfvalue.Leniency{AnyForm: true}).Equal(test.a, test.b); got != test.inAnyForm {
			t.Errorf("%s: in any form, Equal is %t", test.name, got)
		}
		if test.inAnyForm && tfvalue.Hash(test.a) != tfvalue.Hash(test.b) {
			t.Errorf("%s: the hashes differ", test.name)
		}
	}
}

func TestAccessorsAreTotal(t *testing.T) {
	for _, v := range []tftypes.Value{{}, tfvalue.Null(listOfStrings), tfvalue.Unknown(listOfStrings), tfvalue.Unknown(tftypes.String), tfvalue.NewBool(false)} {
		if tfvalue.Text(v) != "" || tfvalue.Truth(v) || tfvalue.Float(v).Sign() != 0 || tfvalue.Items(v) != nil || tfvalue.Fields(v) != nil {
			t.Errorf("%s does not read as the zero value", v)
		}
		for slot := range tfvalue.Parts(v) {
			t.Errorf("%s has a part at %v", v, slot)
		}
	}
}

func TestJSON(t *testing.T) {
	for text, want := range map[string]string{
		`{"b": [1.50, true, null], "a": {}, "c": []}`: `{"a":{},"b":[1.5,true,null],"c":[]}`,
		`123456789012345678901234567890`:              `123456789012345678901234567890`,
		`"<a&b>"`:                                     `"<a&b>"`,
	} {
		if got, err := tfvalue.ToJSON(parse(t, text), nil); err != nil || string(got) != want {
			t.Errorf("%s comes back as %s and %v, want %s", text, got, err, want)
		}
	}
	for _, text := range []string{``, `[1`, `1 2`, `{"a": 1, "a": 2}`, `1e99999`} {
		if v, err := tfvalue.FromJSON([]byte(text)); err == nil {
			t.Errorf("%q reads as %s", text, v)
		}
	}
}

func TestConvertChangesNoData(t *testing.T) {
	for text, typ := range map[string]tftypes.Type{`[1]`: listOfStrings, `"a"`: setOfStrings, `{"a": "b"}`: listOfStrings, `"1"`: tftypes.Number} {
		if v, err := tfvalue.Convert(parse(t, text), typ); err == nil {
			t.Errorf("%s became %s", text, v)
		}
	}
}
