// Package atomicfile replaces a file so that a crash or a full disk leaves the old contents or the
// new, and never a mixture.
package atomicfile

import (
	"bufio"
	"io"
	"os"
)

// Write gives the file at path what write writes, and has it on the disk before it returns.
// If write or anything else fails, the file is as it was.
//
// A file that exists keeps its permissions, and a symbolic link is followed. A device or a pipe,
// which cannot be replaced, is written directly.
func Write(path string, write func(io.Writer) error) error {
	d, err := NewDraft(path)
	if err != nil {
		return err
	}
	if err := fill(d.Name, write); err != nil {
		d.Discard()
		return d.Blame(err)
	}
	return d.Commit()
}

// fill gives an existing file what write writes.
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
