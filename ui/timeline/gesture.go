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

// gesture is a press in a lane, until it is released.
type gesture struct {
	kind     gestureKind
	from, to image.Point
	moved    bool
	extend   bool      // Shift or Ctrl was down
	kept     selection // what a box adds to
	top      int       // of the first lane, on screen
}

type gestureKind uint8

const (
	idle     gestureKind = iota
	carrying             // the selected keyframes
	boxing               // a click that drags no box seeks
)

func (g *gesture) box() image.Rectangle { return image.Rectangle{Min: g.from, Max: g.to}.Canon() }

// point follows the primary button from a press in a lane.
func (t *Timeline) point(c *widget.Context, st *ui.State, l *lane, e pointer.Event) {
	g := &t.gesture
	switch g.to = e.Position.Round(); {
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
	g.kind, g.from, g.moved, g.extend = carrying, g.to, false, e.Modifiers&(key.ModShift|key.ModShortcut) != 0
	m, found := t.keyNear(c, l, g.to.X)
	if double := l.clicks.Double(c, e); double && !found {
		m, found = mark{l.NodeTarget, st.Snap(t.span.at(float64(e.Position.X)))}, true
		st.Edit(graph.SetKeyframe{Node: l.Node, Target: l.Target, Key: expr.Keyframe{At: m.at, Value: scaleOf(st, l.NodeTarget).Nearest(l.keys.Value(m.at))}})
	}
	next := selection{}.clone()
	if g.extend || found && t.chosen.marks[m] {
		next = t.chosen.clone()
	}
	switch {
	case !found:
		g.kind, g.kept = boxing, next
	case g.extend && next.marks[m]:
		delete(next.marks, m)
		g.kind = idle
		for other := range next.marks {
			if next.active == m {
				next.active = other
			}
		}
	default:
		next.marks[m], next.active = true, m
	}
	t.choose(st, next)
}

func (t *Timeline) keyNear(c *widget.Context, l *lane, x int) (m mark, found bool) {
	reach := c.Dp(theme.Pad)
	for _, key := range l.all {
		if off := max(t.span.x(key.At)-x, x-t.span.x(key.At)); off <= reach {
			reach, m, found = off, mark{l.NodeTarget, key.At}, true
		}
	}
	return m, found
}

func (t *Timeline) drag(c *widget.Context, st *ui.State) {
	g, phase := &t.gesture, widget.Continued
	if !g.moved {
		g.moved, phase = true, widget.Began
	}
	if g.kind == carrying {
		t.moveTo(st, st.Snap(t.span.at(float64(g.to.X))), phase)
		return
	}
	next, box, height := g.kept.clone(), g.box(), c.Dp(laneHeight)
	for i, l := range t.lanes {
		if top := g.top + i*height; top > box.Max.Y || top+height <= box.Min.Y {
			continue
		}
		for _, key := range l.all {
			if m, x := (mark{l.NodeTarget, key.At}), t.span.x(key.At); x >= box.Min.X && x <= box.Max.X {
				if next.marks[m] = true; !next.marks[next.active] {
					next.active = m
				}
			}
		}
	}
	t.choose(st, next)
}

// click ends a press that went nowhere.
func (t *Timeline) click(st *ui.State) {
	switch t.gesture.kind {
	case carrying:
		t.chosen = only(t.chosen.active)
	case boxing:
		t.seek(st, t.gesture.from.X)
	}
}

func (t *Timeline) seek(st *ui.State, x int) {
	st.Do(ui.Seek{Frame: min(st.FrameAt(st.Snap(t.span.at(float64(x)))), st.LoopFrames()-1)})
}
