package viewer

import (
	"maps"
	"math"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// penDrag is a press of the pen, and the drag that may follow.
type penDrag struct {
	pointerDrag
	pathGesture
	mods    key.Modifiers
	dragged func() // is called for each movement
	clicked func() // is called, unless it is nil, at a release with no movement

	lines    [][]handles.Point // the guides or the marquee, in picture space
	selected map[anchorID]bool // as it was before the press
}

// event handles one event of the pointer, and reports whether it has taken it. onGrip says that one of the node's
// handles lies under the pointer.
func (t *penTool) event(c *widget.Context, st *ui.State, e pointer.Event, onGrip bool) bool {
	d := t.drag
	switch {
	case d == nil:
		return t.shown && e.Kind == pointer.Press && t.press(c, st, e, onGrip)
	case e.Kind == pointer.Drag && d.follow(c, e, t.pixel):
		d.mods = e.Modifiers
		d.dragged()
	case e.Kind == pointer.Release:
		isAsPressed := len(t.path) == len(d.path) && t.path.AnchorCount() == d.path.AnchorCount() // despite an undo
		if !d.moved && d.clicked != nil && isAsPressed {
			d.clicked()
		}
		t.drag = nil
	case e.Kind == pointer.Cancel:
		t.cancel(st)
	}
	t.read(st)
	return true
}

// cancel ends a drag and takes back what it has done.
func (t *penTool) cancel(st *ui.State) {
	if t.drag.edited {
		st.Do(ui.Undo{})
	}
	t.selected = t.drag.selected
	t.drag = nil
	t.read(st)
}

func (t *penTool) press(c *widget.Context, st *ui.State, e pointer.Event, onGrip bool) bool {
	h := t.hit(c, e.Position.Round())
	if e.Buttons == pointer.ButtonSecondary {
		t.openMenu(h, e.Position.Round())
		return true
	}
	if e.Buttons != pointer.ButtonPrimary || t.mode == selectMode && h.part == noPart && onGrip {
		return false
	}
	double := t.clicks.Double(c, e)
	d := &penDrag{pointerDrag: newPointerDrag(e, t.toScreen), pathGesture: t.begin(st, "Move points")}
	d.state.Snap = snapDistance(e.Modifiers, t.pixel)
	d.mods = e.Modifiers
	d.selected = maps.Clone(t.selected)
	d.dragged = func() {}
	t.drag = d
	switch {
	case t.closes(h):
		t.closeShape(st, h.id.shape)
	case h.part == anchorPart && double && !t.drawing:
		t.selectOnly(h.id)
		t.setSmooth(st, t.anchor(h.id) == bezier.Corner(h.at))
	case h.part == anchorPart:
		t.holdAnchor(st, h.id)
	case h.part == inHandlePart, h.part == outHandlePart:
		t.holdHandle(st, h)
	case h.part == outlinePart && (t.mode == drawMode || double):
		t.insertAnchor(st, h)
	case h.part == outlinePart:
		t.holdShape(st, h.id.shape)
	case h.part != noPart:
		t.holdBox(st, h)
	case t.mode == selectMode:
		t.marquee()
	case t.mode == drawMode:
		t.addAnchor(st)
	default:
		t.addFigure(st)
	}
	t.read(st)
	return true
}

// mapSelected moves the selected anchors, with their handles, by a matrix in picture space.
func (t *penTool) mapSelected(st *ui.State, m handles.Matrix) {
	t.drag.move(st, func(path bezier.Path) bezier.Path {
		for id := range t.selected {
			a := &path[id.shape].Anchors[id.index]
			*a = a.Map(func(p bezier.Point) bezier.Point {
				moved, _ := m.Apply(toPicture(p))
				return toPath(moved)
			})
		}
		return path
	})
}

// moveSelected makes the drag move the selection. It snaps by the selection's bounds.
func (t *penTool) moveSelected(st *ui.State) {
	d := t.drag
	box, _ := t.box()
	d.dragged = func() {
		var by handles.Point
		by, d.lines = d.state.Shift(t.frame, box.centre(), box.tight[0], box.tight[2])
		t.mapSelected(st, handles.Translation(by))
	}
}

func (t *penTool) holdAnchor(st *ui.State, id anchorID) {
	d := t.drag
	extends := d.mods.Contain(key.ModShift) && !t.drawing
	if !t.selected[id] && !extends {
		t.selected = nil
	}
	t.selectWhere(func(other anchorID, _ bezier.Anchor) bool { return other == id })
	t.moveSelected(st)
	d.clicked = func() {
		switch {
		case extends && d.selected[id]:
			delete(t.selected, id)
		case extends, t.drawing:
		case t.mode == drawMode && t.isOpenEnd(id):
			if id != t.lastOf(id.shape) {
				t.selectOnly(id)
				t.changeShapes(st, "Reverse shape", (*bezier.Shape).Reverse)
			}
			t.selectOnly(t.lastOf(id.shape))
			t.firstOut = bezier.Point{}
			t.drawing = true
		default:
			t.selectOnly(id)
		}
	}
}

func (t *penTool) holdShape(st *ui.State, shape int) {
	if !t.drag.mods.Contain(key.ModShift) {
		for id := range t.anchors {
			if id.shape == shape && !t.selected[id] {
				t.selected = nil
			}
		}
	}
	t.selectWhere(func(id anchorID, _ bezier.Anchor) bool { return id.shape == shape })
	t.moveSelected(st)
}

// holdHandle makes the drag move a tangent handle. The other handle of a smooth anchor stays in line, unless Ctrl is
// held.
func (t *penTool) holdHandle(st *ui.State, h penHit) {
	d := t.drag
	d.name = "Move tangent"
	d.dragged = func() {
		d.move(st, func(path bezier.Path) bezier.Path {
			a := &path[h.id.shape].Anchors[h.id.index]
			linked := a.IsSmooth() && !d.mods.Contain(key.ModShortcut)
			held, other := &a.Out, &a.In
			if h.part == inHandlePart {
				held, other = other, held
			}
			state := d.state
			state.To = toPicture(h.at).Add(state.To.Sub(state.From))
			*held = toPath(state.Heading(toPicture(a.At)))
			if arm := a.At.Sub(*held); linked && arm.Length() > 0 {
				*other = rounded(a.At.Add(arm.Mul(other.Sub(a.At).Length() / arm.Length())))
			}
			return path
		})
	}
}

// holdBox makes the drag move, turn or scale the selection. A corner scales it about the opposite corner.
func (t *penTool) holdBox(st *ui.State, h penHit) {
	d := t.drag
	box, _ := t.box()
	switch h.part {
	case boxKnobPart:
		d.dragged = func() { t.mapSelected(st, d.state.Rotation(box.centre())) }
	case boxCornerPart:
		held, fixed := box.tight[h.corner], box.tight[(h.corner+2)%4]
		size := held.Sub(fixed)
		d.dragged = func() {
			free := d.state
			free.Constrain = false
			var by handles.Point
			by, d.lines = free.Shift(t.frame, held)
			factors := handles.Point{X: growth(by.X, size.X), Y: growth(by.Y, size.Y)}
			if d.state.Constrain {
				factors.X = growth(by.X*size.X+by.Y*size.Y, size.X*size.X+size.Y*size.Y)
				factors.Y = factors.X
				d.lines = nil
			}
			about := handles.Translation(fixed.Mul(-1)).Then(handles.Scaling(factors))
			t.mapSelected(st, about.Then(handles.Translation(fixed)))
		}
	default:
		t.moveSelected(st)
		d.clicked = func() { t.selected = nil }
	}
}

// growth returns the factor that adds an amount to a length. Nothing makes a length of 0 grow.
func growth(amount, length float64) float64 {
	if math.Abs(length) < 1e-12 {
		return 1
	}
	return 1 + amount/length
}

// marquee makes the drag select the anchors in a rectangle on screen.
func (t *penTool) marquee() {
	d := t.drag
	if !d.mods.Contain(key.ModShift) {
		t.selected = nil
	}
	kept := t.selected
	from := d.at
	d.dragged = func() {
		var area handles.Grip
		for _, corner := range handles.Rectangle(from, d.at) {
			inPicture, _ := d.fromScreen.Apply(corner)
			area.Area = append(area.Area, inPicture)
		}
		d.lines = [][]handles.Point{append(area.Area, area.Area[0])}
		t.selected = kept
		t.selectWhere(func(_ anchorID, a bezier.Anchor) bool { return area.Contains(toPicture(a.At)) })
	}
}
