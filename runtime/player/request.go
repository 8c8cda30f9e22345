package player

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/view"
)

// Request is what a player should draw: a document, and the pictures of it that are wanted.
// Here and in a Status, a node inside a component has its ID from graph.PathID.
type Request struct {
	// Project counts the projects that have been opened. With each new count, the player drops all that it shows of the
	// project before. Only the outputs keep their last pictures.
	Project int
	Doc     *graph.Document
	Catalog *effects.Catalog
	// FileChanges counts changes to the files that Doc names. With each new count they are read again.
	FileChanges int

	// Pointer is the pointer over the viewer, for the effects that read it.
	Pointer expr.Pointer

	Viewer     view.Viewer
	Passes     view.Passes
	Thumbnails view.Thumbnails
	Outputs    []Output
}

// sameSources reports whether two requests draw the same document from the same effects and files.
func (r Request) sameSources(other Request) bool {
	return r.Project == other.Project && r.Doc == other.Doc &&
		r.Catalog == other.Catalog && r.FileChanges == other.FileChanges
}

func (r Request) equal(other Request) bool {
	return r.sameSources(other) && r.Viewer == other.Viewer && r.Passes == other.Passes &&
		r.Thumbnails.Equal(other.Thumbnails) && slices.Equal(r.Outputs, other.Outputs) && r.Pointer == other.Pointer
}

// revises reports whether r has another version of any effect that an earlier request runs.
func (r Request) revises(earlier Request) bool {
	if r.Catalog == nil || earlier.Doc == nil || r.Catalog.Base() == earlier.Catalog.Base() {
		return false
	}
	for id := range earlier.Doc.UsedEffects(earlier.Catalog) {
		before, _ := earlier.Catalog.Base().Lookup(id)
		after, _ := r.Catalog.Base().Lookup(id)
		if after != before {
			return true
		}
	}
	return false
}

// viewedNodes lists the nodes that the request looks at. Some may be "", or missing from the document.
func (r Request) viewedNodes() []graph.NodeID {
	panes := []graph.NodeID{r.Viewer.Node, r.Viewer.Compare, r.Passes.Node}
	return slices.Concat(panes, r.Thumbnails.Nodes, r.outputNodes())
}
