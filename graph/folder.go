package graph

import (
	"path/filepath"

	"github.com/weft/weft/internal/filetree"
)

// Folder is where the relative paths of a project or program start. A document holds absolute paths,
// so they stay right wherever it is saved or pasted. The zero Folder leaves paths in full.
type Folder struct {
	named string // as the file's path has it
	real  string // with symbolic links followed, the file's own included, so that ".." is true
}

// FolderOf returns the folder of a file, which need not exist; the zero Folder for "".
func FolderOf(path string) Folder {
	abs, err := filepath.Abs(path)
	if path == "" || err != nil {
		return Folder{}
	}
	f := Folder{named: filepath.Dir(abs), real: filepath.Dir(abs)}
	if dir, err := filepath.EvalSymlinks(f.named); err == nil {
		f.real = dir
	}
	if file, err := filepath.EvalSymlinks(abs); err == nil && filepath.Dir(file) != f.real {
		f.named, f.real = filepath.Dir(file), filepath.Dir(file)
	}
	return f
}

// Relative returns an absolute path as a file in the folder has it: with forward slashes, and from the
// folder unless it is on another drive.
func (f Folder) Relative(path string) string {
	if !isOnDisk(path) {
		return path
	}
	if rel, err := filepath.Rel(f.named, path); err == nil && filepath.IsLocal(rel) {
		path = rel
	} else if rel, err := filepath.Rel(f.real, path); err == nil {
		path = rel
	}
	if !isOnDisk(path) {
		path = "./" + path
	}
	return filepath.ToSlash(path)
}

// Absolute undoes Relative. For the zero Folder, a relative path starts from the working directory.
func (f Folder) Absolute(path string) string {
	if !isOnDisk(path) {
		return path
	}
	switch path = filepath.FromSlash(path); {
	case filepath.IsAbs(path):
	case filepath.IsLocal(path):
		path = filepath.Join(f.named, path)
	default:
		path = filepath.Join(f.real, path)
	}
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// Real returns the folder's path with symbolic links followed; "" for the zero Folder.
func (f Folder) Real() string { return f.real }

// IsBelow reports whether the folder lies inside dir, and is not dir itself. It follows symbolic links.
func (f Folder) IsBelow(dir string) bool {
	dir = filetree.Real(dir)
	return f.real != "" && filetree.Within(f.real, dir) && !filetree.Within(dir, f.real)
}
