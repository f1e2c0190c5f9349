// Package layers_test holds the tree to the rules on the manual's architecture page.
package layers_test

import (
	"encoding/json"
	"errors"
	"go/build"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	root   = "../../.."
	page   = "website/docs/architecture.md"
	module = "github.com/isoform-tf/isoform/"
	peer   = "github.com/hashicorp/terraform-plugin-framework"
)

// table returns the entries in the first column of the page's package table, in order.
func table(t *testing.T) (entries []string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, page))
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(text), "## Packages")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, cell := range regexp.MustCompile("(?m)^\\| (`[^|]+)\\|").FindAllStringSubmatch(section, -1) {
		for name := range strings.SplitSeq(cell[1], ",") {
			entries = append(entries, strings.Trim(name, "` "))
		}
	}
	return entries
}

// covers reports whether an entry, such as helper/..., stands for a package.
func covers(entry, pkg string) bool {
	tree, ok := strings.CutSuffix(entry, "...")
	return entry == pkg || ok && strings.HasPrefix(pkg+"/", tree)
}

// survey returns the imports of each package of the main module, tests aside, and the folders
// of all modules. It reads the files itself, so that an edit invalidates the test cache.
func survey(t *testing.T) (imports map[string][]string, modules []string) {
	t.Helper()
	imports = map[string][]string{}
	tree := os.DirFS(root)
	err := fs.WalkDir(tree, ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if dir != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		if _, err := fs.ReadFile(tree, path.Join(dir, "go.mod")); err == nil {
			if modules = append(modules, dir); dir != "." {
				return fs.SkipDir
			}
		}
		pkg, err := build.ImportDir(filepath.Join(root, dir), 0)
		if len(pkg.GoFiles) > 0 {
			imports[dir] = pkg.Imports
		}
		if none := new(build.NoGoError); errors.As(err, &none) {
			return nil
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports, modules
}

func goCommand(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr = filepath.Join(root, dir), t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestImportsFollowTheTable(t *testing.T) {
	entries := table(t)
	rank := func(pkg string) int {
		return slices.IndexFunc(entries, func(entry string) bool { return covers(entry, pkg) })
	}
	imports, _ := survey(t)
	used := map[int]bool{}
	for pkg, paths := range imports {
		if used[rank(pkg)] = true; rank(pkg) < 0 {
			t.Errorf("%s is not in the table of %s", pkg, page)
			continue
		}
		for _, imported := range paths {
			if imported, ours := strings.CutPrefix(imported, module); ours && rank(imported) > rank(pkg) {
				t.Errorf("%s imports %s, which comes after it in %s", pkg, imported, page)
			}
		}
	}
	for i, entry := range entries {
		if !used[i] {
			t.Errorf("%s lists %s, which does not exist", page, entry)
		}
	}
}

func TestOnlyTheTestKitLinksHCLAndNothingThePeer(t *testing.T) {
	const hcl, cty = "github.com/hashicorp/hcl/v2", "github.com/zclconf/go-cty"
	linked := func(packages ...string) []string {
		args := append([]string{"list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}"}, packages...)
		all := strings.Fields(string(goCommand(t, ".", args...)))
		return slices.DeleteFunc([]string{hcl, cty, peer}, func(m string) bool { return !slices.Contains(all, m) })
	}

	// A real binary, and every package that another could import.
	provider := []string{"./examples/quota/terraform-provider-quota"}
	imports, _ := survey(t)
	for pkg := range imports {
		if top, _, _ := strings.Cut(pkg, "/"); !slices.Contains([]string{"internal", "providertest", "examples", "website"}, top) {
			provider = append(provider, "./"+pkg)
		}
	}
	if got := linked(provider...); len(got) > 0 {
		t.Errorf("a provider can link %v", got)
	}
	if got, want := linked("./providertest"), []string{hcl, cty}; !slices.Equal(got, want) {
		t.Errorf("the test kit links %v, want %v", got, want)
	}
}

func TestOnlyE2ERequiresThePeer(t *testing.T) {
	type requirement struct{ Path string }
	var requiring []string
	_, modules := survey(t)
	for _, dir := range modules {
		var file struct{ Require []requirement }
		if err := json.Unmarshal(goCommand(t, dir, "mod", "edit", "-json"), &file); err != nil {
			t.Fatal(err)
		}
		// The prefix covers its libraries, which would bring it in.
		if slices.ContainsFunc(file.Require, func(r requirement) bool { return strings.HasPrefix(r.Path, peer) }) {
			requiring = append(requiring, dir)
		}
	}
	if !slices.Equal(requiring, []string{"e2e"}) {
		t.Errorf("the modules that require %s are %v, want only e2e", peer, requiring)
	}
}
