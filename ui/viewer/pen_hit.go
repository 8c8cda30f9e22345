package viewer

import (
	"image"
	"math"

	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/ui/widget"
)

// These lengths are in device-independent pixels.
const (
	anchorReach  = 8
	outlineReach = 5
	boxMargin    = 14 // between the selected anchors and the box round them
	knobDistance = 22 // between that box and the knob that turns it
)

// penPart is a kind of thing that the pen can take hold of.
type penPart uint8

const (
	noPart penPart = iota
	anchorPart
	inHandlePart
	outHandlePart
	outlinePart
	boxCornerPart
	boxKnobPart
	boxBodyPart
)

// penHit is what lies under the pointer.
type penHit struct {
	part   penPart
	id     anchorID // For an outline, the segment leaves this anchor.
	t      float64  // the place on that segment
	corner int      // of the box
	at     bezier.Point
}

// selectionBox surrounds several selected anchors, in picture space. Its corners run anticlockwise, from the
// bottom left.
type selectionBox struct {
	tight   [4]handles.Point
	corners [4]handles.Point // with a margin
	knob    handles.Point
}

func (b *selectionBox) centre() handles.Point { return b.tight[0].Add(b.tight[2]).Mul(0.5) }

// box returns the box round the selection, and reports whether one is shown.
func (t *penTool) box() (b selectionBox, ok bool) {
	low := handles.Point{X: math.Inf(1), Y: math.Inf(1)}
	high := low.Mul(-1)
	for id, a := range t.anchors {
		if at := toPicture(a.At); t.selected[id] {
			low = handles.Point{X: min(low.X, at.X), Y: min(low.Y, at.Y)}
			high = handles.Point{X: max(high.X, at.X), Y: max(high.Y, at.Y)}
		}
	}
	margin := handles.Point{X: 1, Y: 1}.Mul(boxMargin * t.pixel)
	b.tight = handles.Rectangle(low, high)
	b.corners = handles.Rectangle(low.Sub(margin), high.Add(margin))
	b.knob = handles.Point{X: b.centre().X, Y: b.corners[2].Y + knobDistance*t.pixel}
	return b, t.mode == selectMode && len(t.selected) > 1 && low.X <= high.X
}

// maxHandled is the most selected anchors whose handles are shown. More would hide the picture.
const maxHandled = 32

// grips yields the points that can be dragged. Where two are equally near to the pointer, the earlier wins.
func (t *penTool) grips(yield func(penHit) bool) {
	for id, a := range t.anchors {
		if !yield(penHit{part: anchorPart, id: id, at: a.At}) {
			return
		}
	}
	for id, a := range t.anchors {
		if !t.selected[id] || len(t.selected) > maxHandled {
			continue
		}
		if a.In != a.At && !yield(penHit{part: inHandlePart, id: id, at: a.In}) ||
			a.Out != a.At && !yield(penHit{part: outHandlePart, id: id, at: a.Out}) {
			return
		}
	}
	if box, ok := t.box(); ok && yield(penHit{part: boxKnobPart, at: toPath(box.knob)}) {
		for i, corner := range box.corners {
			if !yield(penHit{part: boxCornerPart, corner: i, at: toPath(corner)}) {
				return
			}
		}
	}
}

// hit returns what a press at a point of the screen would take hold of.
func (t *penTool) hit(c *widget.Context, p image.Point) (found penHit) {
	if t.mode == rectangleMode || t.mode == ellipseMode {
		return found
	}
	reach := float64(c.Dp(anchorReach))
	offer := func(h penHit) {
		at, ok := t.onScreen(h.at)
		if distance := math.Hypot(float64(at.X-p.X), float64(at.Y-p.Y)); ok && distance < reach {
			found = h
			reach = distance
		}
	}
	for h := range t.grips {
		// While a shape is being drawn, the other shapes are not in the pen's way.
		if !t.drawing || t.selected[t.lastOf(h.id.shape)] {
			offer(h)
		}
	}
	if found.part != noPart || t.drawing {
		return found
	}
	fromScreen, _ := t.toScreen.Inverse()
	inPicture, _ := fromScreen.Apply(handles.Point{X: float64(p.X), Y: float64(p.Y)})
	point := toPath(inPicture)
	reach = float64(c.Dp(outlineReach))
	margin := toPath(handles.Point{X: 4 * outlineReach * t.pixel}).X
	for i, shape := range t.path {
		for j := range shape.Segments() {
			if curve := shape.Segment(j); isNear(curve, point, margin) {
				place := curve.Nearest(point)
				offer(penHit{part: outlinePart, id: anchorID{i, j}, t: place, at: curve.At(place)})
			}
		}
	}
	if box, ok := t.box(); ok && found.part == noPart && (&handles.Grip{Area: box.corners[:]}).Contains(inPicture) {
		found.part = boxBodyPart
	}
	return found
}

// isNear reports whether a point is within a margin of the box round a curve's control points.
func isNear(c bezier.Cubic, p bezier.Point, margin float64) bool {
	return p.X > min(c[0].X, c[1].X, c[2].X, c[3].X)-margin && p.X < max(c[0].X, c[1].X, c[2].X, c[3].X)+margin &&
		p.Y > min(c[0].Y, c[1].Y, c[2].Y, c[3].Y)-margin && p.Y < max(c[0].Y, c[1].Y, c[2].Y, c[3].Y)+margin
}

// closes reports whether a press there closes the shape that is being drawn.
func (t *penTool) closes(h penHit) bool {
	return t.drawing && h.part == anchorPart && h.id.index == 0 && len(t.path[h.id.shape].Anchors) > 1
}

// isOpenEnd reports whether an anchor is at either end of an open shape.
func (t *penTool) isOpenEnd(id anchorID) bool {
	return !t.path[id.shape].Closed && (id.index == 0 || id == t.lastOf(id.shape))
}
