package editor

import (
	"cmp"
	"image"
	"slices"

	"gioui.org/layout"
	"gioui.org/unit"

	"github.com/weft/weft/app/editor/dialogs"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
	"github.com/weft/weft/ui/inspector"
	"github.com/weft/weft/ui/timeline"
	"github.com/weft/weft/ui/viewer"
	"github.com/weft/weft/ui/widget"
)

// The parts of the window, in the order that the keyboard visits their controls.
const (
	inspectorPane = iota + 1
	controlsPane
	viewerPane
	tabsPane
	breadcrumbPane
	timelinePane
	problemsPane
	barPane
	splittersPane
)

// sampleSize is the size of the picture that the inspector measures, if the canvas shows no thumbnails.
var sampleSize = image.Pt(160, 90)

// panes owns the panes between the menu bar and the status line, and divides the room among them.
type panes struct {
	c        *widget.Context
	state    *ui.State
	problems *problemList
	toast    *dialogs.Toast

	canvas     canvas.Canvas
	viewer     viewer.Viewer
	inspector  inspector.Inspector
	controls   inspector.ControlsPanel
	timeline   timelineStrip
	tabs       tabbedPane
	notice     changeNotice
	breadcrumb breadcrumb

	inspectorSplit split // between the inspector and the rest
	viewerSplit    split // between the viewer and the canvas
	narrowSplit    split // beside the DSL, Live and Help tabs
	wideSplit      split // beside the other tabs
	timelineSplit  split // the least room that the timeline leaves to the canvas
	controlsSplit  split // between the Controls panel and the inspector

	// The curve editor needs more height than the dope sheet. Outside the Animate layout, these two take the place of
	// viewerSplit and timelineSplit while it shows.
	curvesViewerSplit, curvesTimelineSplit split

	showControls  bool
	layoutID      layoutID                // the layout in use
	layouts       [layoutCount]paneLayout // each as it was when the user last left it
	wasFullHeight bool                    // The tabs took the window's whole height in the last frame.
	store         arrangementStore

	examplesOffered bool
}

// timelineStrip is the timeline, which shows under the canvas when it is wanted.
type timelineStrip struct {
	pane   timeline.Timeline
	shown  bool
	height int // in the last frame
}

// split divides a rectangle at a line that the user can drag.
type split struct {
	fraction float32
	line     widget.Splitter
}

