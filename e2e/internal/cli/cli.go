// Package cli runs tests against real Terraform and OpenTofu binaries, offline.
//
// [Each] and [Terraform] provide a [CLI]. [CLI.Test] hands it to terraform-plugin-testing, and
// [CLI.Dir] runs it directly. With CI=true a missing CLI fails the test; elsewhere it skips.
package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/isoform-tf/isoform/internal/testonly/tool"
)

// oldest is the first release of either CLI that has write-only attributes.
const oldest = "1.11.0"

// CLI is an installed Terraform or OpenTofu.
type CLI struct {
	Name string // "terraform" or "tofu"
	Path string // absolute path of the binary
}

// Each runs test as one subtest per CLI.
func Each(t *testing.T, test func(t *testing.T, c CLI)) {
	t.Helper()
	for _, p := range []product{terraform, tofu} {
		t.Run(p.command, func(t *testing.T) { test(t, require(t, p, oldest)) })
	}
}

// Terraform returns a Terraform no older than atLeast, for features that OpenTofu lacks.
func Terraform(t *testing.T, atLeast string) CLI {
	t.Helper()
	return require(t, terraform, atLeast)
}

// OlderTerraform returns exactly that release of Terraform, whatever is on PATH.
func OlderTerraform(t *testing.T, release string) CLI {
	t.Helper()
	p := terraform
	p.pinned = release
	path, err := p.install(t.Context(), release)
	if err != nil {
		tool.Missing(t, "terraform "+release, err)
	}
	return CLI{Name: p.command, Path: path}
}

func require(t *testing.T, p product, atLeast string) CLI {
	t.Helper()
	path, err := p.find(t.Context(), atLeast)
	if err != nil {
		tool.Missing(t, p.command+" "+atLeast+" or later", err)
	}
	return CLI{Name: p.command, Path: path}
}

// Test runs a terraform-plugin-testing case with c. That library is configured through the
// environment, so t must not be parallel.
func (c CLI) Test(t *testing.T, tc resource.TestCase) {
	t.Helper()
	t.Setenv("TF_ACC_TERRAFORM_PATH", c.Path)
	t.Setenv("TF_ACC_PROVIDER_NAMESPACE", namespace)
	for _, entry := range offline(t, "") {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	resource.UnitTest(t, tc)
}

// offline returns the environment under which a CLI asks no server for providers or updates.
// overrides is the body of the dev_overrides block.
func offline(t *testing.T, overrides string) []string {
	t.Helper()
	dir := t.TempDir()
	file := filepath.Join(dir, "cli.tfrc")
	writeFile(t, file, fmt.Sprintf(
		"provider_installation {\n dev_overrides {\n%s }\n filesystem_mirror {\n path = %q\n }\n}\n", overrides, dir))
	return []string{"CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE=" + file}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
