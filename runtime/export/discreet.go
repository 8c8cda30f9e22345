package export

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
)

// carried returns the project file for a picture to carry, with nothing that tells of this machine.
func (t *task) carried() ([]byte, error) {
	picture := t.path(t.frames.First)
	doc, err := Discreet(t.Doc, picture)
	if err != nil {
		return nil, err
	}
	return store.Marshal(picture, doc)
}

// Discreet returns a document that may be shared as the file at path. A library or a file that cannot be named
// from there without giving away the user's name, or a whole path, is taken to stand beside it.
func Discreet(original *graph.Document, path string) (*graph.Document, error) {
	home, _ := os.UserHomeDir() // with none there is no name to hide
	d, doc := disguise{graph.FolderOf(path), home}, *original
	doc.Libraries = nil
	var edits graph.Batch
	for _, l := range original.Libraries {
		shared := graph.AddLibrary{Dir: d.of(l.Dir)}
		for _, origin := range l.Origins {
			shared.Origins = append(shared.Origins, d.of(origin))
		}
		edits.Edits = append(edits.Edits, shared)
	}
	for _, ref := range doc.Files() {
		edits.Edits = append(edits.Edits, ref.PointTo(d.of(ref.Path)))
	}
	return edits.Apply(&doc)
}

// disguise chooses the paths that a file in a folder may give away.
type disguise struct {
	folder graph.Folder
	home   string
}

// of returns path itself if it is near the folder, and otherwise its last name, as if that stood in it.
func (d disguise) of(path string) string {
	if d.isNear(path) {
		return path
	}
	if name := filepath.Base(path); !d.isUser(name) {
		return d.folder.Absolute("./" + name)
	}
	return d.folder.Absolute("home")
}

// isNear reports whether the way to path neither names the user nor turns round at the root or
// above the home folder, where it would spell out a whole path or the name of another user.
func (d disguise) isNear(path string) bool {
	way := d.folder.Relative(path)
	if filepath.IsAbs(way) || slices.ContainsFunc(strings.Split(way, "/"), d.isUser) {
		return false
	}
	turn := d.folder.Absolute("./" + strings.Repeat("../", strings.Count("/"+way, "/..")))
	below, err := filepath.Rel(turn, d.home)
	return turn != filepath.Dir(turn) && (err != nil || below == "." || !filepath.IsLocal(below))
}

func (d disguise) isUser(name string) bool {
	return d.home != "" && strings.EqualFold(name, filepath.Base(d.home))
}