// divide parts r into left and right, or into top and bottom. Each part is at least minimum across, if r allows.
func (s *split) divide(
	c *widget.Context, r image.Rectangle, axis layout.Axis, minimum unit.Dp,
) (first, line, second image.Rectangle) {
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

// drag lets the line be moved within r. Call it after laying out both parts, so that the line lies above them.
func (s *split) drag(c *widget.Context, r, line image.Rectangle, axis layout.Axis) {
	c.Ring.Pane(splittersPane)
	if to, moved := s.line.Layout(c, line); moved {
		s.fraction = float32(axis.Convert(to.Sub(r.Min)).X) / float32(max(axis.Convert(r.Size()).X, 1))
	}
}

// projectOpened resets the views of the panes.
func (p *panes) projectOpened() {
	p.canvas = canvas.Canvas{HideMinimap: p.canvas.HideMinimap}
	p.viewer.Zoom(0)
	p.timeline.pane = timeline.Timeline{}
	p.timeline.shown = p.layoutID == animateLayout || p.timeline.pane.HasKeyframes(p.state.Doc)
}

func (p *panes) layout(r image.Rectangle) {
	main, line, side := p.inspectorSplit.divide(p.c, r, layout.Horizontal, 280)
	p.layoutMain(main)
	p.layoutSide(side)
	p.inspectorSplit.drag(p.c, r, line, layout.Horizontal)
}

// layoutSide lays out the inspector, under the Controls panel if that shows. The panel takes no more room than it
// needs.
func (p *panes) layoutSide(r image.Rectangle) {
	if p.showControls {
		most, _, _ := p.controlsSplit.divide(p.c, r, layout.Vertical, 120)
		bottom := r
		top := widget.CutTop(&bottom, min(most.Dy(), p.controls.Height(p.c, p.state)))
		line := p.c.Top(&bottom, 1)
		p.c.Ring.Pane(controlsPane)
		p.controls.Layout(p.c, top, p.state)
		defer p.controlsSplit.drag(p.c, r, line, layout.Vertical)
		r = bottom
	}
	p.c.Ring.Pane(inspectorPane)
	p.inspector.Layout(p.c, r, p.state)
}

// thumbnails lists the nodes of which the panes need small pictures.
func (p *panes) thumbnails() view.Thumbnails {
	wanted := p.canvas.Thumbnails()
	if id := p.inspector.Sampled(); id != "" && !slices.Contains(wanted.Nodes, id) {
		wanted.Nodes = append(slices.Clip(wanted.Nodes), id)
		wanted.Size = cmp.Or(wanted.Size, sampleSize)
	}
	return wanted
}

// layoutMain lays out everything to the left of the inspector.
func (p *panes) layoutMain(r image.Rectangle) {
	fullHeight := p.tabs.fullHeight()
	if fullHeight != p.wasFullHeight {
		p.wasFullHeight = fullHeight
		p.c.Dirty = true
		p.canvas.StopAutoFit()
		defer p.canvas.Reveal(p.state.Selection.IDs())
	}
	switch {
	case p.tabs.showing(helpTab):
		p.besideTabs(r, &p.narrowSplit, p.layoutViewerAndCanvas)
	case fullHeight:
		p.besideTabs(r, &p.wideSplit, p.layoutViewerAndCanvas)
	default:
		p.layoutViewerAndCanvas(r)
	}
}

// besideTabs lays out something at the left of r, and the tabs at its right.
func (p *panes) besideTabs(r image.Rectangle, s *split, layoutLeft func(image.Rectangle)) {
	left, line, right := s.divide(p.c, r, layout.Horizontal, 260)
	layoutLeft(left)
	p.c.Ring.Pane(tabsPane)
	p.tabs.layout(right)
	s.drag(p.c, r, line, layout.Horizontal)
}

func (p *panes) layoutViewer(r image.Rectangle) {
	p.c.Ring.Pane(viewerPane)
	p.viewer.Layout(p.c, r, p.state)
}

func (p *panes) layoutViewerAndCanvas(r image.Rectangle) {
	c := p.c
	viewerSplit, timelineSplit := p.verticalSplits()
	top, line, bottom := viewerSplit.divide(c, r, layout.Vertical, 140)
	if p.tabs.shown && !p.tabs.fullHeight() {
		p.besideTabs(top, &p.narrowSplit, p.layoutViewer)
	} else {
		p.layoutViewer(top)
	}
	c.Ring.Pane(problemsPane)
	p.problems.layout(c, &bottom)
	c.Ring.Pane(timelinePane)
	withTimeline := bottom
	timelineLine := p.layoutTimeline(&bottom, timelineSplit)
	c.Ring.Pane(breadcrumbPane)
	p.breadcrumb.layout(c, &bottom, p.state)
	p.canvas.Layout(c, bottom, p.state)
	p.notice.layout(c, bottom)
	p.toast.Layout(c, bottom)
	viewerSplit.drag(c, r, line, layout.Vertical)
	if !timelineLine.Empty() {
		timelineSplit.drag(c, withTimeline, timelineLine, layout.Vertical)
	}
}

// verticalSplits returns the splits that are in use under the viewer and above the timeline.
func (p *panes) verticalSplits() (underViewer, aboveTimeline *split) {
	if p.timeline.shown && p.timeline.pane.ShowsCurves() && p.layoutID != animateLayout {
		return &p.curvesViewerSplit, &p.curvesTimelineSplit
	}
	return &p.viewerSplit, &p.timelineSplit
}

// layoutTimeline cuts the timeline, if it shows, from the bottom of r, and returns the line above it.
// It takes no more room than its lanes need. When it grows, the canvas scrolls to keep the selection in view.
func (p *panes) layoutTimeline(r *image.Rectangle, s *split) (line image.Rectangle) {
	c := p.c
	t := &p.timeline
	var strip image.Rectangle
	if t.shown {
		_, _, most := s.divide(c, *r, layout.Vertical, 90)
		strip = widget.CutBottom(r, min(t.pane.Height(c), most.Dy()))
		line = c.Bottom(r, 1)
		closed := t.pane.Layout(c, strip, p.state)
		t.shown = !closed
	}
	selected := p.state.Selection.IDs()
	if strip.Dy() > t.height && len(selected) > 0 && !p.canvas.AutoFits(p.state.Doc) {
		p.canvas.Reveal(selected)
	}
	t.height = strip.Dy()
	return line
}
