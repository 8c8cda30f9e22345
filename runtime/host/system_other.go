//go:build !linux

package host

import "os"

func executable() (string, error) { return os.Executable() }

// trimHeap does nothing, because only Linux's C library must be told to give back the memory that drivers have freed.
func trimHeap() {}
