//go:build !linux

package pipesize

import "os"

func enlarge(*os.File) {}
