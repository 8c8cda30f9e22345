// Package timeline is the pane of keyframes. It shows one loop, with a lane for each number that has keyframes.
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

var easings = []string{
	expr.Smooth:  "Smooth",
	expr.Linear:  "Linear",
	expr.EaseIn:  "Ease in",
	expr.EaseOut: "Ease out",
	expr.Hold:    "Hold",
}

// Timeline shows and edits keyframes. The zero Timeline shows the whole loop.
type Timeline struct {
	doc      *graph.Document // the document from which the lanes were listed
	lanes    []*lane
	viewport viewport

	selected selection
	edited   *graph.Document // the result of the last change; the selection is known to be valid for it
	snapshot snapshot
	gesture  gesture

	scroll               widget.Scroll
	ruler                widget.Area
	time, value          widget.Slider
	easing               widget.Dropdown
	remove, whole, close widget.Button
}

// Height returns the height that the pane needs to show all its lanes without scrolling.
func (t *Timeline) Height(c *widget.Context, doc *graph.Document) int {
	t.updateLanes(doc)
	return c.Dp(barHeight+rulerHeight+theme.Gap) + max(len(t.lanes), 1)*c.Dp(laneHeight)
}

// HasKeyframes reports whether a document has keyframes.
func (t *Timeline) HasKeyframes(doc *graph.Document) bool {
	t.updateLanes(doc)
	return len(t.lanes) > 0
}

// Jump selects the nearest keyframe after the playhead, or before it if by is -1, and goes there.
func (t *Timeline) Jump(st *ui.State, by int) {
	t.updateLanes(st.Doc)
	var found keyRef
	frames := st.LoopFrames()
	least := math.MaxInt
	for _, l := range t.lanes {
		for _, key := range l.all {
			if distance := (((st.FrameAt(key.At)-st.Status.Frame)*by-1)%frames + frames) % frames; distance < least {
				found = keyRef{l.NodeTarget, key.At}
				least = distance
			}
		}
	}
	if found.Node != "" {
		t.setSelection(st, selectOnly(found))
		t.viewport.reveal(found.at)
		st.Do(ui.Step{})
		st.Do(ui.Seek{Frame: st.FrameAt(found.at)})
	}
}

// updateLanes lists the document's lanes, and reuses those that it had. Deleted keyframes leave the selection.
func (t *Timeline) updateLanes(doc *graph.Document) {
	if t.doc == doc {
		return
	}
	known := map[graph.NodeTarget]*lane{}
	for _, l := range t.lanes {
		known[l.NodeTarget] = l
	}
	t.doc = doc
	t.lanes = nil
	for id, n := range doc.Nodes {
		for target, driver := range n.Drivers {
			keys, ok := driver.(expr.Keyframes)
			if !ok {
				continue
			}
			name := graph.NodeTarget{Node: id, Target: target}
			l := cmp.Or(known[name], &lane{NodeTarget: name})
			l.setKeyframes(keys)
			t.lanes = append(t.lanes, l)
		}
	}
	slices.SortFunc(t.lanes, func(a, b *lane) int { return a.Compare(b.NodeTarget) })
	if doc != t.edited && len(t.selected.refs) > 0 {
		t.selected.refs = t.filterKeys(func(ref keyRef) bool { return t.selected.refs[ref] })
	}
}

// Layout draws the pane over r, and reports whether it was asked to close.
func (t *Timeline) Layout(c *widget.Context, r image.Rectangle, st *ui.State) (closed bool) {
	c.Fill(r, theme.Panel)
	t.updateLanes(st.Doc)
	closed = t.toolbar(c, c.Inset(c.Top(&r, barHeight), theme.Pad, theme.Gap), st)
	t.updateLanes(st.Doc)
	track := r
	c.Left(&track, nameWidth)
	c.Right(&track, theme.Icon)
	t.viewport.track = track
	t.layoutRuler(c, c.Top(new(track), rulerHeight), st)
	c.Top(&r, rulerHeight)
	t.scroll.Layout(c, r, func(rest *image.Rectangle) { t.layoutLanes(c, rest, r, st) })
	t.viewport.handlePanZoom(c, st)
	if len(t.lanes) == 0 {
		c.TextCenter(r, "Right-click a number in the inspector to set its first keyframe", theme.Label)
	} else if at := st.LoopPosition(); t.viewport.shows(at) {
		head := image.Pt(t.viewport.x(at), track.Min.Y+c.Dp(theme.Gap))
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
		r := image.Rect(t.viewport.track.Min.X, row.Min.Y, t.viewport.track.Max.X, row.Max.Y-c.Dp(2))
		name := string(l.Node) + " " + l.String()
		c.Name(r, name+" lane")
		for e := range l.area.Events(c, c.Inset(r, -theme.Pad, 0), pointer.CursorDefault) {
			t.handlePointer(c, st, l, e)
		}
		c.Box(r, theme.Canvas)
		t.drawCurve(c, r, l)
		t.drawKeys(c, r, l, name)
		l.drawCaption(c, c.Inset(c.Left(&row, nameWidth), theme.Margin, 2), st)
	}
	if g := &t.gesture; g.kind == boxSelecting && g.moved {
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
	t.viewport.drawRuler(c, r, st.Doc.Loop)
}

func (t *Timeline) toolbar(c *widget.Context, r image.Rectangle, st *ui.State) (closed bool) {
	wide := r.Dx() > c.Dp(580)
	closed = t.close.Right(c, &r, widget.Face{Icon: assets.CloseIcon, Tip: "Hide the timeline (K)", Look: widget.Quiet})
	if t.viewport.hidden > 0 && t.whole.Right(c, &r, widget.Face{Icon: assets.FrameIcon, Tip: "Show the whole loop"}) {
		t.viewport = viewport{}
	}
	key, ok := t.active(st.Doc)
	if wide {
		title := "Keyframes"
		if ok && len(t.selected.refs) > 1 {
			title = diag.Count(len(t.selected.refs), "keyframe")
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

// controls shows the active keyframe. A change of time or easing applies to the whole selection. A change of value
// applies to the selected keyframes in the same lane.
func (t *Timeline) controls(c *widget.Context, r image.Rectangle, st *ui.State, key expr.Keyframe) {
	place := func(name string) image.Rectangle {
		at := c.Left(&r, 96)
		c.Left(&r, theme.Gap)
		c.Name(at, name)
		return at
	}
	param := t.selected.active.NodeTarget
	seconds := widget.Scale{Max: st.Doc.Loop, Loose: true, Unit: " s"}
	if v, phase := t.time.Layout(c, place("Keyframe time"), key.At*st.Doc.Loop, seconds); phase != widget.Unchanged {
		t.moveTo(st, st.Snap(v/st.Doc.Loop), phase)
	}
	valueScale := scaleOf(st, param)
	if v, phase := t.value.Layout(c, place("Keyframe value"), key.Value, valueScale); phase != widget.Unchanged {
		t.change(st, "Set the value of keyframes", phase, func(ref keyRef, key *expr.Keyframe) {
			if ref.NodeTarget == param {
				key.Value = v
			}
		})
	}
	if i, ok := t.easing.Pick(c, place("Easing"), easings, int(key.Easing)); ok {
		t.change(st, "Set the easing", widget.Began, func(_ keyRef, key *expr.Keyframe) { key.Easing = expr.Easing(i) })
	}
	if t.remove.Left(c, &r, widget.Face{Icon: assets.DeleteIcon, Tip: "Delete the selected keyframes"}) {
		deletion, _ := t.Deletion(st.Doc)
		st.Edit(deletion)
	}
}
