package timeline

import (
	"image"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// gesture is the state of a press in a lane, until it is released.
type gesture struct {
	kind     gestureKind
	from, to image.Point
	moved    bool
	extend   bool      // Shift or Ctrl was down.
	kept     selection // the selection that a box adds to
	top      int       // the top of the first lane, on screen
}

type gestureKind uint8

const (
	idle         gestureKind = iota
	movingKeys               // The drag moves the selected keyframes.
	boxSelecting             // The drag selects with a box. A click with no drag moves the playhead.
)

func (g *gesture) box() image.Rectangle { return image.Rectangle{Min: g.from, Max: g.to}.Canon() }

// handlePointer handles the events of the primary button, from a press in a lane until the release.
func (t *Timeline) handlePointer(c *widget.Context, st *ui.State, l *lane, e pointer.Event) {
	g := &t.gesture
	g.to = e.Position.Round()
	switch {
	case e.Kind == pointer.Press && l.area.Held:
		t.press(c, st, l, e)
	case e.Kind == pointer.Drag && g.kind != idle && (g.moved || c.Moved(g.from, g.to)):
		t.drag(c, st)
	case e.Kind == pointer.Release || e.Kind == pointer.Cancel:
		if e.Kind == pointer.Release && !g.moved && !g.extend {
			t.click(st)
		}
		g.kind = idle
	}
	c.Redraw()
}

// press selects the keyframe under the pointer, adds one on a double click, or else begins a box.
func (t *Timeline) press(c *widget.Context, st *ui.State, l *lane, e pointer.Event) {
	g := &t.gesture
	g.kind = movingKeys
	g.from = g.to
	g.moved = false
	g.extend = e.Modifiers&(key.ModShift|key.ModShortcut) != 0
	ref, found := t.keyNear(c, l, g.to.X)
	if double := l.clicks.Double(c, e); double && !found {
		ref, found = keyRef{l.NodeTarget, st.Snap(t.viewport.at(float64(e.Position.X)))}, true
		added := expr.Keyframe{At: ref.at, Value: scaleOf(st, l.NodeTarget).Nearest(l.keys.Value(ref.at))}
		st.Edit(graph.SetKeyframe{Node: l.Node, Target: l.Target, Key: added})
	}
	next := selection{}.clone()
	if g.extend || found && t.selected.refs[ref] {
		next = t.selected.clone()
	}
	switch {
	case !found:
		g.kind = boxSelecting
		g.kept = next
	case g.extend && next.refs[ref]:
		delete(next.refs, ref)
		g.kind = idle
		for other := range next.refs {
			if next.active == ref {
				next.active = other
			}
		}
	default:
		next.refs[ref] = true
		next.active = ref
	}
	t.setSelection(st, next)
}

func (t *Timeline) keyNear(c *widget.Context, l *lane, x int) (ref keyRef, found bool) {
	reach := c.Dp(theme.Pad)
	for _, key := range l.all {
		if off := max(t.viewport.x(key.At)-x, x-t.viewport.x(key.At)); off <= reach {
			reach = off
			ref = keyRef{l.NodeTarget, key.At}
			found = true
		}
	}
	return ref, found
}

func (t *Timeline) drag(c *widget.Context, st *ui.State) {
	g := &t.gesture
	phase := widget.Continued
	if !g.moved {
		g.moved = true
		phase = widget.Began
	}
	if g.kind == movingKeys {
		t.moveTo(st, st.Snap(t.viewport.at(float64(g.to.X))), phase)
		return
	}
	next := g.kept.clone()
	box := g.box()
	height := c.Dp(laneHeight)
	for i, l := range t.lanes {
		if top := g.top + i*height; top > box.Max.Y || top+height <= box.Min.Y {
			continue
		}
		for _, key := range l.all {
			ref := keyRef{l.NodeTarget, key.At}
			x := t.viewport.x(key.At)
			if x >= box.Min.X && x <= box.Max.X {
				next.refs[ref] = true
				if !next.refs[next.active] {
					next.active = ref
				}
			}
		}
	}
	t.setSelection(st, next)
}

// click ends a press during which the pointer did not move.
func (t *Timeline) click(st *ui.State) {
	switch t.gesture.kind {
	case movingKeys:
		t.selected = selectOnly(t.selected.active)
	case boxSelecting:
		t.seek(st, t.gesture.from.X)
	}
}

func (t *Timeline) seek(st *ui.State, x int) {
	st.Do(ui.Seek{Frame: min(st.FrameAt(st.Snap(t.viewport.at(float64(x)))), st.LoopFrames()-1)})
}
