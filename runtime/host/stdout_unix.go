//go:build unix

package host

import (
	"os"

	"golang.org/x/sys/unix"
)

// claimStdout returns standard output for the caller's sole use. What drivers print goes to standard error.
func claimStdout() (*os.File, error) {
	fd, err := unix.Dup(unix.Stdout)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), "replies"), unix.Dup2(unix.Stderr, unix.Stdout)
}
