package wire_test

import (
	"bytes"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/fwserver/wire"
	"github.com/isoform-tf/isoform/internal/testonly/valuetest"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// mustTravel checks that a decoded value fits its node and can be sent on unchanged.
func mustTravel(t *testing.T, n *tree.Node, v tftypes.Value) {
	t.Helper()
	if !n.Fits(v) {
		t.Fatalf("%s is not of type %s", v, n.Raw)
	}
	out := encoded(t, n, v)
	back, err := wire.Decode(n, out)
	if err != nil || !tfvalue.Equal(back, v) {
		t.Fatalf("%s came back as %s, %v", v, back, err)
	}
	if again := encoded(t, n, back); !bytes.Equal(again.MsgPack, out.MsgPack) {
		t.Fatalf("%q was sent again as %q", out.MsgPack, again.MsgPack)
	}
}

// fuzzDecode compares with tftypes on whatever both accept. The input is a dynamic
// value, so it chooses its own type.
func fuzzDecode(f *testing.F, seed func(tftypes.Value) []byte, wrap func([]byte) *tfprotov6.DynamicValue) {
	s := valuetest.New(4)
	s.Dynamics = true
	for range 40 {
		f.Add(seed(s.Value(s.Type(3))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := wire.Decode(dynamic, wrap(data))
		if err != nil {
			return
		}
		mustTravel(t, dynamic, got)
		if want, ok := reference(wrap(data)); ok && !tfvalue.Equal(got, want) {
			t.Fatalf("got %s, but tftypes gives %s", got, want)
		}
	})
}

func reference(in *tfprotov6.DynamicValue) (v tftypes.Value, ok bool) {
	defer func() { _ = recover() }() // tftypes panics on some input
	v, err := in.Unmarshal(tfvalue.DynamicType)
	return v, err == nil
}

func FuzzMsgPack(f *testing.F) {
	f.Add([]byte(typed(`["list","dynamic"]`) + "\x92" + typed(`"number"`) + "\xca\x3f\x00\x00\x01" + typed(`"number"`) + "\xc7\x03\x0c\x81\x01\xc2"))
	fuzzDecode(f, func(v tftypes.Value) []byte {
		out, _ := wire.Encode(dynamic, v, wire.Passing)
		return out.MsgPack
	}, func(data []byte) *tfprotov6.DynamicValue { return &tfprotov6.DynamicValue{MsgPack: data} })
}

func FuzzJSON(f *testing.F) {
	f.Add([]byte(`{"value":[{"type":"number","value":"1e3"}],"type":["set","dynamic"]}`))
	fuzzDecode(f, func(v tftypes.Value) []byte {
		text, _ := tfvalue.ToJSON(v, tfvalue.DynamicType)
		return text
	}, func(data []byte) *tfprotov6.DynamicValue { return &tfprotov6.DynamicValue{JSON: data} })
}

func FuzzFlatmap(f *testing.F) {
	f.Add("name=a on=1 size=1e3 zones.#=2 zones.0=a ports.#=1 ports.77=80 tags.%=1 tags.a.b=c")
	f.Add("groups.%=1 groups.a.#=1 groups.a.0=x main.#=1 main.0.port=1 rule.#=1 rule.0.cidrs.#=0 allow.#=2 allow.9.port=2")
	f.Add("size=1p951 ports.#=2 ports.1=1p-1100 ports.2=-1p-3000")
	plain := node(server.Raw) // no blocks, so an empty list stays one
	f.Fuzz(func(t *testing.T, lines string) {
		got, err := fromLines(server, lines)
		if err != nil {
			return
		}
		mustTravel(t, plain, got)
		if again, _ := fromLines(server, lines); !tfvalue.Equal(got, again) {
			t.Fatalf("got %s, and then %s", got, again)
		}
	})
}
