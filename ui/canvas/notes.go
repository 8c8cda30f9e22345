package canvas

import (
	"image"

	"gioui.org/unit"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const notePadding = 12 // canvas units

var noteStyle = theme.Body.In(theme.Mix(theme.Ink, theme.Caution, 0.25))

type note struct {
	id   graph.NoteID
	rect image.Rectangle
}

// measureNotes gives each note the height that its text has at zoom 1.
func (l *graphLayout) measureNotes(c *widget.Context) {
	if l.measured == l.doc {
		return
	}
	l.measured = l.doc
	l.notes = nil
	for _, id := range l.doc.NoteIDs() {
		n := l.doc.Notes[id]
		height := c.Metric.PxToDp(c.FullParagraphHeight(n.Text, noteStyle, c.Dp(graph.NoteWidth-2*notePadding)))
		rect := widget.At(toPixel(n.Pos), image.Pt(graph.NoteWidth, int(height)+2*notePadding))
		l.notes = append(l.notes, note{id, rect})
	}
}

func (l *graphLayout) noteRect(id graph.NoteID) image.Rectangle {
	for _, n := range l.notes {
		if n.id == id {
			return n.rect
		}
	}
	return image.Rectangle{}
}

func (f frame) drawNotes() {
	style := noteStyle
	style.Size *= unit.Sp(f.view.zoom)
	for _, n := range f.layout.notes {
		r := f.view.rectToScreen(n.rect)
		if held, ok := f.drag.(*noteDrag); ok && held.note == n.id {
			r = r.Add(held.offset)
		}
		if !r.Overlaps(f.view.area) || f.inlineEdit != nil && f.inlineEdit.note == n.id {
			continue
		}
		text := f.st.Doc.Notes[n.id].Text
		if f.view.zoom < pictureZoom {
			text = ""
		}
		r = f.drawNoteBackground(r, text, style, f.st.Note == n.id)
		f.c.FullParagraph(r, text, style)
		f.c.Name(r, string(n.id))
	}
}

// drawNoteBackground draws the background of a note from the top of r, and returns the space for its text.
func (f frame) drawNoteBackground(r image.Rectangle, text string, style theme.Style, selected bool) image.Rectangle {
	padding := f.view.px(notePadding)
	border := theme.Mix(theme.Paper, theme.Caution, 0.18)
	if text != "" || f.inlineEdit != nil && selected {
		r.Max.Y = r.Min.Y + f.c.FullParagraphHeight(text+" ", style, r.Dx()-2*padding) + 2*padding
	}
	if selected {
		border = theme.Accent
	}
	f.c.Bordered(r, f.view.px(6), theme.Paper, border)
	return r.Inset(padding)
}

// noteDrag moves a note.
type noteDrag struct {
	note   graph.NoteID
	screen image.Point // where the press was
	offset image.Point // in pixels
}

func (m *noteDrag) move(f frame) {
	if m.offset != (image.Point{}) || f.c.Moved(m.screen, f.pointer) {
		m.offset = f.pointer.Sub(m.screen)
	}
}

func (m *noteDrag) release(f frame) {
	n := f.st.Doc.Notes[m.note]
	by := toPoint(f.view.toCanvas(m.screen.Add(m.offset)).Sub(f.view.toCanvas(m.screen)))
	n.Pos = graph.Point{X: n.Pos.X + by.X, Y: n.Pos.Y + by.Y}
	f.do(ui.Edit{Edit: graph.SetNote{ID: m.note, Note: n}})
}

func (*noteDrag) draw(frame) {}
