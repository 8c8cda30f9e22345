//go:build !linux

package stream

import "os/exec"

// setLifetime does nothing, because only Linux can tie a program to the thread that starts it.
func setLifetime(*exec.Cmd, bool) {}
