//go:build !linux

package media

import (
	"io"
	"os"
)

// newFrameChannel returns the two ends of a connection for raw frames.
func newFrameChannel() (io.ReadCloser, *os.File, error) { return os.Pipe() }
