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

// inlineEdit is the state of typing on the canvas, in a node's name, a group's name or a note.
// The document changes with each key, and all the changes together make one undo step.
type inlineEdit struct {
	node  graph.NodeID
	group graph.GroupID
	note  graph.NoteID
	pos   graph.Point // the position of a note that is not yet in the document

	text    widget.LiveField
	started bool
	focused bool
	changed bool
}

// Rename begins typing a node's name.
func (k *Canvas) Rename(id graph.NodeID) { k.inlineEdit = &inlineEdit{node: id} }

// RenameGroup begins typing a group's name.
func (k *Canvas) RenameGroup(id graph.GroupID) { k.inlineEdit = &inlineEdit{group: id} }

// EditNote begins typing in a note. If the document has no such note, the first key makes it at pos.
func (k *Canvas) EditNote(id graph.NoteID, pos graph.Point) {
	k.inlineEdit = &inlineEdit{note: id, pos: pos}
}

// AwaitsFocus reports whether a name or a note is about to get the keyboard focus. The next keys belong to it.
func (k *Canvas) AwaitsFocus() bool { return k.inlineEdit != nil && !k.inlineEdit.focused }

// LayoutInlineEdit handles and draws the name or the note that is being typed. Call it after Layout and after the
// shortcuts, so that it gets the keys that follow the shortcut which began the edit.
func (k *Canvas) LayoutInlineEdit(c *widget.Context, st *ui.State) {
	if k.inlineEdit == nil {
		return
	}
	defer c.Clip(k.view.area).Pop()
	k.layout.update(st)
	f := frame{k, c, st}
	f.updateInlineEdit()
	if k.inlineEdit != nil {
		f.drawInlineEdit()
	}
}

// editTarget returns the text that is being edited, its rectangle, and a function that makes the edit to change it.
// The rectangle is empty if the node or the group no longer exists.
func (f frame) editTarget() (text string, r image.Rectangle, set func(string) graph.Edit) {
	w := f.inlineEdit
	if n := f.layout.byID[w.node]; n != nil {
		r = widget.At(n.rect.Min, image.Pt(nodeWidth, headerHeight))
		return f.st.Title(n.Node), r, func(s string) graph.Edit {
			return graph.Rename{Node: w.node, Name: strings.TrimSpace(s)}
		}
	}
	for _, g := range f.layout.groups {
		if g.id == w.group {
			corner := g.rect(restingRect).Min.Add(image.Pt(groupMargin/2, thumbMargin))
			r = widget.At(corner, image.Pt(nodeWidth, headerHeight))
			return g.name, r, func(s string) graph.Edit {
				return graph.RenameGroup{Group: w.group, Name: strings.TrimSpace(s)}
			}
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
	return n.Text, r, func(s string) graph.Edit {
		return graph.SetNote{ID: w.note, Note: graph.Note{Text: s, Pos: n.Pos}}
	}
}

// updateInlineEdit handles the keys of the current inline edit.
func (f frame) updateInlineEdit() {
	w := f.inlineEdit
	text, r, set := f.editTarget()
	if r.Empty() {
		f.inlineEdit = nil
		return
	}
	if !w.started {
		w.started = true
		w.text.SingleLine = w.note == ""
		w.text.Submit = w.note == ""
		w.text.Edit(text, w.note == "")
		if f.view.zoom < labelZoom {
			f.view.fit(r)
		}
		f.view.reveal(r)
	}
	w.focused = w.focused || w.text.Focused(f.c)
	if !w.focused {
		w.text.Focus()
	}
	if typed, phase := w.text.Sync(f.c, text); phase != widget.Unchanged {
		f.do(ui.Edit{Edit: set(typed), Continues: w.changed})
		w.changed = true
	}
	if w.focused && !w.text.Focused(f.c) {
		f.endInlineEdit()
	}
}

// endInlineEdit ends the current inline edit, if there is one. A note that was left blank is deleted.
func (f frame) endInlineEdit() {
	w := f.inlineEdit
	if w == nil {
		return
	}
	f.inlineEdit = nil
	f.c.Redraw()
	n, ok := f.st.Doc.Notes[w.note]
	switch {
	case ok && strings.TrimSpace(n.Text) == "":
		f.do(ui.Edit{Edit: graph.DeleteNote{ID: w.note}, Continues: w.changed})
	case ok:
		f.do(ui.SelectNote{Note: w.note})
	}
}

func (f frame) drawInlineEdit() {
	w := f.inlineEdit
	_, place, _ := f.editTarget()
	r := f.view.rectToScreen(place)
	if w.note == "" {
		r = widget.Centered(r, image.Pt(max(r.Dx(), f.c.Dp(140)), max(r.Dy(), f.c.Dp(theme.Row))))
		f.c.Name(r, "Name")
		w.text.DrawBoxed(f.c, r, theme.Strong)
		return
	}
	style := noteStyle
	style.Size *= unit.Sp(f.view.zoom)
	r = f.drawNoteBackground(r, w.text.Text(), style, true)
	if w.text.Len() == 0 {
		f.c.FullParagraph(r, "Type a note; Esc ends it", style.In(theme.Dim))
	}
	w.text.Draw(f.c, r, style)
}
