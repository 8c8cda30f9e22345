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

// keyHere returns a parameter's keyframe at the playhead, or else a place for one.
func (f form) keyHere(k *control) (key expr.Keyframe, exists bool) {
	for _, key := range f.n.Keyframes(k.target).All() {
		if f.st.FrameAt(key.At) == f.st.Status.Frame%f.st.LoopFrames() {
			return key, true
		}
	}
	return expr.Keyframe{At: f.st.LoopPosition()}, false
}

// tidy rounds a moving value to what a slider shows of it.
func tidy(p *effects.Param, v float64) float64 {
	if p.Type == effects.TypeInt {
		return math.Round(v)
	}
	v, _ = strconv.ParseFloat(widget.FormatNumber(v), 64) // it is always a number
	return v
}

// holdPlayhead pauses, and notes where the controls' keyframes go, so that a drag makes just one.
func (f form) holdPlayhead(controls ...*control) {
	for _, k := range controls {
		k.driving.key, _ = f.keyHere(k)
	}
	f.st.Do(ui.Step{})
	f.st.Do(ui.Seek{Frame: f.st.Status.Frame})
	f.st.Do(ui.ShowTimeline{})
}

// pin returns the edit that sets a keyframe where holdPlayhead was.
func (f form) pin(k *control, v float64) graph.Edit {
	k.driving.key.Value = v
	return graph.SetKeyframe{Node: f.n.ID, Target: k.target, Key: k.driving.key}
}

func (f form) setKey(k *control, v float64, phase widget.Phase) {
	if phase == widget.Began {
		f.holdPlayhead(k)
	}
	f.st.Do(ui.Edit{Edit: f.pin(k, v), Continues: phase == widget.Continued})
}

// keyed lays out a slider that sets keyframes over r, and a diamond that adds or removes one over mark.
func (f form) keyed(r, mark image.Rectangle, k *control, keys expr.Keyframes) {
	c, w, scale := f.c, &k.driving, ui.ScaleOf(k.param, 0)
	key, exists := f.keyHere(k)
	if !exists {
		key.Value = tidy(k.param, keys.Value(key.At))
	}
	if v, phase := w.value.Layout(c, r, key.Value, scale); phase != widget.Unchanged {
		f.setKey(k, v, phase)
	}
	tip := "Set a keyframe of "
	if exists {
		tip = "Delete this keyframe of "
	}
	switch {
	case !k.reset.Layout(c, mark, widget.Face{Tip: tip + k.param.Name}):
	case exists:
		f.st.Edit(graph.DeleteKeyframe{Node: f.n.ID, Target: k.target, At: key.At})
	default:
		f.setKey(k, key.Value, widget.Began)
	}
	if c.Diamond(widget.Middle(mark), c.Dp(6), theme.Driven); !exists {
		c.Diamond(widget.Middle(mark), c.Dp(4), theme.Panel)
	}
}
