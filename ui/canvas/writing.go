package canvas

import (
	"image"
	"strings"

	"gioui.org/unit"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// writing is typing in place, in one of a node's name, a group's name and a note. The document
// follows each key, and the whole is one undo step.
type writing struct {
	node  graph.NodeID
	group graph.GroupID
	note  graph.NoteID
	pos   graph.Point // of a note that is not yet in the document

	text    widget.Live
	started bool
	focused bool
	changed bool
}

// Rename begins typing a node's name.
func (k *Canvas) Rename(id graph.NodeID) { k.writing = &writing{node: id} }

// RenameGroup begins typing a group's name.
func (k *Canvas) RenameGroup(id graph.GroupID) { k.writing = &writing{group: id} }

// EditNote begins typing in a note. If the document has no such note, the first key makes it at pos.
func (k *Canvas) EditNote(id graph.NoteID, pos graph.Point) { k.writing = &writing{note: id, pos: pos} }

// Opening reports whether the keyboard is on its way to a name or a note, which the next keys are for.
func (k *Canvas) Opening() bool { return k.writing != nil && !k.writing.focused }

// LayoutWriting handles and draws the name or the note being typed. Call it after Layout and after the
// shortcuts, so that it gets the keys that follow the one that began it.
func (k *Canvas) LayoutWriting(c *widget.Context, st *ui.State) {
	if k.writing == nil {
		return
	}
	defer c.Clip(k.view.area).Pop()
	k.scene.update(st)
	f := frame{k, c, st}
	if f.write(); k.writing != nil {
		f.drawWriting()
	}
}

// subject returns the text being edited, its place, and the edit that changes it. The place is empty if it is gone.
func (f frame) subject() (text string, r image.Rectangle, set func(string) graph.Edit) {
	w := f.writing
	if n := f.scene.byID[w.node]; n != nil {
		r = widget.At(n.rect.Min, image.Pt(nodeWidth, headerHeight))
		return f.st.Title(n.Node), r, func(s string) graph.Edit { return graph.Rename{Node: w.node, Name: strings.TrimSpace(s)} }
	}
	for _, g := range f.scene.groups {
		if g.id == w.group {
			r = widget.At(g.rect(resting).Min.Add(image.Pt(groupMargin/2, thumbMargin)), image.Pt(nodeWidth, headerHeight))
			return g.name, r, func(s string) graph.Edit { return graph.RenameGroup{Group: w.group, Name: strings.TrimSpace(s)} }
		}
	}
	if w.note == "" {
		return "", r, nil
	}
	n, ok := f.st.Doc.Notes[w.note]
	if !ok {
		n.Pos = w.pos
	}
	r = widget.At(toPixel(n.Pos), image.Pt(graph.NoteWidth, 2*headerHeight))
	return n.Text, r, func(s string) graph.Edit { return graph.SetNote{ID: w.note, Note: graph.Note{Text: s, Pos: n.Pos}} }
}

// write handles the keys of the writing under way.
func (f frame) write() {
	w := f.writing
	text, r, set := f.subject()
	if r.Empty() {
		f.writing = nil
		return
	}
	if !w.started {
		w.started, w.text.SingleLine, w.text.Submit = true, w.note == "", w.note == ""
		w.text.Edit(text, w.note == "")
		if f.view.zoom < labelZoom {
			f.view.frame(r)
		}
		f.view.reveal(r)
	}
	if w.focused = w.focused || w.text.Focused(f.c); !w.focused {
		w.text.Focus()
	}
	if typed, phase := w.text.Follow(f.c, text); phase != widget.Unchanged {
		f.do(ui.Edit{Edit: set(typed), Continues: w.changed})
		w.changed = true
	}
	if w.focused && !w.text.Focused(f.c) {
		f.stopWriting()
	}
}

// stopWriting ends the writing under way, if any. A note that was left blank goes.
func (f frame) stopWriting() {
	w := f.writing
	if w == nil {
		return
	}
	f.writing = nil
	f.c.Redraw()
	switch n, ok := f.st.Doc.Notes[w.note]; {
	case ok && strings.TrimSpace(n.Text) == "":
		f.do(ui.Edit{Edit: graph.DeleteNote{ID: w.note}, Continues: w.changed})
	case ok:
		f.do(ui.SelectNote{Note: w.note})
	}
}

func (f frame) drawWriting() {
	w := f.writing
	_, place, _ := f.subject()
	r := f.view.rectToScreen(place)
	if w.note == "" {
		r = widget.Centered(r, image.Pt(max(r.Dx(), f.c.Dp(140)), max(r.Dy(), f.c.Dp(theme.Row))))
		f.c.Name(r, "Name")
		w.text.DrawBoxed(f.c, r, theme.Strong)
		return
	}
	style := noteStyle
	style.Size *= unit.Sp(f.view.zoom)
	r = f.paper(r, w.text.Text(), style, true)
	if w.text.Len() == 0 {
		f.c.Prose(r, "Type a note; Esc ends it", style.In(theme.Dim))
	}
	w.text.Draw(f.c, r, style)
}
