// Command gencompat writes the compat module, which offers this module's public
// API under the import paths of terraform-plugin-framework.
//
// Generic names are left out: that framework has none, and code that wants
// them imports the native package beside the old one.
package main

// The getters of package schema are input to this command, so they go first.
//go:generate go generate ../../../schema
//go:generate go run . ../../../compat

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	module = "github.com/isoform-tf/isoform"
	suffix = "_gen.go"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: gencompat DIRECTORY")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal("gencompat: ", err)
	}
}

func run(dir string) error {
	targets := layout()
	api, err := load(targets)
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	for _, t := range targets {
		f := api.newFile(t)
		t.write(f)
		code, err := f.source()
		if err != nil {
			return fmt.Errorf("%s: %w", t.path, err)
		}
		files[filepath.Join(dir, t.path, path.Base(t.path)+suffix)] = code
	}
	for name, code := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, code, 0o644)); err != nil {
			return err
		}
	}
	return filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(name, suffix) && files[name] == nil {
			return os.Remove(name)
		}
		return err
	})
}
