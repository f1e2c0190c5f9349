package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/hashicorp/go-version"
	hcproduct "github.com/hashicorp/hc-install/product"
	"github.com/hashicorp/hc-install/releases"
)

// product says how to get one CLI.
type product struct {
	command string
	conda   string // its package in conda-forge
	pinned  string // the release to install
}

var (
	terraform = product{command: "terraform", conda: "terraform", pinned: "1.15.5"}
	tofu      = product{command: "tofu", conda: "opentofu", pinned: "1.11.5"}
)

// find returns the binary on PATH if that is new enough, else the pinned release, which it
// installs once into the user's cache folder.
func (p product) find(ctx context.Context, atLeast string) (string, error) {
	path, errPath := usable(ctx, p.command, atLeast)
	if errPath == nil {
		return path, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", errors.Join(errPath, err)
	}
	home := filepath.Join(cache, "isoform", p.conda+"-"+p.pinned)
	if _, err := os.Stat(home); err != nil {
		if err := p.install(ctx, home); err != nil {
			return "", errors.Join(errPath, err)
		}
	}
	return usable(ctx, filepath.Join(home, "bin", p.command), atLeast)
}

// install fills home by a rename, as test binaries of several packages may race for it.
func (p product) install(ctx context.Context, home string) error {
	if err := os.MkdirAll(filepath.Dir(home), 0o750); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(home), "partial")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	prefix := filepath.Join(scratch, "prefix")
	if err := p.download(ctx, prefix); err != nil {
		return fmt.Errorf("installing %s %s: %w", p.command, p.pinned, err)
	}
	if err := os.Rename(prefix, home); !errors.Is(err, os.ErrExist) {
		return err
	}
	return nil
}

func (p product) download(ctx context.Context, prefix string) error {
	out, err := exec.CommandContext(ctx, "micromamba", "create", "--yes", "--quiet", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", p.conda+"="+p.pinned).CombinedOutput()
	switch {
	case err == nil:
		return nil
	case !errors.Is(err, exec.ErrNotFound) || p != terraform:
		return fmt.Errorf("%w\n%s", err, out)
	}

	// This is the installer that terraform-plugin-testing uses. It knows Terraform only.
	release := releases.ExactVersion{
		Product:    hcproduct.Terraform,
		Version:    version.Must(version.NewVersion(p.pinned)),
		InstallDir: filepath.Join(prefix, "bin"),
	}
	if err := os.MkdirAll(release.InstallDir, 0o750); err != nil {
		return err
	}
	_, err = release.Install(ctx)
	return err
}

// usable resolves command and checks its version.
func usable(ctx context.Context, command, atLeast string) (string, error) {
	path, err := exec.LookPath(command)
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, path, "version", "-json")
	cmd.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s version: %w", path, err)
	}
	var report struct {
		Version version.Version `json:"terraform_version"`
	}
	if err := json.Unmarshal(out, &report); err != nil {
		return "", fmt.Errorf("%s version: %w", path, err)
	}
	if report.Version.LessThan(version.Must(version.NewVersion(atLeast))) {
		return "", fmt.Errorf("%s is version %s", path, &report.Version)
	}
	return path, nil
}
