// Package timeline is the pane of keyframes: a lane for each number that has any, along one loop.
package timeline

import (
	"cmp"
	"image"
	"math"
	"slices"

	"gioui.org/io/pointer"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const (
	barHeight   = theme.Row + theme.Pad
	rulerHeight = 18
	laneHeight  = 36
	nameWidth   = 168
)

var easings = []string{expr.Smooth: "Smooth", expr.Linear: "Linear", expr.EaseIn: "Ease in", expr.EaseOut: "Ease out", expr.Hold: "Hold"}

// Timeline is the pane. The zero Timeline shows the whole loop.
type Timeline struct {
	doc   *graph.Document // that the lanes were listed from
	lanes []*lane
	span  span

	chosen  selection
	made    *graph.Document // by the last change of the selection, which is known to fit it
	grip    grip
	gesture gesture

	scroll               widget.Scroll
	ruler                widget.Area
	time, value          widget.Slider
	easing               widget.Dropdown
	remove, whole, close widget.Button
}

// Height returns the room that the pane needs so as not to scroll.
func (t *Timeline) Height(c *widget.Context, doc *graph.Document) int {
	t.follow(doc)
	return c.Dp(barHeight+rulerHeight+theme.Gap) + max(len(t.lanes), 1)*c.Dp(laneHeight)
}

// Wanted reports whether a document has keyframes.
func (t *Timeline) Wanted(doc *graph.Document) bool {
	t.follow(doc)
	return len(t.lanes) > 0
}

// Jump selects the nearest keyframe after the playhead, or before it if by is -1, and goes there.
func (t *Timeline) Jump(st *ui.State, by int) {
	t.follow(st.Doc)
	var found mark
	frames, least := st.LoopFrames(), math.MaxInt
	for _, l := range t.lanes {
		for _, key := range l.all {
			if distance := (((st.FrameAt(key.At)-st.Status.Frame)*by-1)%frames + frames) % frames; distance < least {
				found, least = mark{l.NodeTarget, key.At}, distance
			}
		}
	}
	if found.Node != "" {
		t.choose(st, only(found))
		t.span.reveal(found.at)
		st.Do(ui.Step{})
		st.Do(ui.Seek{Frame: st.FrameAt(found.at)})
	}
}

// follow lists the lanes, and keeps those that it had. Keyframes that have gone leave the selection.
func (t *Timeline) follow(doc *graph.Document) {
	if t.doc == doc {
		return
	}
	known := map[graph.NodeTarget]*lane{}
	for _, l := range t.lanes {
		known[l.NodeTarget] = l
	}
	t.doc, t.lanes = doc, nil
	for id, n := range doc.Nodes {
		for target, driver := range n.Drivers {
			keys, ok := driver.(expr.Keyframes)
			if !ok {
				continue
			}
			name := graph.NodeTarget{Node: id, Target: target}
			l := cmp.Or(known[name], &lane{NodeTarget: name})
			l.hold(keys)
			t.lanes = append(t.lanes, l)
		}
	}
	slices.SortFunc(t.lanes, func(a, b *lane) int { return a.Compare(b.NodeTarget) })
	if doc != t.made && len(t.chosen.marks) > 0 {
		t.chosen.marks = t.marks(func(m mark) bool { return t.chosen.marks[m] })
	}
}

// Layout draws the pane over r, and reports whether it was asked to close.
func (t *Timeline) Layout(c *widget.Context, r image.Rectangle, st *ui.State) (closed bool) {
	c.Fill(r, theme.Panel)
	t.follow(st.Doc)
	closed = t.toolbar(c, c.Inset(c.Top(&r, barHeight), theme.Pad, theme.Gap), st)
	t.follow(st.Doc)
	track := r
	c.Left(&track, nameWidth)
	c.Right(&track, theme.Icon)
	t.span.track = track
	t.layoutRuler(c, c.Top(new(track), rulerHeight), st)
	c.Top(&r, rulerHeight)
	t.scroll.Layout(c, r, func(rest *image.Rectangle) { t.layoutLanes(c, rest, r, st) })
	t.span.steer(c, st)
	if len(t.lanes) == 0 {
		c.TextCenter(r, "Right-click a number in the inspector to set its first keyframe", theme.Label)
	} else if at := st.LoopPosition(); t.span.shows(at) {
		head := image.Pt(t.span.x(at), track.Min.Y+c.Dp(theme.Gap))
		c.Fill(widget.At(head, image.Pt(c.Dp(1), track.Dy()-c.Dp(theme.Pad))), theme.Accent)
		c.Disc(head, c.Dp(4), theme.Accent)
	}
	return closed
}

func (t *Timeline) layoutLanes(c *widget.Context, rest *image.Rectangle, view image.Rectangle, st *ui.State) {
	t.gesture.top = rest.Min.Y
	for _, l := range t.lanes {
		row := c.Top(rest, laneHeight)
		if !row.Overlaps(view) {
			continue
		}
		r, name := image.Rect(t.span.track.Min.X, row.Min.Y, t.span.track.Max.X, row.Max.Y-c.Dp(2)), string(l.Node)+" "+l.String()
		c.Name(r, name+" lane")
		for e := range l.area.Events(c, c.Inset(r, -theme.Pad, 0), pointer.CursorDefault) {
			t.point(c, st, l, e)
		}
		c.Box(r, theme.Canvas)
		t.drawCurve(c, r, l)
		t.drawKeys(c, r, l, name)
		l.caption(c, c.Inset(c.Left(&row, nameWidth), theme.Margin, 2), st)
	}
	if g := &t.gesture; g.kind == boxing && g.moved {
		c.Marquee(g.box())
	}
}

func (t *Timeline) layoutRuler(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Name(r, "Ruler")
	for e := range t.ruler.Events(c, r, pointer.CursorPointer) {
		if t.ruler.Held {
			t.seek(st, e.Position.Round().X)
		}
	}
	t.span.drawRuler(c, r, st.Doc.Loop)
}

func (t *Timeline) toolbar(c *widget.Context, r image.Rectangle, st *ui.State) (closed bool) {
	roomy := r.Dx() > c.Dp(580)
	closed = t.close.Right(c, &r, widget.Face{Icon: assets.CloseIcon, Tip: "Hide the timeline (K)", Look: widget.Quiet})
	if t.span.hidden > 0 && t.whole.Right(c, &r, widget.Face{Icon: assets.FrameIcon, Tip: "Show the whole loop"}) {
		t.span = span{}
	}
	key, ok := t.active(st.Doc)
	if title := "Keyframes"; roomy {
		if ok && len(t.chosen.marks) > 1 {
			title = diag.Count(len(t.chosen.marks), "keyframe")
		}
		c.Text(c.Inset(c.Left(&r, nameWidth-theme.Pad), theme.Gap, 0), title, theme.Strong)
	}
	if ok {
		t.controls(c, r, st, key)
	} else {
		c.Text(r, "Double-click a lane to add a keyframe  ·  Drag a box to select  ·  The wheel zooms", theme.Caption)
	}
	return closed
}

// controls show the active keyframe. Its time and easing are the whole selection's, and its value is
// that of all the selected in its lane.
func (t *Timeline) controls(c *widget.Context, r image.Rectangle, st *ui.State, key expr.Keyframe) {
	place := func(name string) image.Rectangle {
		at := c.Left(&r, 96)
		c.Left(&r, theme.Gap)
		c.Name(at, name)
		return at
	}
	param, seconds := t.chosen.active.NodeTarget, widget.Scale{Max: st.Doc.Loop, Loose: true, Unit: " s"}
	if v, phase := t.time.Layout(c, place("Keyframe time"), key.At*st.Doc.Loop, seconds); phase != widget.Unchanged {
		t.moveTo(st, st.Snap(v/st.Doc.Loop), phase)
	}
	if v, phase := t.value.Layout(c, place("Keyframe value"), key.Value, scaleOf(st, param)); phase != widget.Unchanged {
		t.change(st, "Set the value of keyframes", phase, func(m mark, key *expr.Keyframe) {
			if m.NodeTarget == param {
				key.Value = v
			}
		})
	}
	if i, ok := t.easing.Pick(c, place("Easing"), easings, int(key.Easing)); ok {
		t.change(st, "Set the easing", widget.Began, func(_ mark, key *expr.Keyframe) { key.Easing = expr.Easing(i) })
	}
	if t.remove.Left(c, &r, widget.Face{Icon: assets.DeleteIcon, Tip: "Delete the selected keyframes"}) {
		deletion, _ := t.Deletion(st.Doc)
		st.Edit(deletion)
	}
}
