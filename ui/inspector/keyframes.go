package inspector

import (
	"image"
	"math"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// keyAtPlayhead returns a parameter's keyframe at the playhead. If there is none, it returns a new one with that
// position.
func (f form) keyAtPlayhead(k *control) (key expr.Keyframe, exists bool) {
	for _, key := range f.n.Keyframes(k.target).All() {
		if f.st.FrameAt(key.At) == f.st.Status.Frame%f.st.LoopFrames() {
			return key, true
		}
	}
	return expr.Keyframe{At: f.st.LoopPosition()}, false
}

// roundForDisplay rounds an animated value to the digits that a slider shows.
func roundForDisplay(p *effects.Param, v float64) float64 {
	if p.Type == effects.TypeInt {
		return math.Round(v)
	}
	v, _ = strconv.ParseFloat(widget.FormatNumber(v), 64) // FormatNumber always gives a valid number.
	return v
}

// beginKeyframes pauses, and records the position of each control's next keyframe, so that a drag makes only one.
func (f form) beginKeyframes(controls ...*control) {
	for _, k := range controls {
		k.driverWidgets.key, _ = f.keyAtPlayhead(k)
	}
	f.st.Do(ui.Step{})
	f.st.Do(ui.Seek{Frame: f.st.Status.Frame})
	f.st.Do(ui.ShowTimeline{})
}

// keyframeEdit returns the edit that sets a keyframe at the position that beginKeyframes recorded.
func (f form) keyframeEdit(k *control, v float64) graph.Edit {
	k.driverWidgets.key.Value = v
	return graph.SetKeyframe{Node: f.n.ID, Target: k.target, Key: k.driverWidgets.key}
}

func (f form) setKey(k *control, v float64, phase widget.Phase) {
	if phase == widget.Began {
		f.beginKeyframes(k)
	}
	f.st.Do(ui.Edit{Edit: f.keyframeEdit(k, v), Continues: phase == widget.Continued})
}

// keyframeControl lays out a slider over r that sets keyframes, and a diamond over button that adds or removes one.
func (f form) keyframeControl(r, button image.Rectangle, k *control, keys expr.Keyframes) {
	c := f.c
	w := &k.driverWidgets
	scale := ui.ScaleOf(k.param, 0)
	key, exists := f.keyAtPlayhead(k)
	if !exists {
		key.Value = roundForDisplay(k.param, keys.Value(key.At))
	}
	if v, phase := w.value.Layout(c, r, key.Value, scale); phase != widget.Unchanged {
		f.setKey(k, v, phase)
	}
	tip := "Set a keyframe of "
	if exists {
		tip = "Delete this keyframe of "
	}
	switch {
	case !k.reset.Layout(c, button, widget.Face{Tip: tip + k.param.Name}):
	case exists:
		f.st.Edit(graph.DeleteKeyframe{Node: f.n.ID, Target: k.target, At: key.At})
	default:
		f.setKey(k, key.Value, widget.Began)
	}
	c.Diamond(widget.Middle(button), c.Dp(6), theme.Driven)
	if !exists {
		c.Diamond(widget.Middle(button), c.Dp(4), theme.Panel)
	}
}
