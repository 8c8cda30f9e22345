package atomicfile

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Draft is the next contents of a file, for a writer that seeks, is another program, or must finish
// several files before it replaces any. It treats permissions, links and devices as Write does.
type Draft struct {
	Name     string // the file to write, which exists and is empty
	Replaces bool   // there is a file for Commit to replace

	path, target string // target is "" for a device or a pipe, which is written directly
}

// NewDraft starts a draft of the file at path. The caller must Commit or Discard it.
func NewDraft(path string) (*Draft, error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case !old.Mode().IsRegular() && !old.IsDir():
		return &Draft{Name: path, path: path}, nil
	default:
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		f.Close()
	}
	d := &Draft{Replaces: old != nil, path: path, target: follow(path)}
	dir, _ := filepath.Split(d.target)
	d.Name = dir + ".weft-" + rand.Text()[:12] + ".tmp"
	if err := fill(d.Name, old, func(io.Writer) error { return nil }); err != nil {
		d.Discard()
		return nil, d.Blame(err)
	}
	return d, nil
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
	}
	return d.Blame(err)
}

// Discard removes the draft. It does nothing after Commit.
func (d *Draft) Discard() {
	if d.target != "" {
		os.Remove(d.Name)
	}
}

// Blame makes an error about the draft name the file that the user knows.
func (d *Draft) Blame(err error) error { return blame(err, d.Name, d.path) }
