// Package atomicfile replaces a file so that a crash or a full disk leaves the old contents or the
// new, and never a mixture.
package atomicfile

import (
	"bufio"
	"io"
	"os"
)

// Write replaces the contents of the file at path with the output of the function write. The new contents are on
// the disk when it returns. If write or any other step fails, the file is left as it was.
//
// A file that exists keeps its permissions, and a symbolic link is followed. A device or a pipe,
// which cannot be replaced, is written directly.
func Write(path string, write func(io.Writer) error) error {
	temp, err := NewTempFile(path)
	if err != nil {
		return err
	}
	if err := fill(temp.Name, write); err != nil {
		temp.Discard()
		return temp.RewriteError(err)
	}
	return temp.Commit()
}

// WriteBytes is Write for contents that are already in memory.
func WriteBytes(path string, contents []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(contents)
		return err
	})
}

// fill writes the output of the function write to a file that already exists.
func fill(name string, write func(io.Writer) error) error {
	f, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer f.Close()
	buffered := bufio.NewWriterSize(f, 64<<10)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return f.Close()
}
