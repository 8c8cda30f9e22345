// Package filetree compares the places of files in the tree of folders.
package filetree

import "path/filepath"

// Within reports whether path is dir or lies below it, going by their names alone.
// Relative paths start from the working directory.
func Within(path, dir string) bool {
	path, _ = filepath.Abs(path) // With no working directory the path becomes "", which is within nothing.
	dir, _ = filepath.Abs(dir)
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// Real returns the absolute path with every symbolic link followed, as far as the path exists.
func Real(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(Real(dir), filepath.Base(path))
	}
	return path
}

// Common returns the deepest folder that holds both of two absolute paths. Paths on different drives
// have none, and give the root of the first.
func Common(a, b string) string {
	for !Within(b, a) && filepath.Dir(a) != a {
		a = filepath.Dir(a)
	}
	return a
}
