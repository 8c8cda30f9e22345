package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/weft/weft/internal/filetree"
)

// maxLinks is how many symbolic links are followed before they are taken for a loop.
const maxLinks = 40

// TempFile is a temporary file that will replace another file. Use it instead of Write if the writer seeks, is
// another program, or must finish several files before it replaces any of them.
// It treats permissions, links and devices as Write does.
type TempFile struct {
	Name     string // the file to write, which exists and is empty
	Replaces bool   // Replaces says that there is a file for Commit to replace.

	path   string // the path that the caller gave
	target string // the file that path leads to; "" for a device or a pipe, which is written directly
}

// NewTempFile creates a temporary file to replace the file at path. The caller must Commit or Discard it.
// NewTempFile also removes the temporary files that killed processes have left in the same folder.
func NewTempFile(path string) (*TempFile, error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case !old.Mode().IsRegular() && !old.IsDir():
		return &TempFile{Name: path, path: path}, nil
	default:
		// A rename would replace even a read-only file, so first check that the file may be written.
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		f.Close()
	}
	temp := &TempFile{Replaces: old != nil, path: path, target: follow(path)}
	dir, _ := filepath.Split(temp.target)
	removeAbandoned(filetree.Real(dir + "."))
	temp.Name = dir + newTempName()
	if err := create(temp.Name, old); err != nil {
		temp.Discard()
		return nil, temp.RewriteError(err)
	}
	return temp, nil
}

// follow returns the file that path leads to through symbolic links. That file need not exist.
func follow(path string) string {
	for range maxLinks {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			dir, _ := filepath.Split(path)
			link = dir + link // This is not cleaned, because ".." starts from where a linked folder really is.
		}
		path = link
	}
	return path
}

// create makes an empty file, with the permissions of old if that is not nil.
func create(name string, old fs.FileInfo) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // Some file systems have no permissions to keep.
	}
	return f.Close()
}

// Commit syncs the temporary file to the disk and renames it over the target. If that fails, it is discarded.
func (temp *TempFile) Commit() error {
	if temp.target == "" {
		return nil
	}
	f, err := os.OpenFile(temp.Name, os.O_WRONLY, 0)
	if err == nil {
		err = errors.Join(f.Sync(), f.Close())
	}
	if err == nil {
		err = os.Rename(temp.Name, temp.target)
	}
	if err != nil {
		temp.Discard()
		return temp.RewriteError(err)
	}
	dir, _ := filepath.Split(temp.target)
	if folder, err := os.Open(dir + "."); err == nil {
		_ = folder.Sync() // This makes the rename durable, on the systems that can sync a folder.
		folder.Close()
	}
	return nil
}

// Discard removes the temporary file. It does nothing after Commit.
func (temp *TempFile) Discard() {
	if temp.target != "" {
		os.Remove(temp.Name)
	}
}

// RewriteError makes an error about the temporary file name the file that the user knows instead.
func (temp *TempFile) RewriteError(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Path == temp.Name {
		return &fs.PathError{Op: "write", Path: temp.path, Err: e.Err}
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok && e.Old == temp.Name {
		return &fs.PathError{Op: "replace", Path: temp.path, Err: e.Err}
	}
	return err
}
