package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/filetree"
	"github.com/weft/weft/library"
)

// effectsAt returns the folder, the zip or the shader file of effects that a path names or is a file of.
// It reports false for any other kind of path.
func effectsAt(path string) (dir string, ok bool) {
	ext := project.Ext(path)
	switch {
	case isDir(path) || ext == ".zip":
		return path, true
	case ext == ".wgsl" || isProgramOfEffect(path):
		return filepath.Join(filepath.Dir(path), ".."), true
	case ext == ".js" || ext == ".json" && (!project.IsShader(path) || project.HasDefinition(filepath.Dir(path))):
		return filepath.Dir(path), true
	case project.IsShader(path):
		return path, true
	case ext == ".vs":
		return strings.TrimSuffix(path, filepath.Ext(path)) + ".fs", true
	}
	return "", false
}

// isProgramOfEffect reports whether a path is in the glsl folder of an effect.
func isProgramOfEffect(path string) bool {
	dir := filepath.Dir(filetree.Real(path))
	return filepath.Base(dir) == "glsl" && project.HasDefinition(filepath.Dir(dir))
}

// hasGraphExt reports whether a path has the extension of a project, a program or a picture that may hold a project.
func hasGraphExt(path string) bool {
	return slices.Contains([]string{project.ProjectExt, project.ProgramExt, project.PictureExt}, project.Ext(path))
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
