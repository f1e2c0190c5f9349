package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// api is the native packages, as the compiler sees them.
type api struct {
	packages map[string]*types.Package // by path below the module
	// public gives the alias by which users name an internal type, such as
	// tfsdk.Schema. Its keys are qualified by import path.
	public map[string]*types.TypeName
}

func load(targets []target) (*api, error) {
	a := &api{packages: map[string]*types.Package{}, public: map[string]*types.TypeName{}}
	args := []string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}
	for _, t := range targets {
		a.packages[t.native] = nil
		args = append(args, module+"/"+t.native)
	}
	list := exec.Command("go", args...)
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("compiling the native packages: %w", err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(out)) {
		pkg, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[pkg] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(pkg string) (io.ReadCloser, error) {
		return os.Open(exports[pkg])
	})
	for _, name := range slices.Sorted(maps.Keys(a.packages)) {
		pkg, err := compiled.Import(module + "/" + name)
		if err != nil {
			return nil, err
		}
		a.packages[name] = pkg
		a.noteAliases(pkg)
	}
	return a, nil
}

func (a *api) noteAliases(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		if obj, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && obj.Exported() && obj.IsAlias() {
			if hidden := types.Unalias(obj.Type()).String(); isInternal(hidden) {
				a.public[hidden] = obj
			}
		}
	}
}

func isInternal(name string) bool { return strings.HasPrefix(name, module+"/internal/") }
