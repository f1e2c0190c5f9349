package safety_test

import (
	"bytes"
	"context"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	v6 "github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/diag"
)

// with returns r with another value in field i of its request.
func (r rpc) with(i int, v reflect.Value) rpc {
	request := reflect.New(reflect.TypeOf(r.request).Elem())
	request.Elem().Set(reflect.ValueOf(r.request).Elem())
	request.Elem().Field(i).Set(v)
	return rpc{r.name, request.Interface()}
}

func (r rpc) fields() []reflect.StructField {
	return reflect.VisibleFields(reflect.TypeOf(r.request).Elem())
}

type badInput struct {
	name, want string
	data       []byte
}

func badMsgPack() []badInput {
	good := packed(prior).MsgPack
	swap := func(from, to string) []byte { return bytes.Replace(good, []byte(from), []byte(to), 1) }
	return []badInput{
		{"truncated", "at login.pass, the data ends too soon", good[:bytes.Index(good, []byte("login-S3CRET"))+11]},
		{"wrong type", "at size, the text is not a number", swap("\xa4size\x01", "\xa4size\xa6S3CRET")},
		{"F3 duplicate attribute", "at note, the key occurs twice", swap("\xa5ruled", "\xa4note")},
		{"duplicate key", `at tags["a"], the key occurs twice`, swap("\x81\xa1a\xa1b", "\x82\xa1a\xa1b\xa1a\xa1c")},
		{"trailing bytes", "more data after the value", append(slices.Clone(good), "\xa6S3CRET"...)},
		{"F5 impossible length", "at keys, the data ends too soon for the length of 50000000", swap("\xa4keys\x91", "\xa4keys\xdd\x02\xfa\xf0\x80")},
		{"huge number", "at size, the number is beyond the limits", swap("\xa4size\x01", "\xa4size\xab1e999999999")},
		{"NaN", "at size, the number is NaN", swap("\xa4size\x01", "\xa4size\xca\x7f\xc0\x00\x00")},
		{"a secret in a name's place", "at login", swap("\xa4pass\xaclogin-S3CRET", "\xaclogin-S3CRET")},
	}
}

var badJSON = []badInput{
	{"truncated", "at login.pass, the JSON ends too soon", []byte(`{"login": {"pass": "S3CRET`)},
	{"wrong type", "at pin, the text is not a number", []byte(`{"pin": "S3CRET"}`)},
	{"wrong type in a set", "at member[0], the data is not of type object", []byte(`{"member": ["S3CRET"]}`)},
	{"bare word", "at password, the JSON is malformed", []byte(`{"password": S3CRET}`)},
	{"F3 duplicate attribute", "at password, the key occurs twice", []byte(`{"password": "S3CRET", "password": "S3CRET"}`)},
	{"trailing bytes", "after the JSON value", []byte(`{} "S3CRET"`)},
	{"huge number", "at size, the number is beyond the limits", []byte(`{"size": 1e999999999}`)},
	{"bad dynamic type", "at blob, the type of the dynamic value is malformed", []byte(`{"blob": {"type": "S3CRET", "value": 1}}`)},
	{"deep", "at extra, the value is nested beyond the limit", []byte(`{"extra": {"value": [], "type": ` + strings.Repeat(`["list",`, 5000) + `"bool"` + strings.Repeat("]", 5000) + `}}`)},
}

var badPrivate = []badInput{
	{"truncated", "Error Decoding Private State", []byte(`{"k": "S3CRET`)},
	{"no object", "Error Decoding Private State", []byte(`"S3CRET"`)},
	{"value that is not JSON", `key "k"`, []byte(`{"k": "UzNDUkVU"}`)},
}

