package editor

import (
	"image"

	"gioui.org/layout"
	"gioui.org/unit"

	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// panes is how the window is divided.
type panes struct {
	code, problems, timeline bool // whether they show; code is the desk
	strip                    int  // the timeline's height in the last frame
	wasTall                  bool

	// Each is a fraction of the room that is split.
	side, top, text, tall split
	lanes                 split // the least that the timeline leaves to the canvas

	saved  arrangement // as last written
	saving bool
}

// The panes, in the order that the keyboard visits their controls.
const (
	inspectorPane = iota + 1
	viewerPane
	codePane
	timelinePane
	problemsPane
	barPane
	linesPane // the lines between the others
)

type split struct {
	fraction float32
	line     widget.Splitter
}

// divide parts r into left and right, or into top and bottom, each at least minimum across if it can be.
func (s *split) divide(c *widget.Context, r image.Rectangle, axis layout.Axis, minimum unit.Dp) (first, line, second image.Rectangle) {
	cut := widget.CutLeft
	if axis == layout.Vertical {
		cut = widget.CutTop
	}
	length := axis.Convert(r.Size()).X
	least := min(c.Dp(minimum), length/2)
	first = cut(&r, min(max(int(s.fraction*float32(length)), least), length-least))
	line = cut(&r, c.Dp(1))
	return first, line, r
}

// drag lets the line be moved within r. It is called after the panes, so that it lies above them.
func (s *split) drag(c *widget.Context, r, line image.Rectangle, axis layout.Axis) {
	if to, moved := s.line.Layout(c, line); moved {
		s.fraction = float32(axis.Convert(to.Sub(r.Min)).X) / float32(max(axis.Convert(r.Size()).X, 1))
	}
}

// frame handles the pending input and draws the window.
func (e *editor) frame(gtx layout.Context) {
	c := e.c
	c.Begin(gtx)
	e.tasks.finish()
	e.Status = e.player.Status()
	e.followLive()
	e.gatherProblems()
	e.followOutput()
	e.stale, c.Interrupted = false, len(e.dialogs) > 0

	c.Fill(c.Window, theme.Panel)
	r := c.Window
	c.Pane(barPane)
	e.layoutBar(c.Top(&r, theme.Bar))
	e.layoutStatus(c.Bottom(&r, theme.Row+2))
	main, line, side := e.panes.side.divide(c, r, layout.Horizontal, 280)
	e.layoutMain(main)
	c.Pane(inspectorPane)
	e.inspector.Layout(c, side, &e.State)
	c.Pane(linesPane)
	e.panes.side.drag(c, r, line, layout.Horizontal)

	c.Inert(true) // what opens from here on has keys of its own
	e.layoutOverlays()
	e.followTrial()
	e.show()
	e.previews.Want(e.wishes)
	e.wishes = e.wishes[:0]
	e.followArrangement()
	e.followProgram()
	e.followFiles()
	e.followDrafts()
	if e.stale {
		c.Redraw()
	}
}

// layoutOverlays runs the shortcuts, and then lays out what lies above the panes. Whatever a key opens is
// laid out in the same frame, and the shortcuts listen again as soon as it closes, so that no key of a
// quick typist or a slow frame is lost.
func (e *editor) layoutOverlays() {
	hadMenu := e.bar.popup.IsOpen()
	if e.keys(); !hadMenu {
		e.layoutMenu()
	}
	e.canvas.LayoutWriting(e.c, &e.State)
	wasModal := e.modal()
	if def := e.browser.Layout(e.c, &e.State); def != nil {
		e.add(def)
	}
	if e.layoutDialog(); wasModal && !e.modal() {
		e.keys()
	}
}

func (e *editor) layoutMain(r image.Rectangle) {
	if tall := e.tall(); tall != e.panes.wasTall {
		e.panes.wasTall, e.stale = tall, true
		e.canvas.Hold()
		defer e.canvas.Reveal(e.selected())
	}
	switch {
	case e.showing(liveTab):
		e.besideDesk(r, &e.panes.text, e.layoutStage)
	case e.tall():
		e.besideDesk(r, &e.panes.tall, e.layoutStage)
	default:
		e.layoutStage(r)
	}
}

// besideDesk lays out something at the left of r, and the desk at its right.
func (e *editor) besideDesk(r image.Rectangle, s *split, lay func(image.Rectangle)) {
	left, line, right := s.divide(e.c, r, layout.Horizontal, 260)
	lay(left)
	e.layoutDesk(right)
	e.c.Pane(linesPane)
	s.drag(e.c, r, line, layout.Horizontal)
}

// layoutStage lays out the viewer above the canvas.
func (e *editor) layoutStage(r image.Rectangle) {
	c := e.c
	top, line, bottom := e.panes.top.divide(c, r, layout.Vertical, 140)
	c.Pane(viewerPane)
	if picture := func(r image.Rectangle) { e.viewer.Layout(c, r, &e.State) }; e.showing(dslTab) {
		e.besideDesk(top, &e.panes.text, picture)
	} else {
		picture(top)
	}
	c.Pane(problemsPane)
	e.layoutProblems(&bottom)
	c.Pane(timelinePane)
	shared := bottom
	edge := e.layoutTimeline(&bottom)
	e.canvas.Layout(c, bottom, &e.State)
	e.layoutNotice(bottom)
	e.toast.layout(c, bottom)
	c.Pane(linesPane)
	e.panes.top.drag(c, r, line, layout.Vertical)
	if !edge.Empty() {
		e.panes.lanes.drag(c, shared, edge, layout.Vertical)
	}
}

// layoutTimeline cuts the timeline, if it shows, from the bottom of r, and returns the line above it.
// It takes no more than its lanes need, and does not grow over the selection.
func (e *editor) layoutTimeline(r *image.Rectangle) (line image.Rectangle) {
	var strip image.Rectangle
	if e.panes.timeline {
		_, _, most := e.panes.lanes.divide(e.c, *r, layout.Vertical, 90)
		strip = widget.CutBottom(r, min(e.timeline.Height(e.c, e.Doc), most.Dy()))
		line = e.c.Bottom(r, 1)
		e.panes.timeline = !e.timeline.Layout(e.c, strip, &e.State)
	}
	if strip.Dy() > e.panes.strip && e.hasSelection() {
		e.canvas.Reveal(e.selected())
	}
	e.panes.strip = strip.Dy()
	return line
}

// modal reports whether something other than the shortcuts owns the keyboard.
func (e *editor) modal() bool {
	return len(e.dialogs) > 0 || e.browser.IsOpen() || e.bar.popup.IsOpen() || e.c.PopupOpen() || e.canvas.Opening()
}

// layoutDialog shows the oldest question. One that an answer leads to comes before those waiting.
func (e *editor) layoutDialog() {
	if len(e.dialogs) == 0 {
		return
	}
	then, done := e.dialogs[0].Layout(e.c)
	if !done {
		return
	}
	waiting := e.dialogs[1:]
	e.dialogs, e.stale = nil, true
	e.c.Pointed()
	if then != nil {
		then()
	}
	e.dialogs = append(e.dialogs, waiting...)
}
