package pipesize

import (
	"os"

	"golang.org/x/sys/unix"
)

func enlarge(pipe *os.File) {
	if conn, err := pipe.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, Bytes) })
	}
}
