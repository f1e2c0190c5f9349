// Package tool gets the programs that tests run, such as Terraform or Gitea, from conda-forge.
package tool

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Release is one version of a package in conda-forge.
type Release struct {
	Package, Version string
	// Fallback, if set, fills prefix/bin on a machine without micromamba.
	Fallback func(ctx context.Context, prefix string) error
}

// Bin returns the folder of the release's programs, which it installs once into the user's cache.
func (r Release) Bin(ctx context.Context) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	home := filepath.Join(cache, "isoform", r.Package+"-"+r.Version)
	if _, err := os.Stat(home); err != nil {
		if err := r.install(ctx, home); err != nil {
			return "", fmt.Errorf("installing %s %s: %w", r.Package, r.Version, err)
		}
	}
	return filepath.Join(home, "bin"), nil
}

// install fills home by a rename, as test binaries of several packages may race for it.
func (r Release) install(ctx context.Context, home string) error {
	if err := os.MkdirAll(filepath.Dir(home), 0o750); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(home), "partial")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	prefix := filepath.Join(scratch, "prefix")
	if err := r.download(ctx, prefix); err != nil {
		return err
	}
	if err := os.Rename(prefix, home); !errors.Is(err, os.ErrExist) {
		return err
	}
	return nil
}

func (r Release) download(ctx context.Context, prefix string) error {
	out, err := exec.CommandContext(ctx, "micromamba", "create", "--yes", "--quiet", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", r.Package+"="+r.Version).CombinedOutput()
	switch {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound) && r.Fallback != nil:
		return r.Fallback(ctx, prefix)
	}
	return fmt.Errorf("%w\n%s", err, out)
}

// Missing ends a test that could not get a program. It fails if CI=true, and skips elsewhere.
func Missing(t testing.TB, program string, cause error) {
	t.Helper()
	report := t.Skipf
	if os.Getenv("CI") == "true" {
		report = t.Fatalf
	}
	report("this test needs %s. Put it on PATH, or install micromamba.\n%v", program, cause)
}
