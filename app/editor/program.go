package editor

import (
	"fmt"
	"image"
	"time"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
	"github.com/weft/weft/ui/code"
	"github.com/weft/weft/ui/widget"
)

// printPause, for each node, is the rest before the document is printed as DSL text again. It keeps a drag in a large
// document from setting the text anew on every frame.
const printPause = 250 * time.Microsecond

// programEditor owns the DSL pane. It keeps the pane's text in step with the document, and applies what is typed.
// It is the session's ProgramText.
type programEditor struct {
	c       *widget.Context
	session *session.Session
	user    prompt.User
	tasks   *task.Queue
	canvas  *canvas.Canvas
	tabs    *tabbedPane

	pane     code.Pane
	text     string        // the document as DSL
	source   programSource // that text was printed from, or is being printed from
	printing bool
}

// programSource is all that the DSL text of a document depends on.
type programSource struct {
	doc     *graph.Document
	catalog *effects.Catalog
	path    string // of the project, from whose folder the text names files
}

func (s programSource) print() string { return dsl.ExportForEditing(s.path, s.doc, s.catalog) }

func (p *programEditor) currentSource() programSource {
	return programSource{p.session.Doc(), p.session.Libraries.Catalog(), p.session.File.Path()}
}

func (p *programEditor) projectOpened() {
	p.pane = code.Pane{}
	p.text = ""
	p.source = programSource{}
	p.printing = false
}

func (p *programEditor) layout(r image.Rectangle, st *ui.State) { p.pane.Layout(p.c, r, st, p.text) }

// update prints the document in the background, if the pane shows and the text is out of date.
func (p *programEditor) update() {
	source := p.currentSource()
	if !p.tabs.showing(dslTab) || p.printing || p.source == source {
		return
	}
	p.source = source
	p.printing = true
	p.tasks.Start(func() func() {
		time.Sleep(time.Duration(len(source.doc.Nodes)) * printPause)
		text := source.print()
		return func() {
			if p.source == source {
				p.text = text
				p.printing = false
			}
		}
	})
}

// printNow brings the text up to date at once.
func (p *programEditor) printNow() {
	p.source = p.currentSource()
	p.text = p.source.print()
	p.printing = false
}

// edited reports whether the pane holds text that has not been applied.
func (p *programEditor) edited() bool {
	_, edited := p.pane.Draft()
	return edited
}

// Unapplied implements session.ProgramText.
func (p *programEditor) Unapplied() string {
	text, _ := p.pane.Draft()
	return text
}

// Apply implements session.ProgramText.
func (p *programEditor) Apply() { p.apply(p.Unapplied()) }

// Restore implements session.ProgramText.
func (p *programEditor) Restore(text string) {
	p.printNow()
	p.pane.Restore(p.text, text)
	p.tabs.open(dslTab)
}

// apply replaces the graph with a program, or shows in the pane why it cannot.
func (p *programEditor) apply(text string) {
	doc, faults := p.session.ParseProgram(text)
	if completed := p.session.CompleteSearchLines(text, faults); completed != text {
		p.pane.Retype(completed)
		doc, faults = p.session.ParseProgram(completed)
	}
	if doc == nil {
		p.pane.Report(faults)
		return
	}
	if !p.session.Edit(canvas.WithRoomInWires(graph.Replace{With: doc})) {
		return
	}
	p.pane.Report(faults)
	p.printNow()
	p.canvas.Reveal(nil)
	p.c.Blur() // Ctrl+Z must now undo the step, and not the typing.
	if len(faults) > 0 {
		p.user.Warn(fmt.Errorf("applied with %s: %s", diag.Count(len(faults), "warning"), faults[0].Message))
	}
}
