package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/isoform-tf/isoform/e2e/internal/build"
)

const configuration = `
resource "bench_r0" "a" {
  items = [for i in range(%d) : {
    name = "rule-${i}", port = 1024 + i, weight = i + 0.25, enabled = i %% 2 == 0, arn = "arn:bench:rule/${i}"
    protocol = "tcp", zone = "zone-a"
  }]
}
`

// wholePlan creates a resource with a large set, and has each build plan it unchanged.
func wholePlan(ctx context.Context, b builds, elements int) error {
	if err := b.compile(ctx, "terraform-provider-bench", build.Peer, build.Isoform); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(string(b), "main.tf"), fmt.Appendf(nil, configuration, elements), 0o600); err != nil {
		return err
	}
	if _, err := b.terraform(ctx, build.Isoform, "apply", "-auto-approve"); err != nil {
		return err
	}
	heading("Build", "Total CPU, s", "Terraform, s", "Provider, s", "Elapsed, s")
	for _, f := range []build.Framework{build.Isoform, build.Peer} {
		c, err := b.terraform(ctx, f, "plan", "-detailed-exitcode") // which fails unless the plan is empty
		if err != nil {
			return err
		}
		row(string(f), figure(c.total.Seconds()), figure((c.total - c.provider).Seconds()), figure(c.provider.Seconds()), figure(c.elapsed.Seconds()))
	}
	return nil
}

// cost is that of a CLI command. The total is its CPU time with that of its providers.
type cost struct{ total, provider, elapsed time.Duration }

// terraform runs the CLI offline, with logging unset.
func (b builds) terraform(ctx context.Context, f build.Framework, args ...string) (c cost, err error) {
	settings := filepath.Join(string(b), "cli.tfrc")
	text := fmt.Appendf(nil, "provider_installation {\n dev_overrides {\n \"hashicorp/bench\" = %q\n }\n}\n", b.folder(f))
	if err := os.WriteFile(settings, text, 0o600); err != nil {
		return c, err
	}
	cmd := exec.CommandContext(ctx, "terraform", append(args, "-no-color", "-input=false")...)
	cmd.Dir = string(b)
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "TF_") })
	cmd.Env = append(cmd.Env, "CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE="+settings)
	cmd.Stderr = os.Stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return c, fmt.Errorf("terraform %s on %s: %w", args[0], f, err)
	}
	c.elapsed, c.total = time.Since(start), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	c.provider, err = b.takeProviderTime()
	return c, err
}

// takeProviderTime adds up and removes the files that the provider's processes left.
func (b builds) takeProviderTime() (sum time.Duration, err error) {
	files, err := filepath.Glob(filepath.Join(string(b), "provider-*.cpu"))
	if err != nil {
		return 0, err
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return 0, err
		}
		spent, err := time.ParseDuration(string(text))
		if err != nil {
			return 0, err
		}
		if err := os.Remove(file); err != nil {
			return 0, err
		}
		sum += spent
	}
	return sum, nil
}
