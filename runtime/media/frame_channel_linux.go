package media

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// channelBytes is how much a frame channel is asked to hold. The system may allow less, which is only slower.
const channelBytes = 1 << 20

// newFrameChannel returns the two ends of a connection for raw frames. It is a socket, which takes its memory in large
// pieces, where a pipe allocates and frees each page. It blocks, so that Go's poller is not woken by every write.
func newFrameChannel() (io.ReadCloser, *os.File, error) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	_ = unix.SetsockoptInt(ends[1], unix.SOL_SOCKET, unix.SO_SNDBUF, channelBytes)
	// A read then returns only once it is full, or has that much.
	_ = unix.SetsockoptInt(ends[0], unix.SOL_SOCKET, unix.SO_RCVLOWAT, channelBytes)
	return os.NewFile(uintptr(ends[0]), "frames"), os.NewFile(uintptr(ends[1]), "frames"), nil
}
