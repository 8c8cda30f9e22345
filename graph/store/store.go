// Package store keeps documents on disk: project files, the drafts that outlive a crash, and the list
// of recent files. docs/project-format.md describes the format.
package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/diag"
)

const (
	// version is raised only for a change that an older Weft would misread. A new field is no such
	// change, since an older Weft keeps the fields that it does not know.
	version  = 1
	maxBytes = 64 << 20
)

// The diagnostic codes.
const (
	codeFile    = "file"
	codeJSON    = "json"
	codeFormat  = "format"
	codeVersion = "version"
	codeLimit   = "limit"
	codeWire    = "wire"

	codeMissingEffect = "missing-effect"
	codeLostParameter = "lost-parameter"
	codeOldParameter  = "old-parameter"
	codeWrongType     = "wrong-type"
)

// Load opens a project file. It needs no catalog: see Reconcile. The document is nil if there is an error.
func Load(path string) (*graph.Document, diag.List) {
	data, err := readFile(path)
	if err != nil {
		if e, ok := errors.AsType[*fs.PathError](err); ok {
			err = e.Err
		}
		return nil, diag.List{diag.Errorf(diag.Span{File: path}, codeFile, "cannot read it: %v", err)}
	}
	return Unmarshal(path, data)
}

// readFile reads no more than it takes to know that a file is too large.
func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, maxBytes+1))
}

// Save writes a project file. After a failure or a crash the file holds the old project or the new.
func Save(path string, doc *graph.Document) error {
	data, err := Marshal(path, doc)
	if err != nil {
		return err
	}
	return writeFile(path, data)
}

func writeFile(path string, data []byte) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// folder is where a project file's relative paths start.
type folder struct {
	named string // as the file's path has it
	real  string // with symbolic links followed, the file's own included, so that ".." is true
}

// folderOf returns the folder of a project file, which need not exist; the zero folder for "".
func folderOf(path string) folder {
	abs, err := filepath.Abs(path)
	if path == "" || err != nil {
		return folder{}
	}
	f := folder{named: filepath.Dir(abs), real: filepath.Dir(abs)}
	if dir, err := filepath.EvalSymlinks(f.named); err == nil {
		f.real = dir
	}
	if file, err := filepath.EvalSymlinks(abs); err == nil && filepath.Dir(file) != f.real {
		f.named, f.real = filepath.Dir(file), filepath.Dir(file)
	}
	return f
}

// relative returns an absolute path as a project file has it: with forward slashes, and from the
// folder unless it is on another drive.
func (f folder) relative(path string) string {
	if rel, err := filepath.Rel(f.named, path); err == nil && filepath.IsLocal(rel) {
		path = rel
	} else if rel, err := filepath.Rel(f.real, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}

// absolute undoes relative.
func (f folder) absolute(path string) string {
	switch path = filepath.FromSlash(path); {
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	case filepath.IsLocal(path):
		return filepath.Join(f.named, path)
	}
	return filepath.Join(f.real, path)
}
