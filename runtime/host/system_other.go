//go:build !linux

package host

import "os"

func executable() (string, error) { return os.Executable() }

// widen would enlarge a pipe's buffer, which only Linux allows.
func widen(*os.File) {}
