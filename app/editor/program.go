package editor

import (
	"fmt"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/internal/diag"
)

// exportPause, for each node, is the rest between two exports for the DSL pane. It keeps a drag in a
// large document from setting its text anew on every frame.
const exportPause = 250 * time.Microsecond

// program is the document as DSL text.
type program struct {
	text      string
	doc       *graph.Document // that was last exported
	cat       *effects.Catalog
	path      string // of the project, from whose folder it names files
	exporting bool
}

// followProgram keeps the DSL pane's text in step with the document.
func (e *editor) followProgram() {
	doc, cat, path := e.Doc, e.Catalog, e.file.path
	if !e.showing(dslTab) || e.program.exporting || e.program.doc == doc && e.program.cat == cat && e.program.path == path {
		return
	}
	e.program.doc, e.program.cat, e.program.path, e.program.exporting = doc, cat, path, true
	e.tasks.start(func() func() {
		time.Sleep(time.Duration(len(doc.Nodes)) * exportPause)
		text, _ := dsl.ExportTo(path, doc, cat)
		return func() {
			if e.program.doc == doc {
				e.program.text, e.program.exporting = text, false
			}
		}
	})
}

// exportProgram brings the text up to date at once.
func (e *editor) exportProgram() {
	e.program = program{doc: e.Doc, cat: e.Catalog, path: e.file.path}
	e.program.text, _ = dsl.ExportTo(e.file.path, e.Doc, e.Catalog)
}

func (e *editor) hasDraft() bool {
	_, ok := e.code.Draft()
	return ok
}

func (e *editor) applyDraft() {
	text, _ := e.code.Draft()
	e.applyProgram(text)
}

// importTyped reads text that was typed or pasted. Its paths start from the project's folder, but its lines are in no file.
func (e *editor) importTyped(text string) (*graph.Document, diag.List) {
	doc, faults := dsl.ImportOver(e.Doc, e.file.path, text, e.Catalog)
	for i := range faults {
		if faults[i].Span.File == e.file.path {
			faults[i].Span.File = ""
		}
	}
	if doc != nil {
		for _, n := range doc.Nodes {
			n.Span.File = ""
		}
	}
	return doc, faults
}

// applyProgram replaces the graph, or shows the pane why it cannot.
func (e *editor) applyProgram(text string) {
	doc, faults := e.importTyped(text)
	if doc != nil && !e.edit(graph.Replace{With: doc}) {
		return
	}
	e.code.Report(faults)
	if doc != nil {
		e.exportProgram()
		e.canvas.Reveal(nil)
		e.c.Blur() // so that Ctrl+Z undoes the step, and not the typing
		if len(faults) > 0 {
			e.toast.refuse(fmt.Errorf("applied with %s: %s", diag.Count(len(faults), "warning"), faults[0].Message))
		}
	}
}
