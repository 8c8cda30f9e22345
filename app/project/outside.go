package project

import (
	"path/filepath"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/filetree"
	"github.com/weft/weft/internal/numbered"
	"github.com/weft/weft/runtime/media"
)

// Outside returns a note for each file and library that the project's file names outside its own folder, by a path
// or through a symbolic link. A project from a stranger could put the contents of those files in its picture,
// and a copy of the folder would lack them.
func (p *Project) Outside() diag.List {
	folder := graph.FolderOf(p.Path).Real()
	isOutside := func(path string) bool { return !filetree.Within(filetree.Real(path), folder) }
	var notes diag.List
	note := func(at diag.Span, node graph.NodeID, reader, path string) {
		message := reader + " " + filetree.Real(path) + ", which is outside the project's folder"
		notes.Add(diag.Diagnostic{Span: at, Severity: diag.Note, Code: "outside", Node: string(node), Message: message})
	}
	for _, dir := range p.named.Dirs() {
		if isOutside(dir) {
			note(diag.Span{}, "", "the project runs the effects in", dir)
		}
	}
	for _, ref := range p.Doc.Files() {
		path := ref.Path
		if !isOutside(filepath.Dir(path)) {
			frames, _ := numbered.Files(path) // Planning reports a file that is missing.
			frames = append(frames, media.Companions(path)...)
			i := slices.IndexFunc(frames, isOutside)
			if i < 0 {
				continue
			}
			path = frames[i]
		}
		if ref.Component != "" {
			n := p.Doc.Components[ref.Component].Body.Nodes[ref.Node]
			id := p.Doc.FirstUse(p.Library.Catalog(), ref.Component, n.ID)
			note(n.Span, id, string(n.ID)+" in "+string(ref.Component)+" reads", path)
		} else if n := p.Doc.Nodes[ref.Node]; n != nil {
			note(n.Span, n.ID, string(n.ID)+" reads", path)
		} else {
			note(diag.Span{}, "", "the project reads the "+ref.Param+" file", path)
		}
	}
	notes.Place(p.Path)
	return notes
}
