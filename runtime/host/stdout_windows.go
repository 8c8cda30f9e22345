package host

import (
	"os"

	"golang.org/x/sys/windows"
)

// claimStdout returns standard output for the caller's sole use. What drivers print goes to standard error.
func claimStdout() (*os.File, error) {
	replies := os.Stdout
	os.Stdout = os.Stderr
	return replies, windows.SetStdHandle(windows.STD_OUTPUT_HANDLE, windows.Stderr)
}
