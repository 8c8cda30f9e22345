package viewer

import (
	"image"
	"image/color"
	"strings"

	"gioui.org/f32"
	"gioui.org/op/clip"
	"gioui.org/op/paint"

	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// shade lies under every line and grip, so that they show on any picture.
var shade = color.NRGBA{A: 0xa0}

// farthest is the greatest coordinate that is drawn, in pixels. Gio's strokes fail on much larger ones.
const farthest = 1 << 16

// draw draws the handles without their grips. hovered is the grip under the pointer, or nil.
func (t *handleTool) draw(c *widget.Context, hovered *handles.Grip) {
	if t.node == nil {
		return
	}
	for _, path := range t.motion.paths {
		stroke(c, t.toScreen, [][]handles.Point{path.line}, theme.Driven)
		for _, key := range path.keys {
			if at, ok := t.place(&handles.Grip{At: key.at}); ok {
				c.Diamond(at, c.Dp(5), shade)
				c.Diamond(at, c.Dp(4), theme.Driven)
			}
		}
	}
	stroke(c, t.toScreen, t.overlay.Lines, theme.Ink)
	if t.drag != nil {
		stroke(c, t.toScreen, t.drag.result.Guides, theme.Output)
	}
	t.hovered = hovered
	t.drawReadout(c, hovered)
}

// drawGrips draws the grips. One at the edge of the pane reaches over the bar beside it, so call this after the bars.
func (t *handleTool) drawGrips(c *widget.Context, st *ui.State) {
	if t.node == nil {
		return
	}
	defer c.Clip(c.Inset(t.pane, 0, -paneMargin)).Pop()
	for i := len(t.overlay.Grips) - 1; i >= 0; i-- {
		g := &t.overlay.Grips[i]
		at, shown := t.place(g)
		if !shown {
			continue
		}
		ink := theme.Ink
		switch {
		case isDriven(st, t.node, g):
			ink = theme.Driven
		case t.drag == nil && g == t.hovered, t.drag != nil && g.Name == t.drag.grip.Name:
			ink = theme.Accent
		case t.isOutside(g):
			ink = theme.Muted
		}
		drawGrip(c, g.Look, at, ink)
		c.Name(widget.Around(at, c.Dp(4)), "Handle "+ui.SentenceCase(g.Name))
	}
}

// drawReadout gives the values that a drag is setting, or else names the grip under the pointer.
func (t *handleTool) drawReadout(c *widget.Context, hovered *handles.Grip) {
	var parts []string
	switch {
	case t.drag != nil && t.drag.edited:
		for _, change := range t.drag.result.Changes[:min(len(t.drag.result.Changes), 4)] {
			numbers := []string{widget.FormatNumber(change.Value.Component(0, 0))}
			if len(change.Value.Vec) > 1 {
				numbers = append(numbers, widget.FormatNumber(change.Value.Vec[1]))
			}
			parts = append(parts, ui.SentenceCase(change.Param.UI.Label)+" "+strings.Join(numbers, ", "))
		}
	case hovered != nil && hovered.Look != handles.Body:
		parts = []string{ui.SentenceCase(hovered.Name), "Shift constrains, Alt is fine, Ctrl does not snap"}
	default:
		return
	}
	area := t.area
	r := c.Bottom(&area, theme.Row)
	c.Badge(&r, strings.Join(parts, "  ·  "), theme.Panel, theme.Ink)
}

func drawGrip(c *widget.Context, look handles.Look, at image.Point, ink color.NRGBA) {
	switch look {
	case handles.Cross:
		c.Disc(at, c.Dp(8), shade)
		long, thin := c.Dp(6), c.Dp(1)
		c.Fill(image.Rect(at.X-long, at.Y-thin, at.X+long, at.Y+thin), ink)
		c.Fill(image.Rect(at.X-thin, at.Y-long, at.X+thin, at.Y+long), ink)
	case handles.Square:
		c.Fill(widget.Around(at, c.Dp(5)), shade)
		c.Fill(widget.Around(at, c.Dp(4)), ink)
	default:
		c.Disc(at, c.Dp(6), shade)
		c.Disc(at, c.Dp(4.5), ink)
	}
}

// stroke draws lines that are given in the space that toScreen maps from. It leaves out what lies beyond the horizon.
func stroke(c *widget.Context, toScreen handles.Matrix, lines [][]handles.Point, ink color.NRGBA) {
	if len(lines) == 0 {
		return
	}
	var path clip.Path
	path.Begin(c.Ops)
	for _, line := range lines {
		drawing := false
		for _, p := range line {
			at, ok := toScreen.Apply(p)
			ok = ok && at.Length() < farthest
			to := f32.Pt(float32(at.X), float32(at.Y))
			switch {
			case ok && drawing:
				path.LineTo(to)
			case ok:
				path.MoveTo(to)
			}
			drawing = ok
		}
	}
	spec := path.End()
	paint.FillShape(c.Ops, shade, clip.Stroke{Path: spec, Width: 3 * c.Metric.PxPerDp}.Op())
	paint.FillShape(c.Ops, ink, clip.Stroke{Path: spec, Width: c.Metric.PxPerDp}.Op())
}
