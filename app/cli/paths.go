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

// effectsAt returns the folder or zip of effects that a path stands for, if it does.
func effectsAt(path string) (dir string, ok bool) {
	switch ext := project.Ext(path); {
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

// including returns libraries with dir added. If one of them or the user's own holds dir, its effects
// are loaded as part of that, so that their imports may reach the rest.
func including(libraries graph.Libraries, dir string) graph.Libraries {
	if isOwn(dir) || slices.ContainsFunc(libraries, func(l graph.Library) bool { return filetree.Within(dir, l.Dir) }) {
		return libraries
	}
	return libraries.With(graph.Library{Dir: dir})
}

// isOwn reports whether path lies in the user's own folder of effects.
func isOwn(path string) bool {
	own, err := library.UserDir()
	return err == nil && filetree.Within(path, own)
}
