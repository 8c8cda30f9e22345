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

// Draft is the next contents of a file, for a writer that seeks, is another program, or must finish
// several files before it replaces any. It treats permissions, links and devices as Write does.
type Draft struct {
	Name     string // the file to write, which exists and is empty
	Replaces bool   // there is a file for Commit to replace

	path, target string // target is "" for a device or a pipe, which is written directly
}

// NewDraft starts a draft of the file at path. The caller must Commit or Discard it.
// It also removes the drafts that killed processes have left in that folder.
func NewDraft(path string) (*Draft, error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case !old.Mode().IsRegular() && !old.IsDir():
		return &Draft{Name: path, path: path}, nil
	default:
		// A rename would ignore the file's being read-only, so ask to write it.
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		f.Close()
	}
	d := &Draft{Replaces: old != nil, path: path, target: follow(path)}
	dir, _ := filepath.Split(d.target)
	removeAbandoned(filetree.Real(dir + "."))
	d.Name = dir + newDraftName()
	if err := create(d.Name, old); err != nil {
		d.Discard()
		return nil, d.Blame(err)
	}
	return d, nil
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

// create makes an empty file, with the permissions of old if that is not nil.
func create(name string, old fs.FileInfo) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	return f.Close()
}

// Commit puts the draft on the disk, and then in the file's place. If it fails, the draft is discarded.
func (d *Draft) Commit() error {
	if d.target == "" {
		return nil
	}
	f, err := os.OpenFile(d.Name, os.O_WRONLY, 0)
	if err == nil {
		err = errors.Join(f.Sync(), f.Close())
	}
	if err == nil {
		err = os.Rename(d.Name, d.target)
	}
	if err != nil {
		d.Discard()
		return d.Blame(err)
	}
	dir, _ := filepath.Split(d.target)
	if folder, err := os.Open(dir + "."); err == nil {
		_ = folder.Sync() // makes the rename last, on the systems that can sync a folder
		folder.Close()
	}
	return nil
}

// Discard removes the draft. It does nothing after Commit.
func (d *Draft) Discard() {
	if d.target != "" {
		os.Remove(d.Name)
	}
}

// Blame makes an error about the draft name the file that the user knows.
func (d *Draft) Blame(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Path == d.Name {
		return &fs.PathError{Op: "write", Path: d.path, Err: e.Err}
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok && e.Old == d.Name {
		return &fs.PathError{Op: "replace", Path: d.path, Err: e.Err}
	}
	return err
}
