package cli

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/filetree"
	"github.com/weft/weft/library"
)

// effectsAt returns the folder or the zip of effects that a path names or is a file of.
// It reports false for any other kind of path.
func effectsAt(path string) (dir string, ok bool) {
	ext := project.Ext(path)
	switch {
	case isDir(path) || ext == ".zip":
		return path, true
	case ext == ".wgsl":
		return filepath.Join(filepath.Dir(path), ".."), true
	case ext == ".js" || ext == ".json":
		return filepath.Dir(path), true
	}
	return "", false
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// including returns libraries with dir added. If dir is inside one of the libraries, or inside the user's own folder,
// it is not added. Its effects are then loaded as part of that library, so that they can import its other files.
func including(libraries graph.Libraries, dir string) graph.Libraries {
	holdsDir := func(l graph.Library) bool { return filetree.Within(dir, l.Dir) }
	if isInUserDir(dir) || slices.ContainsFunc(libraries, holdsDir) {
		return libraries
	}
	return libraries.With(graph.Library{Dir: dir})
}

// isInUserDir reports whether path lies in the user's own folder of effects.
func isInUserDir(path string) bool {
	own, err := library.UserDir()
	return err == nil && filetree.Within(path, own)
}
