package host

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// sharesPictures says whether the pictures of views go through shared memory.
const sharesPictures = true

// sharedFile returns an empty file that a child can open at path until remove is called.
// It is only in memory, so it needs no room on any disk and outlasts no crash.
func sharedFile() (file *os.File, path string, remove func(), err error) {
	fd, err := unix.MemfdCreate("weft", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, "", nil, err
	}
	path = fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), fd)
	file = os.NewFile(uintptr(fd), path)
	return file, path, func() { file.Close() }, nil
}
