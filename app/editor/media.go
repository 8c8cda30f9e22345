package editor

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/dialog"
)

// lookoutPause is the least time between two looks for missing files, so that a drag does not look on every frame.
const lookoutPause = 100 * time.Millisecond

var audioExtensions = []string{".wav", ".mp3", ".flac", ".ogg", ".opus", ".m4a", ".aac", ".aif", ".aiff", ".mp4", ".mov"}

// lookout is the search for files that the document names and the disk lacks.
type lookout struct {
	doc     *graph.Document // that was last looked at; nil to look again
	running bool
}

func (e *editor) followFiles() {
	s, doc := &e.lookout, e.Doc
	if s.running || s.doc == doc {
		return
	}
	s.doc, s.running = doc, true
	e.tasks.running.Go(func() {
		missing := map[string]bool{}
		for _, ref := range doc.MissingFiles() {
			missing[ref.Path] = true
		}
		e.tasks.post(func() { e.Missing = missing })
		time.Sleep(lookoutPause)
		e.tasks.post(func() { s.running = false })
	})
}

// relinkNext asks for the first file that is missing.
func (e *editor) relinkNext() {
	refs := e.Doc.Files()
	if i := slices.IndexFunc(refs, func(ref graph.FileRef) bool { return e.Missing[ref.Path] }); i >= 0 {
		e.pickFile(refs[i])
	}
}

func (e *editor) pickAudio() { e.pickFile(graph.FileRef{Param: "audio", Path: e.Doc.Audio}) }

// pickFile asks for the file of a parameter, or for the project's audio. One that is missing is relinked.
func (e *editor) pickFile(ref graph.FileRef) {
	d := &dialog.File{Title: "Choose the project's audio", Verb: "Choose", Extensions: audioExtensions, Sequences: ref.Node != "",
		Then: func(path string) { e.edit(ref.PointTo(path)) }}
	if n := e.Doc.Nodes[ref.Node]; n != nil {
		d.Title, d.Extensions = "Choose a file for "+e.Title(n), []string{filepath.Ext(ref.Path)}
		if def, ok := e.Catalog.Lookup(n.Effect); ok {
			if p, ok := def.Param(ref.Param); ok {
				d.Extensions = p.File.Extensions()
			}
		}
	}
	if e.Missing[ref.Path] {
		d.Title, d.Verb, d.Name = "Find "+filepath.Base(ref.Path), "Relink", filepath.Base(ref.Path)
		d.Then = func(path string) { e.relink(ref.Path, path) }
	}
	e.askFile(d)
	if !e.Missing[ref.Path] && filepath.IsAbs(ref.Path) {
		d.Dir = filepath.Dir(ref.Path)
	}
}

func (e *editor) relink(from, to string) {
	doc := e.Doc
	e.tasks.start(func() func() {
		edit := doc.Relink(from, to)
		return func() { e.edit(edit) }
	})
}
