// Package build compiles code that imports terraform-plugin-framework in two ways: as it stands,
// and with the one-line replace that switches it to isoform.
//
// The second way passes -modfile a copy of this module's go.mod with that line added, so both
// builds have the same source and the same versions of everything else.
package build

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Framework is what the import paths of terraform-plugin-framework resolve to.
type Framework string

// The two frameworks.
const (
	Peer    Framework = "peer"    // terraform-plugin-framework itself
	Isoform Framework = "isoform" // the compat module of this checkout
)

const replace = "\nreplace github.com/hashicorp/terraform-plugin-framework => ../compat\n"

// Go runs "go verb args..." at the root of the e2e module, on f. It returns the standard output,
// even if the command fails.
func (f Framework) Go(ctx context.Context, verb string, args ...string) ([]byte, error) {
	gomod, err := run(ctx, "", "env", "GOMOD")
	if err != nil {
		return nil, err
	}
	root := filepath.Dir(strings.TrimSpace(string(gomod)))
	if f == Peer {
		return run(ctx, root, append([]string{verb}, args...)...)
	}

	scratch, err := os.MkdirTemp("", "modfile")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	for name, extra := range map[string]string{"go.mod": replace, "go.sum": ""} {
		text, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			return nil, err
		}
		if err := os.WriteFile(filepath.Join(scratch, name), append(text, extra...), 0o600); err != nil {
			return nil, err
		}
	}
	return run(ctx, root, append([]string{verb, "-mod=mod", "-modfile", filepath.Join(scratch, "go.mod")}, args...)...)
}

// Program builds the main package pkg, given relative to the e2e module, into the folder dir.
func (f Framework) Program(ctx context.Context, pkg, dir string) error {
	_, err := f.Go(ctx, "build", "-ldflags=-s -w", "-o", dir+string(filepath.Separator), pkg)
	return err
}

func run(ctx context.Context, dir string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("go %s: %w\n%s", args[0], err, &stderr)
	}
	return out, err
}
