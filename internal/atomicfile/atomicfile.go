// Package atomicfile replaces a file so that a crash or a full disk leaves the old contents or the
// new, and never a mixture.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// maxLinks is how many symbolic links Write follows before it takes them for a loop.
const maxLinks = 40

// Write gives the file at path what write writes, and has it on the disk before it returns.
// If write or anything else fails, the file is as it was.
//
// A file that exists keeps its permissions, and a symbolic link is followed. A device or a pipe,
// which cannot be replaced, is written directly.
func Write(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	default:
		// A rename would ignore the file's being read-only, so ask to write it.
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		defer f.Close()
		if !old.Mode().IsRegular() {
			return write(f)
		}
		f.Close() // Windows cannot replace an open file
	}
	target := follow(path)
	dir, _ := filepath.Split(target)
	temp := dir + ".weft-" + rand.Text()[:12] + ".tmp"
	if err = fill(temp, old, write); err == nil {
		err = os.Rename(temp, target)
	}
	if err != nil {
		os.Remove(temp)
		return blame(err, temp, path)
	}
	if d, err := os.Open(dir + "."); err == nil {
		_ = d.Sync() // makes the rename last, on the systems that can sync a folder
		d.Close()
	}
	return nil
}

// follow returns the file that path leads to, which need not exist.
func follow(path string) string {
	for range maxLinks {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = dir + link // not cleaned: ".." must be taken from where a linked folder really is
		}
		path = link
	}
	return path
}

// fill creates the file temp, with the permissions of old if that is not nil.
func fill(temp string, old fs.FileInfo, write func(io.Writer) error) error {
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer f.Close()
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	buffered := bufio.NewWriterSize(f, 64<<10)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	if err := f.Sync(); err != nil {
		return err
	}
	return f.Close()
}

// blame makes an error about the temporary file name the file that the user knows.
func blame(err error, temp, path string) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Path == temp {
		return &fs.PathError{Op: "write", Path: path, Err: e.Err}
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok && e.Old == temp {
		return &fs.PathError{Op: "replace", Path: path, Err: e.Err}
	}
	return err
}
