//go:build unix

package gitea

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

// unprivileged returns how to run the program as an ordinary user, since Gitea refuses to be
// root, which tests in a container are. That user gets the folder home, and in it a copy of the
// program, as root's cache is closed to others.
func unprivileged(program, home string) (string, *syscall.SysProcAttr, error) {
	if os.Getuid() != 0 {
		return program, nil, nil
	}
	const nobody = 65534
	code, err := os.ReadFile(program)
	program = filepath.Join(home, "gitea")
	err = errors.Join(err, os.WriteFile(program, code, 0o755),
		os.Chown(home, nobody, nobody), os.Chown(filepath.Join(home, "app.ini"), nobody, nobody))
	return program, &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}, err
}
