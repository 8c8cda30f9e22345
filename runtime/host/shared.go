package host

import (
	"errors"
	"fmt"
	"os"

	"github.com/edsrzf/mmap-go"
)

// sharedMemory is the parent's side of some memory that the child writes.
type sharedMemory struct {
	bytes  mmap.MMap // only for reading
	path   string    // at which the child can open it
	remove func()    // deletes the file behind the memory
}

func newSharedMemory(size int) (*sharedMemory, error) {
	file, path, remove, err := sharedFile()
	if err != nil {
		return nil, fmt.Errorf("cannot share memory with the engine: %w", err)
	}
	m := &sharedMemory{path: path, remove: remove}
	err = file.Truncate(int64(size))
	if err == nil {
		m.bytes, err = mmap.Map(file, mmap.RDONLY, 0)
	}
	if err != nil {
		remove()
		return nil, fmt.Errorf("cannot share memory with the engine: %w", err)
	}
	return m, nil
}

func (m *sharedMemory) release() {
	_ = m.bytes.Unmap() // This fails only for memory that is not mapped.
	m.remove()
}

// mapShared returns the child's side of a sharedMemory.
func mapShared(path string) (mmap.MMap, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	memory, err := mmap.Map(file, mmap.RDWR, 0)
	return memory, errors.Join(err, file.Close())
}
