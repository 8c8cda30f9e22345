package graph

import (
	"path/filepath"

	"github.com/weft/weft/internal/filetree"
)

// Folder is where the relative paths of a project or program start. A document holds absolute paths,
// so they stay right wherever it is saved or pasted. The zero Folder leaves paths absolute.
type Folder struct {
	named string // the folder as it is written in the file's path
	// real is the folder after following symbolic links, including a link to the file itself.
	// A path that begins with ".." starts from here.
	real string
}

// FolderOf returns the folder of a file, which need not exist. For "" it returns the zero Folder.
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

// Relative returns an absolute path in the form in which a file in the folder stores it. That form has forward
// slashes, and is relative to the folder unless the path is on another drive.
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
	path = filepath.FromSlash(path)
	switch {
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

// Real returns the folder's path with symbolic links followed. For the zero Folder it returns "".
func (f Folder) Real() string { return f.real }

// IsBelow reports whether the folder lies inside dir, and is not dir itself. It follows symbolic links.
func (f Folder) IsBelow(dir string) bool {
	dir = filetree.Real(dir)
	return f.real != "" && filetree.Within(f.real, dir) && !filetree.Within(dir, f.real)
}
