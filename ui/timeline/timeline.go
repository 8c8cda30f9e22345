// Package timeline is the pane of time. It has a ruler, the sound and the markers, and under those either a dope sheet
// of keyframes, clips and spans, or a curve editor.
package timeline

import (
	"image"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const (
	barHeight    = theme.Row + theme.Pad
	rulerHeight  = 28
	soundHeight  = 26
	rowHeight    = 20
	footerHeight = 8   // for the scroll bar
	curvesHeight = 420 // what the curve editor asks for
	nameWidth    = 200
	minRows      = 3
)

// Timeline shows and edits keyframes, clips, spans and markers. The zero Timeline shows the whole project as a dope
// sheet.
type Timeline struct {
	outline  outline
	viewport viewport
	keys     keyEditor
	snapping snapping
	unit     ui.TimeUnit

	showCurves bool
	curves     curveEditor
	sheet      dopeSheet
	ruler      ruler
	sound      soundRow
	toolbar    toolbar
	menu       contextMenu

	scroll        widget.Scroll
	revealed      graph.NodeID // the selected node that was last scrolled into view
	revealedLanes int          // how many lanes it had
}

// pane is a Timeline during one frame of the window. Gestures keep it, because its pointers stay the same.
type pane struct {
	*Timeline
	c  *widget.Context
	st *ui.State
}

// timing returns the project's settings of time.
func (p pane) timing() graph.Timeline { return p.st.Project.Timeline }

// editProject applies an edit to the top-level document, as one step of a gesture.
func (p pane) editProject(e graph.Edit, phase widget.Phase) {
	p.st.Do(ui.Edit{Edit: e, Project: true, Continues: phase == widget.Continued})
}

// sync brings the rows and the selection up to date with the document.
func (t *Timeline) sync(st *ui.State) {
	if t.outline.updates == 0 { // A project opens with its first rows in view, whichever node is selected.
		t.revealed = st.Selection.Active()
	}
	if t.outline.update(st) {
		t.keys.prune(&t.outline)
	}
}

// Height returns the height that the pane needs to show all its rows without scrolling.
func (t *Timeline) Height(c *widget.Context) int {
	if t.showCurves {
		return c.Dp(curvesHeight)
	}
	// There is always room for the row of a selected node, so that selecting does not move the pane.
	rows := max(t.outline.animatedRows+1, minRows)
	return c.Dp(barHeight+rulerHeight+footerHeight) + t.sound.height + rows*c.Dp(rowHeight)
}

// HasKeyframes reports whether a document has keyframes or spans.
func (t *Timeline) HasKeyframes(doc *graph.Document) bool {
	for _, n := range doc.Nodes {
		if isAnimated(n) {
			return true
		}
	}
	return false
}

// ShowsCurves reports whether the pane is the curve editor, and not the dope sheet.
func (t *Timeline) ShowsCurves() bool { return t.showCurves }

// ToggleCurves switches between the dope sheet and the curve editor, which starts with the lanes that have a selected
// keyframe.
func (t *Timeline) ToggleCurves() {
	t.showCurves = !t.showCurves
	t.curves.chosen = map[graph.NodeTarget]bool{}
	for target := range t.keys.selected.times {
		t.curves.chosen[target] = true
	}
}

// Layout draws the pane over r, and reports whether it was asked to close.
func (t *Timeline) Layout(c *widget.Context, r image.Rectangle, st *ui.State) (closed bool) {
	p := pane{t, c, st}
	height := t.Height(c)
	c.Fill(r, theme.Panel)
	t.sync(st)
	closed = t.toolbar.layout(p, c.Inset(c.Top(&r, barHeight), theme.Pad, theme.Gap))
	t.sync(st)

	footer := c.Bottom(&r, footerHeight)
	track := r
	c.Left(&track, nameWidth)
	c.Right(&track, theme.Icon)
	t.viewport.update(p, track)
	t.ruler.layout(p, c.Top(&r, rulerHeight))
	t.sound.layout(p, &r)
	if t.showCurves {
		t.scroll.Layout(c, c.Left(new(r), nameWidth-theme.Pad), func(rest *image.Rectangle) { p.layoutNames(rest, r) })
		t.curves.layout(p, t.viewport.across(r))
	} else {
		t.scroll.Layout(c, r, func(rest *image.Rectangle) {
			t.sheet.layout(p, t.viewport.across(r), rest.Min.Y)
			p.layoutNames(rest, r)
		})
	}
	p.drawPlayhead()
	t.viewport.handlePanZoom(p)
	t.viewport.layoutScrollBar(c, t.viewport.across(footer))
	t.menu.layout(p)
	t.sync(st)
	if t.Height(c) != height {
		c.Redraw()
	}
	return closed
}

func (p pane) drawPlayhead() {
	v := &p.viewport
	if now := p.st.Seconds(); v.shows(now) {
		head := image.Pt(v.x(now), v.track.Min.Y+p.c.Dp(workHeight+theme.Gap))
		p.c.Fill(image.Rect(head.X, head.Y, head.X+p.c.Dp(1), v.track.Max.Y), theme.Accent)
		p.c.Disc(head, p.c.Dp(4), theme.Accent)
	}
}

// drawBackground paints the background of the dope sheet or the curve editor, with a line under each of the ruler's
// labels. The time outside the project is darker.
func (p pane) drawBackground(r image.Rectangle) {
	v := &p.viewport
	p.c.Fill(r, theme.Sunken)
	p.c.Fill(v.between(r, 0, p.st.Project.Duration()), theme.Canvas)
	for _, tick := range p.ruler.ticks {
		p.c.Fill(image.Rect(tick.x, r.Min.Y, tick.x+1, r.Max.Y), theme.Mix(theme.Canvas, theme.Border, 0.35))
	}
}
