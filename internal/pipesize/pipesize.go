// Package pipesize enlarges the buffers of pipes that carry pictures.
package pipesize

import "os"

// Bytes is how much an enlarged pipe holds.
const Bytes = 1 << 20

// Enlarge lets a pipe carry a picture in a few steps. Only Linux allows that, and if the system refuses, the pipe is
// only slower.
func Enlarge(pipe *os.File) { enlarge(pipe) }
