package uitest

import (
	"image"
	"testing"

	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// Pane drives one pane. It stands in for the editor just far enough to carry out edits and selections.
type Pane struct {
	*Driver
	ui.State
	History *graph.History
	Asked   []ui.Action // the actions other than edits and selections

	gesture graph.Gesture
}

// NewPane lays a pane out over a whole window of that size.
func NewPane(
	tb testing.TB, size image.Point, doc *graph.Document, cat *effects.Catalog,
	pane func(*widget.Context, image.Rectangle, *ui.State),
) *Pane {
	p := &Pane{State: ui.State{Project: doc, Doc: doc, Catalog: cat}, History: graph.NewHistory(doc)}
	p.Do = func(action ui.Action) {
		switch a := action.(type) {
		case ui.Edit:
			if !a.Continues {
				p.gesture = p.History.NewGesture()
			}
			if err := p.History.Do(a.Edit, p.gesture); err != nil {
				tb.Errorf("%s: %v", a.Edit.Label(), err)
			}
			p.Doc = p.History.Document()
			p.Project = p.Doc
		case ui.Select:
			p.Selection = ui.NewSelection(p.Doc, a.Nodes)
			p.Note = ""
		case ui.SelectLayer:
			p.Layer = a
		case ui.SelectNote:
			p.Selection = ui.Selection{}
			p.Note = a.Note
		default:
			p.Asked = append(p.Asked, action)
		}
	}
	c := widget.NewContext()
	p.Driver = New(tb, size, func(gtx layout.Context) {
		c.Begin(gtx)
		pane(c, c.Window, &p.State)
		for range c.Events(key.FocusFilter{Target: widget.Home}) {
			continue
		}
	})
	return p
}

// Steps counts the undo steps.
func (p *Pane) Steps() (steps int) {
	for p.History.Undo() {
		steps++
	}
	for range steps {
		p.History.Redo()
	}
	return steps
}
