package inspector

import (
	"image"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

func (f nodeView) nodeTarget(k *control) graph.NodeTarget {
	return graph.NodeTarget{Node: f.n.ID, Target: k.target}
}

// hasKeyframes reports whether the control's own target has keyframes.
func (f nodeView) hasKeyframes(k *control) bool {
	return f.driver(k) != nil && f.st.Keys(f.nodeTarget(k)).Curve.Len() > 0
}

// keyed reports whether a control or any of its components has keyframes.
func (f nodeView) keyed(k *control) bool {
	return f.hasKeyframes(k) || slices.ContainsFunc(k.parts, f.hasKeyframes)
}

// keyTargets returns what a keyframe of a control goes to: the components that have keyframes of their own, or else
// the control itself.
func (f nodeView) keyTargets(k *control) []*control {
	parts := slices.DeleteFunc(slices.Clone(k.parts), func(part *control) bool { return !f.hasKeyframes(part) })
	if len(parts) == 0 || f.hasKeyframes(k) {
		return []*control{k}
	}
	return parts
}

// onKey reports whether a control has a keyframe at the playhead.
func (f nodeView) onKey(k *control) bool {
	return f.keyed(k) && !slices.ContainsFunc(f.keyTargets(k), func(part *control) bool {
		_, onKey, _ := f.st.KeyedValue(f.nodeTarget(part))
		return !onKey
	})
}

// setKey gives a control a keyframe at the playhead, with the value that it has there.
func (f form) setKey(k *control) {
	var keys []ui.KeyValue
	for _, each := range f.forms() {
		for _, part := range each.keyTargets(each.own(k)) {
			v := each.shownValue(part)
			if each.replacesField(part) {
				v = roundForDisplay(part.param, each.liveValue(part))
			}
			keys = append(keys, ui.KeyValue{NodeTarget: each.nodeTarget(part), Value: v})
		}
	}
	f.keyer.Set(f.st, false, keys...)
}

// deleteKey removes the keyframes that a control has at the playhead.
func (f form) deleteKey(k *control) {
	for _, each := range f.asOneStep().forms() {
		for _, part := range each.keyTargets(each.own(k)) {
			if v, onKey, _ := each.st.KeyedValue(each.nodeTarget(part)); onKey {
				each.st.ToggleKey(each.nodeTarget(part), v)
			}
		}
	}
}

// keyButton lays out the diamond at the left of a label, which adds or removes a keyframe. It returns its place.
func (f form) keyButton(label image.Rectangle, k *control) image.Rectangle {
	c := f.c
	r := image.Rect(label.Min.X-c.Dp(keyGutter-2), label.Min.Y, label.Min.X-c.Dp(2), label.Max.Y)
	if !ui.CanKey(k.param) || f.overridden(k) || f.holdsDefaults() {
		return r
	}
	onKey := f.onKey(k)
	tip := "Set a keyframe of "
	if onKey {
		tip = "Delete this keyframe of "
	}
	switch {
	case !k.key.Layout(c, r, widget.Face{Tip: tip + k.param.Name}):
	case onKey:
		f.deleteKey(k)
	default:
		f.setKey(k)
	}
	col, radius := theme.Border, c.Dp(4)
	if f.keyed(k) || k.key.Hovered() {
		col, radius = theme.Driven, c.Dp(5)
	}
	c.Diamond(widget.Middle(r), radius, col)
	if f.keyed(k) && !onKey {
		c.Diamond(widget.Middle(r), c.Dp(3), theme.Panel)
	}
	return r
}
