package host

import (
	"os"

	"golang.org/x/sys/unix"
)

// executable names this program, even after its file has been replaced by a newer build.
func executable() (string, error) { return "/proc/self/exe", nil }

// enlargePipe lets a pipe carry a picture in a few steps. If the system refuses, the pipe is only slower.
func enlargePipe(pipe *os.File) {
	if conn, err := pipe.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
	}
}
