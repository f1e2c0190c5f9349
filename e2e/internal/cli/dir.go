package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Dir is a temporary working folder in which a CLI runs. Its providers need no init.
// Unlike [CLI.Test], it is safe in parallel tests.
type Dir struct {
	Path string   // the folder
	Env  []string // extra NAME=value entries for the CLI, and so for provider binaries

	t     *testing.T
	cli   CLI
	setup []string
}

// Dir returns an empty folder whose configurations can use the given providers.
func (c CLI) Dir(t *testing.T, providers ...Provider) *Dir {
	t.Helper()
	d := &Dir{Path: t.TempDir(), t: t, cli: c}
	d.Use(providers...)
	return d
}

// Use replaces the providers, and keeps the configuration and state.
func (d *Dir) Use(providers ...Provider) {
	d.t.Helper()
	var overrides strings.Builder
	attached := map[string]attachment{}
	for _, p := range providers {
		if address := namespace + "/" + p.name; p.serve != nil {
			attached[address] = p.start(d.t)
		} else {
			fmt.Fprintf(&overrides, "%q = %q\n", address, p.folder)
		}
	}
	reattach, err := json.Marshal(attached)
	if err != nil {
		d.t.Fatal(err)
	}
	d.setup = append(offline(d.t, overrides.String()), "TF_REATTACH_PROVIDERS="+string(reattach),
		"TF_INPUT=0", "TF_IN_AUTOMATION=1", "TF_CLI_ARGS=-no-color", "TF_DISABLE_PLUGIN_TLS=1")
}

// Write creates or replaces a file in the folder.
func (d *Dir) Write(name, text string) {
	d.t.Helper()
	writeFile(d.t, filepath.Join(d.Path, name), text)
}

// Read returns a file of the folder.
func (d *Dir) Read(name string) string {
	d.t.Helper()
	text, err := os.ReadFile(filepath.Join(d.Path, name))
	if err != nil {
		d.t.Fatal(err)
	}
	return string(text)
}

// Try runs the CLI, and returns all that it printed and how it ended.
func (d *Dir) Try(args ...string) (string, error) {
	cmd := exec.CommandContext(d.t.Context(), d.cli.Path, args...)
	cmd.Dir = d.Path
	cmd.Env = append(append(cmd.Environ(), d.setup...), d.Env...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// Run is [Dir.Try] for a command that must succeed.
func (d *Dir) Run(args ...string) string {
	d.t.Helper()
	out, err := d.Try(args...)
	if err != nil {
		d.t.Fatalf("%s %s: %v\n%s", d.cli.Name, strings.Join(args, " "), err, out)
	}
	return out
}

// Apply writes config to main.tf and applies it.
func (d *Dir) Apply(config string) string {
	d.t.Helper()
	d.Write("main.tf", config)
	return d.Run("apply", "-auto-approve")
}

// ExpectNoChanges fails the test unless a plan, with refresh, is empty.
func (d *Dir) ExpectNoChanges() {
	d.t.Helper()
	d.Run("plan", "-detailed-exitcode")
}
