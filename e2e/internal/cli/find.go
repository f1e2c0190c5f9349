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

	"github.com/isoform-tf/isoform/internal/testonly/tool"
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

// find returns the binary on PATH if that is new enough, else the pinned release.
func (p product) find(ctx context.Context, atLeast string) (string, error) {
	path, errPath := usable(ctx, p.command, atLeast)
	if errPath == nil {
		return path, nil
	}
	path, err := p.install(ctx, atLeast)
	if err != nil {
		return "", errors.Join(errPath, err)
	}
	return path, nil
}

// install returns the pinned release, which it installs once into the user's cache folder.
func (p product) install(ctx context.Context, atLeast string) (string, error) {
	release := tool.Release{Package: p.conda, Version: p.pinned}
	if p.command == terraform.command {
		release.Fallback = p.download
	}
	bin, err := release.Bin(ctx)
	if err != nil {
		return "", err
	}
	return usable(ctx, filepath.Join(bin, p.command), atLeast)
}

// download uses the installer of terraform-plugin-testing, which knows Terraform only.
func (p product) download(ctx context.Context, prefix string) error {
	release := releases.ExactVersion{
		Product:    hcproduct.Terraform,
		Version:    version.Must(version.NewVersion(p.pinned)),
		InstallDir: filepath.Join(prefix, "bin"),
	}
	if err := os.MkdirAll(release.InstallDir, 0o750); err != nil {
		return err
	}
	_, err := release.Install(ctx)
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
