package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

var released = map[string]string{
	"go.mod":                  "module example.com/m\ngo 1.25\n",
	"extra/extra.go":          "package extra\nfunc Extra() {}",
	"public/names.go":         "package public\nimport \"example.com/m/internal/inner\"\ntype Data = inner.Data\ntype Hook = inner.Hook\nfunc Serve() {}\n",
	"internal/hidden/lock.go": "package hidden\ntype Lock int",
	"internal/inner/inner.go": `package inner
		import "example.com/m/internal/hidden"
		type Data struct{ cache Cache; lock hidden.Lock }
		func (*Data) Get() []Entry { return nil }
		type Entry struct{ Key string }
		type Hook interface{ Run() }
		type Cache struct{ Size int }
		func Helper() {}`,
}

func module(t *testing.T, edit *strings.Replacer) string {
	t.Helper()
	dir, files := t.TempDir(), fstest.MapFS{}
	for name, text := range released {
		files[edit.Replace(name)] = &fstest.MapFile{Data: []byte(edit.Replace(text))}
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestCheck(t *testing.T) {
	file := filepath.Join(t.TempDir(), "api.gz")
	if err := record(module(t, strings.NewReplacer()), file); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ name, before, after, want string }{
		{"added function", "func Serve() {}", "func Serve() {}\nfunc Stop() {}", ""},
		{"removed internal function", "func Helper() {}", "", ""},
		{"changed type of an unexported field", "Size int", "Size int64", ""},
		{"moved internal package that only such a field uses", "hidden", "moved", ""},
		{"removed function", "func Serve() {}", "", "public: Serve: removed"},
		{"changed function", "func Serve()", "func Serve(int)", "public: Serve: changed"},
		{"removed package", "extra/extra.go", "other/extra.go", "extra: removed"},
		{"method removed behind an alias", "Get()", "get()", "inner: (*Data).Get: removed"},
		{"interface widened behind an alias", "Run()", "Run(); Stop()", "inner: Hook.Stop: added"},
		{"field removed from a result of such a method", "Key string", "", "inner: Entry.Key: removed"},
	} {
		t.Run(test.name, func(t *testing.T) {
			err := check(module(t, strings.NewReplacer(test.before, test.after)), file)
			if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}
