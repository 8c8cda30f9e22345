package editor

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"gioui.org/io/clipboard"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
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

// copied is what this editor last put on the clipboard. Pasting that text brings back the nodes
// themselves, with their places.
type copied struct {
	text     string
	fragment *graph.Document
	place    ui.Place // for the paste that is waiting for the clipboard
}

func (e *editor) copy() {
	e.copied.fragment = e.Doc.Fragment(e.selected())
	e.copied.text, _ = dsl.Export(e.copied.fragment, e.Catalog)
	e.c.Execute(clipboard.WriteCmd{Type: textType, Data: io.NopCloser(strings.NewReader(e.copied.text))})
}

func (e *editor) askPaste() {
	e.copied.place = e.placeForCommand()
	e.c.Execute(clipboard.ReadCmd{Tag: widget.Home})
}

func (e *editor) paste(text string) {
	if text == e.copied.text && text != "" {
		e.insert(e.copied.fragment, e.copied.place.Pos)
		return
	}
	doc, faults := e.importSnippet(text)
	switch {
	case strings.TrimSpace(text) == "":
		e.toast.refuse(errors.New("the clipboard holds no text"))
	case doc == nil:
		e.fail("The clipboard's text is not a DSL program", faults)
	default:
		e.insert(doc, e.copied.place.Pos)
		e.tell("Pasted, with warnings", "The nodes were added.", faults)
	}
}

// importSnippet reads a program, or a chain that was copied without its search line or its write.
func (e *editor) importSnippet(text string) (*graph.Document, diag.List) {
	doc, faults := e.importTyped(text)
	if doc != nil {
		return doc, faults
	}
	var namespaces []string
	for _, def := range e.Catalog.All() {
		namespaces = append(namespaces, def.ID.Namespace())
	}
	// Of effects that share a name, this order finds the user's own first and the classic ones last.
	slices.Reverse(namespaces)
	search, write := "search "+strings.Join(slices.Compact(namespaces), ", ")+"\n", "\n.write(o0)"
	for _, whole := range []string{search + text, text + write, search + text + write} {
		if doc, _ := e.importTyped(whole); doc != nil {
			return doc, nil
		}
	}
	return nil, faults
}

func (e *editor) duplicate() {
	fragment := e.Doc.Fragment(e.selected())
	corner := fragment.Nodes[e.Selection.Active()].Pos
	for _, n := range fragment.Nodes {
		corner = graph.Point{X: min(corner.X, n.Pos.X), Y: min(corner.Y, n.Pos.Y)}
	}
	e.insert(fragment, graph.Point{X: corner.X + 40, Y: corner.Y + 40})
}

// insert adds the nodes of a fragment and selects them.
func (e *editor) insert(fragment *graph.Document, at graph.Point) {
	paste := graph.Paste{Fragment: fragment, At: at}
	ids := slices.Sorted(maps.Values(paste.IDs(e.Doc)))
	if e.edit(paste) {
		e.selectNodes(ids...)
		e.canvas.Reveal(ids)
	}
}
