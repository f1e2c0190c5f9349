package privatestate_test

import (
	"bytes"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/privatestate"
)

func summary(diags diag.Diagnostics) string {
	if len(diags) == 0 {
		return ""
	}
	return diags[0].Summary()
}

func decode(t *testing.T, stored string) *privatestate.ProviderData {
	t.Helper()
	d, diags := privatestate.Decode([]byte(stored))
	if diags != nil {
		t.Fatal(diags)
	}
	return d
}

var decodeCases = []struct{ stored, want, fault string }{
	{}, {stored: `null`}, {stored: `{}`},
	{stored: `{"k":"eyJhIjoxfQ=="}`, want: `{"k":"eyJhIjoxfQ=="}`},
	{stored: `{ "b":"Mg==", ".future":"MQ==" }`, want: `{".future":"MQ==","b":"Mg=="}`},

	// What SDKv2 stores.
	{stored: `{"schema_version":"1"}`},
	{stored: `{"schema_version":"2024"}`},
	{stored: `{"e2bfb730-ecaa-11e6-8f88-34363bc7c4c0":{"create":600000000000},"other":"MQ=="}`},

	{stored: ` `, fault: "byte 1"},
	{stored: `{"k":"hunter2`, fault: "byte 13"},
	{stored: `{"k":"MQ=="}hunter2`, fault: "byte 13"},
	{stored: `["hunter2"]`, fault: "not a JSON object"},
	{stored: `"hunter2"`, fault: "not a JSON object"},
	{stored: `{"k":"aHVudGVyMg=="}`, fault: `key "k"`},
	{stored: `{"k":"Iv8i"}`, fault: `key "k"`},
	{stored: `{".k":null}`, fault: `key ".k"`},
}

func TestDecode(t *testing.T) {
	for _, tt := range decodeCases {
		d, diags := privatestate.Decode([]byte(tt.stored))
		if got := privatestate.Encode(d); d == nil || string(got) != tt.want {
			t.Errorf("%s is stored again as %s, want %s", tt.stored, got, tt.want)
		}
		switch {
		case tt.fault == "" && diags == nil:
		case tt.fault == "" || summary(diags) != "Error Decoding Private State":
			t.Errorf("%s gives %v", tt.stored, diags)
		case !strings.Contains(diags[0].Detail(), tt.fault) || strings.Contains(diags[0].Detail(), "hunter2"):
			t.Errorf("%s gives %q, want %q and no value", tt.stored, diags[0].Detail(), tt.fault)
		}
	}
}

func TestSetKey(t *testing.T) {
	const before = `{"k":"MQ=="}`
	for _, tt := range []struct{ key, value, want, refusal string }{
		{"k", `{"a":1}`, `{"k":"eyJhIjoxfQ=="}`, ""},
		{"a<é", `{ "a": "<" }`, `{"a\u003cé":"eyAiYSI6ICI8IiB9","k":"MQ=="}`, ""},
		{"k", ``, ``, ""},
		{"absent", ``, before, ""},
		{".k", `"hunter2"`, before, "Restricted Resource Private State Namespace"},
		{"k", `hunter2`, before, "JSON Invalid"},
		{"k", "\"hunter2\xff\"", before, "UTF-8 Invalid"},
		{"\xff", `"hunter2"`, before, "UTF-8 Invalid"},
	} {
		d := decode(t, before)
		diags := d.SetKey(t.Context(), tt.key, []byte(tt.value))
		if got := privatestate.Encode(d); string(got) != tt.want || summary(diags) != tt.refusal {
			t.Errorf("%q = %q stores %s with %v, want %s with %q", tt.key, tt.value, got, diags, tt.want, tt.refusal)
		}
		if diags != nil && strings.Contains(diags[0].Detail(), "hunter2") {
			t.Errorf("the value shows in %q", diags[0].Detail())
		}
	}
}

func TestNil(t *testing.T) {
	var d *privatestate.ProviderData
	if value, diags := d.GetKey(t.Context(), "k"); value != nil || diags != nil || privatestate.Encode(d) != nil || privatestate.TakeImported(d) {
		t.Error("nil does not read as empty")
	}
	if !d.SetKey(t.Context(), "k", []byte("1")).HasError() {
		t.Error("a write to nil is lost without an error")
	}
}

func TestEqual(t *testing.T) {
	distinct := func() []*privatestate.ProviderData {
		return []*privatestate.ProviderData{nil, {}, decode(t, `{"a":"MQ=="}`), decode(t, `{"a":"Mg=="}`), decode(t, `{"b":"MQ=="}`)}
	}
	for i, a := range distinct() {
		for j, b := range distinct() {
			if b != nil {
				privatestate.MarkImported(b)
			}
			if a.Equal(b) != (i == j) {
				t.Errorf("Equal of %s and %s is %t", privatestate.Encode(a), privatestate.Encode(b), i != j)
			}
		}
	}
}

func TestImportMark(t *testing.T) {
	var d privatestate.ProviderData
	privatestate.MarkImported(&d)
	stored := string(privatestate.Encode(&d))
	if want := `{".import_before_read":"dHJ1ZQ=="}`; stored != want {
		t.Fatalf("stored %s, want %s", stored, want)
	}
	read := decode(t, stored)
	if value, diags := read.GetKey(t.Context(), ".import_before_read"); value != nil || !diags.HasError() {
		t.Error("a provider can read the mark")
	}
	if !privatestate.TakeImported(read) || privatestate.TakeImported(read) || privatestate.Encode(read) != nil {
		t.Error("the mark is not taken exactly once")
	}
}

func TestConcurrentCallersShareNoBytes(t *testing.T) {
	var d privatestate.ProviderData
	var wg sync.WaitGroup
	for i := range 32 {
		wg.Go(func() {
			key := strconv.Itoa(i)
			value := []byte(key)
			d.SetKey(t.Context(), key, value)
			for range 2 {
				clear(value)
				privatestate.Encode(&d)
				if value, _ = d.GetKey(t.Context(), key); string(value) != key {
					t.Errorf("key %s holds %q", key, value)
				}
			}
		})
	}
	wg.Wait()
}

func FuzzDecode(f *testing.F) {
	for _, tt := range decodeCases {
		f.Add([]byte(tt.stored))
	}
	f.Fuzz(func(t *testing.T, stored []byte) {
		d, diags := privatestate.Decode(stored)
		once := privatestate.Encode(d)
		if d == nil || diags.HasError() && once != nil {
			t.Fatalf("got %s with %v", once, diags)
		}
		if again := decode(t, string(once)); !again.Equal(d) || !bytes.Equal(privatestate.Encode(again), once) {
			t.Fatalf("%s reads back as %s", once, privatestate.Encode(again))
		}
	})
}
