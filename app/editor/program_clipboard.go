package editor

import (
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"gioui.org/io/clipboard"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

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
