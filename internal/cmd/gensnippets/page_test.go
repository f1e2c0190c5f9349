package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestPagesAreFresh(t *testing.T) {
	stale, err := stalePages(os.DirFS("../../.."))
	if err != nil {
		t.Error(err)
	}
	for name := range stale {
		t.Errorf("the code in %s is stale: run make generate", name)
	}
}

func TestFill(t *testing.T) {
	repository := fstest.MapFS{
		"a.go":      {Data: []byte("func f() {\n\t// --8<-- [start:body]\n\tif x {\n\n\t\ty()\n\t}\n\t// --8<-- [end:body]\n}\n")},
		"crlf.tf":   {Data: []byte("# --8<-- [start:a]\r\na = 1\r\n# --8<-- [end:a]\r\nb = 2")},
		"output.go": {Data: []byte("\t// Output:\n\t// one\n\t//\n\t// two\n")},
		"fence.md":  {Data: []byte("```\n")},
	}
	// The cases write a fence as ~~~, which is easier on the eye among quotes.
	fences := strings.NewReplacer("~~~", "```")
	for _, test := range []struct{ name, page, want, fault string }{
		{
			name: "whole file", page: "<!-- from a.go -->\n~~~go title=\"a.go\"\nold\n~~~\nText.\n",
			want: "<!-- from a.go -->\n~~~go title=\"a.go\"\nfunc f() {\n\tif x {\n\n\t\ty()\n\t}\n}\n~~~\nText.\n",
		},
		{
			name: "region in a list", page: "  <!-- from a.go:body -->\n  ~~~go\n  ~~~\n",
			want: "  <!-- from a.go:body -->\n  ~~~go\n  if x {\n\n  \ty()\n  }\n  ~~~\n",
		},
		{
			name: "CRLF and no final newline", page: "<!-- from crlf.tf -->\n~~~\n~~~",
			want: "<!-- from crlf.tf -->\n~~~\na = 1\nb = 2\n~~~",
		},
		{
			name: "quoted output", page: "<!-- quotes output.go -->\n~~~text\none\n\ntwo\n~~~\n",
			want: "<!-- quotes output.go -->\n~~~text\none\n\ntwo\n~~~\n",
		},
		{name: "other language", page: "~~~sh\nls\n~~~\n", want: "~~~sh\nls\n~~~\n"},
		{name: "stale quotation", page: "<!-- quotes output.go -->\n~~~text\nthree\n~~~\n", fault: "page.md:2: output.go no longer has"},
		{name: "untested Go", page: "Text.\n~~~go\nx()\n~~~\n", fault: "page.md:2: move this code"},
		{name: "no such file", page: "<!-- from b.go -->\n~~~go\n~~~\n", fault: "page.md:2: open b.go"},
		{name: "no such region", page: "<!-- from a.go:bod -->\n~~~go\n~~~\n", fault: "[start:bod]"},
		{name: "comment apart from its block", page: "<!-- from a.go -->\n\n~~~text\n~~~\n", fault: "page.md:1: a fenced block must start"},
		{name: "open block", page: "~~~sh\nls\n", fault: "page.md:1: this block is never closed"},
		{name: "fence in the source", page: "<!-- from fence.md -->\n~~~\n~~~\n", fault: "a longer fence"},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, err := fill(repository, "page.md", fences.Replace(test.page))
			if test.fault != "" {
				if err == nil || !strings.Contains(err.Error(), test.fault) {
					t.Errorf("got the error %v, want one with %q", err, test.fault)
				}
			} else if want := fences.Replace(test.want); err != nil || got != want {
				t.Errorf("got %q and %v, want %q", got, err, want)
			}
		})
	}
}
