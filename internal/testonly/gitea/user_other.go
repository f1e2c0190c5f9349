//go:build !unix

package gitea

import "syscall"

// unprivileged has nothing to do where there is no root.
func unprivileged(program, _ string) (string, *syscall.SysProcAttr, error) { return program, nil, nil }