// spoil calls try with each bad value for the field.
func spoil(r rpc, f reflect.StructField, try func(badInput, any)) {
	each := func(inputs []badInput, wrap func([]byte) any) {
		for _, in := range inputs {
			try(in, wrap(in.data))
		}
	}
	anywhere := []badInput{{"truncated", "ends too soon", []byte("\x81\xa2i")}}
	switch {
	case strings.HasSuffix(f.Name, "Private"):
		each(badPrivate, func(b []byte) any { return b })
	case f.Name == "ProviderMeta":
		each(anywhere, func(b []byte) any { return &v6.DynamicValue{MsgPack: b} })
	case f.Name == "Arguments":
		try(badInput{name: "truncated", want: "ends too soon"}, []*v6.DynamicValue{{MsgPack: []byte("\xa9S3CRET")}})
	case f.Name == "RawIdentity":
		try(badInput{name: "wrong type", want: "at id"}, stored(`{"id": []}`))
	case f.Type == reflect.TypeFor[*v6.ResourceIdentityData]():
		each(anywhere, func(b []byte) any { return &v6.ResourceIdentityData{IdentityData: &v6.DynamicValue{MsgPack: b}} })
	case f.Name == "Version":
		try(badInput{name: "from the future", want: "A newer release"}, int64(99))
	case f.Name == "RawState" && r.name != "UpgradeResourceState/raw": // that upgrader reads it itself
		each(badJSON, func(b []byte) any { return &v6.RawState{JSON: b} })
	case f.Type == reflect.TypeFor[*v6.DynamicValue]() && f.Name != "IncludeResourceObject" && f.Name != "Limit":
		each(badMsgPack(), func(b []byte) any { return &v6.DynamicValue{MsgPack: b} })
		each(badJSON, func(b []byte) any { return &v6.DynamicValue{JSON: b} })
	}
}

func TestBadInputIsRefusedWithItsPlace(t *testing.T) {
	eachProtocol(t, func(t *testing.T, serve protocol) {
		ctx, log := traced(t)
		operated, tried := "", 0
		c := serve(&probe{on: func(ctx context.Context, site string, diags *diag.Diagnostics) {
			if diags != nil && !strings.HasSuffix(site, ".Configure") {
				operated = site
			}
		}})
		for r := range c.rpcs() {
			for i, f := range r.fields() {
				spoil(r, f, func(in badInput, v any) {
					operated, tried = "", tried+1
					got, what := c.call(ctx, r.with(i, reflect.ValueOf(v))), r.name+" "+f.Name+" "+in.name
					got.expect(t, what, "ERROR", in.want)
					expectNoSecret(t, what, got, log)
					if operated != "" {
						t.Errorf("%s: %s ran", what, operated)
					}
					if place, ok := strings.CutPrefix(in.want, "at "); ok && !strings.HasPrefix(f.Name, "Raw") {
						got.expect(t, what, `AttributeName("`+place[:strings.IndexAny(place+",", ",.[")]+`")`)
					}
				})
			}
		}
		t.Logf("%d inputs", tried)
	})
}

func TestRefusalTakesLittleMemory(t *testing.T) {
	c := protocol6(new(probe))
	for _, in := range badMsgPack() {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := c.call(t.Context(), rpc{"ReadResource", &v6.ReadResourceRequest{TypeName: typeName, CurrentState: &v6.DynamicValue{MsgPack: in.data}}})
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; !got.failed() || used > 1<<20 {
			t.Errorf("%s took %d bytes: %s", in.name, used, got)
		}
	}
}

func TestAnAbsentFieldIsNoPanic(t *testing.T) {
	eachProtocol(t, func(t *testing.T, serve protocol) {
		c, tried := serve(new(probe)).configured(t.Context()), 0
		try := func(what string, r rpc) {
			tried++
			if got := c.call(t.Context(), r); strings.Contains(got.String(), "Panic") {
				t.Errorf("%s: %s", what, got)
			}
		}
		for r := range c.rpcs() {
			for i, f := range r.fields() {
				try(r.name+" without "+f.Name, r.with(i, reflect.Zero(f.Type)))
				if f.Type.Kind() == reflect.Pointer {
					try(r.name+" with empty "+f.Name, r.with(i, reflect.New(f.Type.Elem())))
				}
			}
		}
		try("nil argument", rpc{"CallFunction", &v6.CallFunctionRequest{Name: typeName, Arguments: []*v6.DynamicValue{nil}}})
		t.Logf("%d requests", tried)
	})
	protocol6(new(probe)).call(t.Context(), rpc{"WriteStateBytes", &v6.WriteStateBytesStream{
		Chunks: func(yield func(*v6.WriteStateBytesChunk, []*v6.Diagnostic) bool) { yield(nil, nil) },
	}}).expect(t, "nil chunk", "nothing was written")
}
