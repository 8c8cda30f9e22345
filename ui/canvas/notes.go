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

// measureNotes gives each note the height of its text at life size.
func (s *scene) measureNotes(c *widget.Context) {
	if s.measured == s.doc {
		return
	}
	s.measured, s.notes = s.doc, nil
	for _, id := range s.doc.NoteIDs() {
		n := s.doc.Notes[id]
		height := c.Metric.PxToDp(c.ProseHeight(n.Text, noteStyle, c.Dp(graph.NoteWidth-2*notePadding)))
		s.notes = append(s.notes, note{id, widget.At(toPixel(n.Pos), image.Pt(graph.NoteWidth, int(height)+2*notePadding))})
	}
}

func (s *scene) noteRect(id graph.NoteID) image.Rectangle {
	for _, n := range s.notes {
		if n.id == id {
			return n.rect
		}
	}
	return image.Rectangle{}
}

func (f frame) notes() {
	style := noteStyle
	style.Size *= unit.Sp(f.view.zoom)
	for _, n := range f.scene.notes {
		r := f.view.rectToScreen(n.rect)
		if held, ok := f.drag.(*carry); ok && held.note == n.id {
			r = r.Add(held.offset)
		}
		if !r.Overlaps(f.view.area) || f.writing != nil && f.writing.note == n.id {
			continue
		}
		text := f.st.Doc.Notes[n.id].Text
		if f.view.zoom < pictureZoom {
			text = ""
		}
		r = f.paper(r, text, style, f.st.Note == n.id)
		f.c.Prose(r, text, style)
		f.c.Name(r, string(n.id))
	}
}

// paper draws the ground of a note from the top of r, and returns the room for its text.
func (f frame) paper(r image.Rectangle, text string, style theme.Style, selected bool) image.Rectangle {
	padding, border := f.view.px(notePadding), theme.Mix(theme.Paper, theme.Caution, 0.18)
	if text != "" || f.writing != nil && selected {
		r.Max.Y = r.Min.Y + f.c.ProseHeight(text+" ", style, r.Dx()-2*padding) + 2*padding
	}
	if selected {
		border = theme.Accent
	}
	f.c.Bordered(r, f.view.px(6), theme.Paper, border)
	return r.Inset(padding)
}

// carry moves a note.
type carry struct {
	note   graph.NoteID
	screen image.Point // of the press
	offset image.Point // in pixels
}

func (m *carry) move(f frame) {
	if m.offset != (image.Point{}) || f.c.Moved(m.screen, f.pointer) {
		m.offset = f.pointer.Sub(m.screen)
	}
}

func (m *carry) release(f frame) {
	n, by := f.st.Doc.Notes[m.note], toPoint(f.view.toCanvas(m.screen.Add(m.offset)).Sub(f.view.toCanvas(m.screen)))
	n.Pos = graph.Point{X: n.Pos.X + by.X, Y: n.Pos.Y + by.Y}
	f.do(ui.Edit{Edit: graph.SetNote{ID: m.note, Note: n}})
}

func (*carry) draw(frame) {}
