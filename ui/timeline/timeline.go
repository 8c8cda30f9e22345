// Package timeline is the pane of keyframes: a lane for each parameter that has any, along one loop.
package timeline

import (
	"image"
	"maps"
	"math"
	"slices"

	"gioui.org/io/pointer"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/player"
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

var easings = []string{graph.Smooth: "Smooth", graph.Linear: "Linear", graph.EaseIn: "Ease in", graph.EaseOut: "Ease out", graph.Hold: "Hold"}

// Timeline is the pane.
type Timeline struct {
	doc   *graph.Document // that the lanes were listed from
	lanes []*lane

	chosen *lane           // that of the selected keyframe; nil for none
	at     float64         // its place
	others graph.Keyframes // the rest of its lane as a move began, so that passing one does not replace it

	scroll        widget.Scroll
	ruler         widget.Area
	time, value   widget.Slider
	easing        widget.Dropdown
	remove, close widget.Button
}

// Height returns the room that the pane needs so as not to scroll.
func (t *Timeline) Height(c *widget.Context, doc *graph.Document) int {
	t.follow(doc)
	return c.Dp(barHeight+rulerHeight+theme.Gap) + max(len(t.lanes), 1)*c.Dp(laneHeight)
}

// Deselect leaves no keyframe selected.
func (t *Timeline) Deselect() { t.chosen = nil }

// Deletion returns the edit that removes the selected keyframe, if there is one.
func (t *Timeline) Deletion(doc *graph.Document) (graph.Edit, bool) {
	if _, ok := t.selected(doc); !ok {
		return nil, false
	}
	return graph.DeleteKeyframe{Node: t.chosen.Node, Param: t.chosen.Name, At: t.at}, true
}

// Jump selects the nearest keyframe after the playhead, or before it if by is -1, and goes there.
func (t *Timeline) Jump(st *ui.State, by int) {
	t.follow(st.Doc)
	frames := st.LoopFrames()
	var to *lane
	var found graph.Keyframe
	least := math.MaxInt
	for _, l := range t.lanes {
		for _, key := range l.keys(st.Doc).All() {
			if distance := (((st.FrameAt(key.At)-st.Status.Frame)*by-1)%frames + frames) % frames; distance < least {
				to, found, least = l, key, distance
			}
		}
	}
	if to != nil {
		t.choose(st, to, found.At)
		st.Do(ui.Step{})
		st.Do(ui.Seek{Frame: st.FrameAt(found.At)})
	}
}

// follow lists the lanes, and keeps those that it had.
func (t *Timeline) follow(doc *graph.Document) {
	if t.doc == doc {
		return
	}
	known := map[player.Param]*lane{}
	for _, l := range t.lanes {
		known[l.Param] = l
	}
	t.doc, t.lanes = doc, nil
	for _, id := range doc.IDs() {
		drivers := doc.Nodes[id].Drivers
		for _, name := range slices.Sorted(maps.Keys(drivers)) {
			if param := (player.Param{Node: id, Name: name}); drivers[name].Source == graph.Keyed {
				if known[param] == nil {
					known[param] = &lane{Param: param}
				}
				t.lanes = append(t.lanes, known[param])
			}
		}
	}
}

func (t *Timeline) selected(doc *graph.Document) (graph.Keyframe, bool) {
	if t.chosen != nil {
		for _, key := range t.chosen.keys(doc).All() {
			if key.At == t.at {
				return key, true
			}
		}
	}
	return graph.Keyframe{}, false
}

func (t *Timeline) choose(st *ui.State, l *lane, at float64) {
	st.Do(ui.Select{Nodes: []graph.NodeID{l.Node}})
	t.chosen, t.at = l, at
}

// change replaces the selected keyframe.
func (t *Timeline) change(st *ui.State, key graph.Keyframe, phase widget.Phase) {
	if phase == widget.Began {
		t.others = t.chosen.keys(st.Doc).Without(t.at)
	}
	driver := graph.Driver{Source: graph.Keyed, Keys: t.others.With(key)}
	st.Do(ui.Edit{Edit: graph.SetDriver{Node: t.chosen.Node, Param: t.chosen.Name, Driver: driver}, Continues: phase == widget.Continued})
	t.at = key.At
}

// Layout draws the pane over r, and reports whether it was asked to close.
func (t *Timeline) Layout(c *widget.Context, r image.Rectangle, st *ui.State) (closed bool) {
	c.Fill(r, theme.Panel)
	closed = t.toolbar(c, c.Inset(c.Top(&r, barHeight), theme.Pad, theme.Gap), st)
	t.follow(st.Doc)
	track := r
	c.Left(&track, nameWidth)
	c.Right(&track, theme.Icon)
	ruler := track
	t.layoutRuler(c, c.Top(&ruler, rulerHeight), st)
	if c.Top(&r, rulerHeight); len(t.lanes) == 0 {
		c.TextCenter(r, "Right-click a number in the inspector to set its first keyframe", theme.Label)
	}
	t.scroll.Layout(c, r, func(rest *image.Rectangle) {
		for _, l := range t.lanes {
			if row := c.Top(rest, laneHeight); row.Overlaps(r) {
				t.layoutLane(c, image.Rect(track.Min.X, row.Min.Y, track.Max.X, row.Max.Y-c.Dp(2)), st, l)
				l.caption(c, c.Inset(c.Left(&row, nameWidth), theme.Margin, 2), st)
			}
		}
	})
	head := image.Pt(xOf(track, st.LoopPosition()), track.Min.Y+c.Dp(theme.Gap))
	c.Fill(widget.At(head, image.Pt(c.Dp(1), track.Dy()-c.Dp(theme.Pad))), theme.Accent)
	c.Disc(head, c.Dp(4), theme.Accent)
	return closed
}

func (t *Timeline) toolbar(c *widget.Context, r image.Rectangle, st *ui.State) (closed bool) {
	closed = t.close.Right(c, &r, widget.Face{Icon: assets.CloseIcon, Tip: "Hide the timeline (K)", Look: widget.Quiet})
	if r.Dx() > c.Dp(520) {
		c.Text(c.Inset(c.Left(&r, nameWidth-theme.Pad), theme.Gap, 0), "Keyframes", theme.Strong)
	}
	key, ok := t.selected(st.Doc)
	if !ok {
		c.Text(r, "Double-click a lane to add a keyframe  ·  Drag one to move it", theme.Caption)
		return closed
	}
	place := func(name string) image.Rectangle {
		at := c.Left(&r, 96)
		c.Left(&r, theme.Gap)
		c.Name(at, name)
		return at
	}
	seconds := widget.Scale{Max: st.Doc.Loop, Loose: true, Unit: " s"}
	if v, phase := t.time.Layout(c, place("Keyframe time"), key.At*st.Doc.Loop, seconds); phase != widget.Unchanged {
		key.At = st.Snap(v / st.Doc.Loop)
		t.change(st, key, phase)
	}
	if v, phase := t.value.Layout(c, place("Keyframe value"), key.Value, t.chosen.scale(st)); phase != widget.Unchanged {
		key.Value = v
		t.change(st, key, phase)
	}
	if i, ok := t.easing.Pick(c, place("Easing"), easings, int(key.Easing)); ok {
		key.Easing = graph.Easing(i)
		t.change(st, key, widget.Began)
	}
	if t.remove.Left(c, &r, widget.Face{Icon: assets.DeleteIcon, Tip: "Delete the keyframe"}) {
		st.Edit(graph.DeleteKeyframe{Node: t.chosen.Node, Param: t.chosen.Name, At: t.at})
	}
	return closed
}

func xOf(track image.Rectangle, at float64) int {
	return track.Min.X + int(math.Round(at*float64(track.Dx())))
}

// placeOf returns the place in the loop of the frame under the pointer.
func placeOf(track image.Rectangle, e pointer.Event, st *ui.State) float64 {
	return st.Snap((float64(e.Position.X) - float64(track.Min.X)) / float64(max(track.Dx(), 1)))
}

func seek(st *ui.State, at float64) { st.Do(ui.Seek{Frame: min(st.FrameAt(at), st.LoopFrames()-1)}) }

func (t *Timeline) layoutRuler(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Name(r, "Ruler")
	for e := range t.ruler.Events(c, r, pointer.CursorPointer) {
		if t.ruler.Held {
			seek(st, placeOf(r, e, st))
		}
	}
	// The step is the least of 1, 2 and 5 times a power of ten that leaves room for the labels.
	least := st.Doc.Loop * float64(c.Dp(56)) / float64(max(r.Dx(), 1))
	step := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < least {
			step *= factor
		}
	}
	for i := 0.0; i*step < st.Doc.Loop; i++ {
		x := xOf(r, i*step/st.Doc.Loop)
		c.Fill(image.Rect(x, r.Min.Y+c.Dp(theme.Gap), x+1, r.Max.Y), theme.Border)
		c.Text(image.Rect(x+c.Dp(theme.Gap+2), r.Min.Y, r.Max.X+c.Dp(theme.Icon), r.Max.Y), widget.FormatNumber(i*step)+" s", theme.Caption)
	}
}
