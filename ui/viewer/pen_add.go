package viewer

import (
	"math"

	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/ui"
)

// snapped returns a point of picture space after snapping it to the frame.
func (t *penTool) snapped(p handles.Point) handles.Point {
	var by handles.Point
	by, t.drag.lines = handles.Drag{Snap: t.drag.state.Snap}.Shift(t.frame, p)
	return p.Add(by)
}

// pulled returns the offset of the handle that the drag pulls out of an anchor, which is zero until it has moved.
func (d *penDrag) pulled(at bezier.Point) bezier.Point {
	if !d.moved {
		return bezier.Point{}
	}
	return toPath(d.state.Heading(toPicture(at))).Sub(at)
}

// leaving returns the handle by which a shape that is being drawn leaves its last anchor.
func (t *penTool) leaving(s bezier.Shape) bezier.Point {
	last := s.Anchors[len(s.Anchors)-1]
	if len(s.Anchors) == 1 {
		return rounded(last.At.Add(t.firstOut))
	}
	return rounded(last.At.Mul(2).Sub(last.In))
}

// addAnchor begins a shape or extends the one that is being drawn. The drag pulls out the new anchor's handles.
func (t *penTool) addAnchor(st *ui.State) {
	d := t.drag
	d.name = "Add point"
	at := toPath(t.snapped(d.state.From))
	if !t.drawing {
		d.selected = nil
		t.selectOnly(anchorID{shape: len(t.path)})
		t.drawing = true
		t.firstOut = bezier.Point{}
		d.rebuild(st, func(path bezier.Path) bezier.Path {
			return append(path, bezier.Shape{Anchors: []bezier.Anchor{bezier.Corner(at)}})
		})
		d.dragged = func() { t.firstOut = d.pulled(at) }
		return
	}
	last := t.lastOf(t.selectedShapes()[0])
	step := at.Sub(t.anchor(last).At)
	t.selectOnly(anchorID{last.shape, last.index + 1})
	d.dragged = func() {
		d.rebuild(st, func(path bezier.Path) bezier.Path {
			// At each key, the new anchor is as far from the one before as it is now.
			s := &path[last.shape]
			s.Anchors[last.index].Out = t.leaving(*s)
			added := bezier.Corner(s.Anchors[last.index].At.Add(step))
			added.In = added.At.Sub(d.pulled(at))
			s.Anchors = append(s.Anchors, added.Map(rounded))
			return path
		})
	}
	d.dragged()
}

// closeShape closes the shape that is being drawn. The drag pulls out the handles of its first anchor.
func (t *penTool) closeShape(st *ui.State, shape int) {
	d := t.drag
	d.name = "Close shape"
	at := t.path[shape].Anchors[0].At
	t.selectOnly(anchorID{shape: shape})
	t.setMode(selectMode)
	d.dragged = func() {
		d.rebuild(st, func(path bezier.Path) bezier.Path {
			s := &path[shape]
			s.Anchors[len(s.Anchors)-1].Out = t.leaving(*s)
			first := &s.Anchors[0]
			if d.moved {
				first.Out = rounded(first.At.Add(d.pulled(at)))
			}
			first.In = rounded(first.At.Mul(2).Sub(first.Out))
			s.Closed = true
			return path
		})
	}
	d.dragged()
}

// insertAnchor puts an anchor on the outline, at every key. The drag then moves it.
func (t *penTool) insertAnchor(st *ui.State, h penHit) {
	d := t.drag
	d.name = "Insert point"
	straight := t.path[h.id.shape].Segment(h.id.index).IsLine()
	for _, key := range d.keys.Keys() {
		if path := key.Value.Path(); h.id.shape < len(path) && h.id.index < path[h.id.shape].Segments() {
			straight = straight && path[h.id.shape].Segment(h.id.index).IsLine()
		}
	}
	d.rebuild(st, func(path bezier.Path) bezier.Path {
		s := &path[h.id.shape]
		s.Insert(h.id.index, h.t)
		from, added, to := &s.Anchors[h.id.index], &s.Anchors[h.id.index+1], &s.Anchors[(h.id.index+2)%len(s.Anchors)]
		*added = added.Map(rounded)
		from.Out = rounded(from.Out)
		to.In = rounded(to.In)
		if straight { // A straight side gets a corner.
			*added = bezier.Corner(added.At)
			from.Out = from.At
			to.In = to.At
		}
		return path
	})
	if !d.edited {
		return
	}
	t.read(st)
	d.path = t.path
	t.selectOnly(anchorID{h.id.shape, h.id.index + 1})
	t.moveSelected(st)
}

// addFigure makes the drag draw a rectangle or an ellipse. With Shift it is as high as it is wide.
func (t *penTool) addFigure(st *ui.State) {
	d := t.drag
	d.name = "Add rectangle"
	figure := bezier.Rectangle
	if t.mode == ellipseMode {
		d.name = "Add ellipse"
		figure = bezier.Ellipse
	}
	from := t.snapped(d.state.From)
	shape := len(t.path)
	d.dragged = func() {
		size := t.snapped(d.state.To).Sub(from)
		if d.state.Constrain {
			side := max(math.Abs(size.X), math.Abs(size.Y))
			size = handles.Point{X: math.Copysign(side, size.X), Y: math.Copysign(side, size.Y)}
			d.lines = nil
		}
		s := figure(toPath(from), toPath(from.Add(size)))
		for i, a := range s.Anchors {
			s.Anchors[i] = a.Map(rounded)
		}
		d.rebuild(st, func(path bezier.Path) bezier.Path { return append(path, s) })
		t.read(st)
		t.selectShapes(shape)
		t.setMode(selectMode)
	}
}
