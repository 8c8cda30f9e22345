package export

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/graph"
)

// WithShareablePaths returns a document that may be shared as the file at path. If a library or a file cannot be
// named from there without giving away the user's name or a whole path, it is named as if it stood beside that file.
func WithShareablePaths(original *graph.Document, path string) (*graph.Document, error) {
	home, _ := os.UserHomeDir() // With no home folder there is no name to hide.
	r := redactor{graph.FolderOf(path), home}
	var edits graph.Batch
	for _, l := range original.Libraries {
		shared := graph.AddLibrary{Dir: r.redact(l.Dir)}
		for _, origin := range l.Origins {
			shared.Origins = append(shared.Origins, r.redact(origin))
		}
		edits.Edits = append(edits.Edits, shared)
	}
	for _, ref := range original.Files() {
		edits.Edits = append(edits.Edits, ref.PointTo(r.redact(ref.Path)))
	}
	doc := *original
	doc.Libraries = nil
	return edits.Apply(&doc)
}

// redactor decides which paths may appear in a file that will be saved in a certain folder and then shared.
type redactor struct {
	folder graph.Folder
	home   string
}

// redact returns path itself if it is near the folder. Otherwise it returns the path of a file that has the same
// base name and is directly in the folder.
func (r redactor) redact(path string) string {
	if r.isNear(path) {
		return path
	}
	if name := filepath.Base(path); !r.isUserName(name) {
		return r.folder.Absolute("./" + name)
	}
	return r.folder.Absolute("home")
}

// isNear reports whether the relative path from the folder is safe to show. It is not if it names the user, or if
// it climbs to the root or above the home folder, because it then spells out a whole path or another user's name.
func (r redactor) isNear(path string) bool {
	relative := r.folder.Relative(path)
	if filepath.IsAbs(relative) || slices.ContainsFunc(strings.Split(relative, "/"), r.isUserName) {
		return false
	}
	highest := r.folder.Absolute("./" + strings.Repeat("../", strings.Count("/"+relative, "/..")))
	below, err := filepath.Rel(highest, r.home)
	return highest != filepath.Dir(highest) && (err != nil || below == "." || !filepath.IsLocal(below))
}

func (r redactor) isUserName(name string) bool {
	return r.home != "" && strings.EqualFold(name, filepath.Base(r.home))
}
