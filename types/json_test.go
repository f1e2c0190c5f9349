package types_test

import (
	"cmp"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/testonly/valuetest"
	"github.com/isoform-tf/isoform/types"
)

var documents = map[string]string{ // to how they are written, if that differs
	`null`:                               "",
	`{"":{},"a":[1,"<b>",null,[],true]}`: "",
	`[9007199254740993,10.4,0.1234567890123456789012345678901]`: "",
	`-123456789012345678901234567890123456789`:                  "",
	`0.000000000931322574615478515625`:                          "",
	`[1e30,1.50,1E-3]`:                                          `[1000000000000000000000000000000,1.5,0.001]`,
	"\ufeff{\r\n\t\"b\": 1,\r\n\t\"a\": \"\\u00e9\"\r\n}\r\n":   "{\"a\":\"\u00e9\",\"b\":1}",
	strings.Repeat("[", 256) + strings.Repeat("]", 256):         "",
}

func TestJSONSurvivesADynamicValue(t *testing.T) {
	for in, want := range documents {
		v, err := types.DynamicFromJSON([]byte(in))
		if err != nil {
			t.Errorf("%s: %v", in, err)
		}
		if got, err := types.DynamicToJSON(v); err != nil || string(got) != cmp.Or(want, in) {
			t.Errorf("%s came back as %s, %v", in, got, err)
		}
	}
}

func TestDynamicFromJSONRefuses(t *testing.T) {
	for in, want := range map[string]string{
		``:                          "ends too soon",
		`["hunter2"`:                "ends too soon",
		`["hunter2",]`:              "malformed after byte 11",
		`{} "hunter2"`:              "more data",
		`{"hunter2":1,"hunter2":1}`: "repeats the key that ends at byte 22",
		`[1e999999999]`:             "before byte 12, the number is beyond",
		"\xff\xfe1\x00":             "not UTF-8",
		strings.Repeat("[", 257):    "256 levels",
	} {
		if _, err := types.DynamicFromJSON([]byte(in)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.30s: got %v, want %q", in, err, want)
		}
	}
}

func TestDynamicToJSON(t *testing.T) {
	for want, v := range map[string]attr.Value{
		`[0.1]`:                     setOf(0.1),
		`{"k":null}`:                types.NewMap(map[string]types.String{"k": {}}),
		"cannot hold an unknown":    list(types.StringUnknown()),
		"cannot hold infinity":      types.Float64Value(math.Inf(1)),
		"NaN":                       types.Float64Value(math.NaN()),
		"beyond the limits":         types.NumberValue(new(big.Float).SetMantExp(big.NewFloat(1), 1<<30)),
		"cannot hold a string that": str("a\xff"),
	} {
		got, err := types.DynamicToJSON(types.DynamicValue(v))
		if string(got) != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestDeepDynamicValuesTakeLinearMemory(t *testing.T) {
	cost := func(depth int) uint64 {
		text := strings.Repeat(`{"a":[`, depth/2) + strings.Repeat("]}", depth/2)
		return valuetest.Allocated(func() {
			v, _ := types.DynamicFromJSON([]byte(text))
			if got, err := types.DynamicToJSON(v); string(got) != text || !v.Equal(as[types.Dynamic](t, v)) {
				t.Fatalf("got %s, %v", got, err)
			}
		})
	}
	if shallow, deep := cost(32), cost(256); deep > 12*shallow {
		t.Errorf("32 levels take %d bytes, and 256 take %d", shallow, deep)
	}
}

func FuzzDynamicJSON(f *testing.F) {
	for in := range documents {
		f.Add([]byte(in))
	}
	f.Fuzz(func(t *testing.T, in []byte) {
		v, err := types.DynamicFromJSON(in)
		if err != nil {
			return
		}
		out, err := types.DynamicToJSON(v)
		if err != nil {
			t.Fatal(err)
		}
		if back, err := types.DynamicFromJSON(out); err != nil || !back.Equal(v) {
			t.Fatalf("%s came back as %s, %v", in, out, err)
		}
	})
}
