package viewer

import (
	"fmt"
	"image"

	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// draw draws the path with its grips, and returns the cursor.
func (t *penTool) draw(c *widget.Context, port *viewport) pointer.Cursor {
	var hovered penHit
	isHovering := port.hovered && t.drag == nil
	if isHovering {
		hovered = t.hit(c, port.pointer)
	}
	var outlines, arms [][]handles.Point
	for _, shape := range t.path {
		outlines = append(outlines, t.outline(shape))
	}
	for h := range t.grips {
		if h.part == inHandlePart || h.part == outHandlePart {
			arms = append(arms, []handles.Point{toPicture(t.anchor(h.id).At), toPicture(h.at)})
		}
	}
	if box, ok := t.box(); ok {
		top := handles.Point{X: box.knob.X, Y: box.corners[2].Y}
		stroke(c, t.toScreen, [][]handles.Point{append(box.corners[:], box.corners[0]), {top, box.knob}}, theme.Muted)
	}
	stroke(c, t.toScreen, outlines, theme.Ink)
	stroke(c, t.toScreen, arms, theme.Accent)
	if t.drag != nil {
		stroke(c, t.toScreen, t.drag.lines, theme.Output)
	}
	t.drawNext(c, port, hovered)
	for h := range t.grips {
		t.drawGrip(c, port.area, h, h == hovered)
	}
	if hovered.part == outlinePart && t.mode == drawMode {
		t.drawGrip(c, port.area, penHit{part: inHandlePart, at: hovered.at}, true)
	}
	if isHovering {
		area := c.Inset(port.area, paneMargin, paneMargin)
		r := c.Bottom(&area, theme.Row)
		c.Badge(&r, t.hint(hovered), theme.Panel, theme.Ink)
	}
	switch {
	case hovered.part != noPart && hovered.part != boxBodyPart:
		return pointer.CursorPointer
	case t.mode != selectMode:
		return pointer.CursorCrosshair
	}
	return pointer.CursorDefault
}

// outline returns a shape as straight lines in picture space.
func (t *penTool) outline(s bezier.Shape) (line []handles.Point) {
	for _, p := range s.Flatten(nil, 0.2*t.pixel*effects.PathUnits) {
		line = append(line, toPicture(p))
	}
	return line
}

// drawNext draws the handle by which the shape that is being drawn will go on, and the curve that a click would add.
func (t *penTool) drawNext(c *widget.Context, port *viewport, hovered penHit) {
	shapes := t.selectedShapes()
	if !t.drawing || len(shapes) != 1 || shapes[0] >= len(t.path) {
		return
	}
	s := t.path[shapes[0]]
	last := s.Anchors[len(s.Anchors)-1]
	last.Out = t.leaving(s)
	lines := [][]handles.Point{{toPicture(last.At), toPicture(last.Out)}}
	fromScreen, _ := t.toScreen.Inverse()
	to, inFront := fromScreen.Apply(handles.Point{X: float64(port.pointer.X), Y: float64(port.pointer.Y)})
	if port.hovered && inFront && t.drag == nil {
		next := bezier.Corner(toPath(to))
		if t.closes(hovered) {
			next = s.Anchors[0]
			next.In = next.At.Mul(2).Sub(next.Out)
		}
		lines = append(lines, t.outline(bezier.Shape{Anchors: []bezier.Anchor{last, next}}))
	}
	stroke(c, t.toScreen, lines, theme.Accent)
	if last.Out != last.At {
		t.drawGrip(c, port.area, penHit{part: outHandlePart, at: last.Out}, false)
	}
}

func (t *penTool) drawGrip(c *widget.Context, area image.Rectangle, h penHit, hovered bool) {
	at, ok := t.onScreen(h.at)
	if !ok || !at.In(area) {
		return
	}
	ink := theme.Ink
	radius := c.Dp(3)
	if hovered {
		ink = theme.Accent
		radius = c.Dp(4)
	}
	switch h.part {
	case anchorPart:
		c.Fill(widget.Around(at, radius+c.Dp(1)), shade)
		if t.selected[h.id] {
			c.Fill(widget.Around(at, radius), theme.Accent)
		} else {
			c.Outline(widget.Around(at, radius), c.Dp(1), ink)
		}
		c.Name(widget.Around(at, radius), fmt.Sprintf("Point %d of shape %d", h.id.index+1, h.id.shape+1))
	case boxCornerPart:
		drawGrip(c, handles.Square, at, ink)
	case boxKnobPart:
		drawGrip(c, handles.Knob, at, ink)
	default:
		c.Disc(at, radius+c.Dp(1), shade)
		c.Disc(at, radius, theme.Accent)
	}
}

// hint says what a press would do.
func (t *penTool) hint(h penHit) string {
	switch {
	case t.closes(h):
		return "Click to close the shape"
	case h.part == inHandlePart, h.part == outHandlePart:
		return "Ctrl moves this handle alone"
	case t.drawing:
		return "Click the first point to close  ·  Enter leaves it open"
	case h.part == anchorPart && t.mode == drawMode && t.isOpenEnd(h.id):
		return "Click to go on drawing from here"
	case h.part == anchorPart:
		return "Double-click for smooth or corner  ·  Delete removes"
	case h.part == outlinePart && t.mode == drawMode:
		return "Click to insert a point"
	case h.part == outlinePart:
		return "Drag the shape  ·  Double-click inserts a point"
	case h.part == boxCornerPart:
		return "Drag to scale  ·  Shift keeps the proportions"
	case h.part == boxKnobPart:
		return "Drag to turn  ·  Shift turns in steps"
	case h.part == boxBodyPart:
		return "Drag to move  ·  Right-click for more"
	case t.mode == drawMode:
		return "Click for a corner, drag for a curve"
	case t.mode == selectMode:
		return "Drag to select points  ·  Shift adds"
	}
	return "Drag a shape  ·  Shift makes it as high as it is wide"
}
