//go:build !linux

package host

import "os"

func executable() (string, error) { return os.Executable() }

// widen would enlarge a pipe's buffer, which only Linux allows.
func widen(*os.File) {}

// trim would hand back what drivers have freed, which only Linux's C library needs to be told.
func trim() {}
