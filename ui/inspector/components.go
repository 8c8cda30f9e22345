package inspector

import (
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// newControl returns the control for a parameter. A vector or a colour also gets a control for each component,
// which is shown while that component is driven.
func newControl(p *effects.Param) *control {
	k := &control{param: p, whole: p, target: graph.Whole(p.Name)}
	for i := range p.Default.Vec {
		target := graph.Component(p.Name, i)
		k.parts = append(k.parts, &control{param: target.Describe(p), whole: p, target: target})
	}
	return k
}

// components lays out the driven components of a control under it. The menus of the other components open at anchor.
func (f form) components(rest *image.Rectangle, k *control, anchor image.Rectangle) {
	for _, part := range k.parts {
		if f.driver(part) != nil || f.learning(part) {
			f.control(rest, part)
		} else {
			f.menu(part, anchor, false)
		}
	}
}

// withDriven returns v with each driven component replaced by its value in this frame.
func (f form) withDriven(k *control, v effects.Value) effects.Value {
	for i, part := range k.parts {
		if f.driver(part) != nil && i < len(v.Vec) {
			v.Vec = slices.Clone(v.Vec)
			v.Vec[i] = roundForDisplay(part.param, f.currentNumber(part))
		}
	}
	return v
}

// change sets a control's value from shown to next. In a vector, a changed component that has keyframes gets a new
// keyframe, and an unchanged component keeps the value that is stored beneath its driver.
func (f form) change(k *control, shown, next effects.Value, phase widget.Phase) {
	driven := func(part *control) bool { return f.driver(part) != nil }
	if !slices.ContainsFunc(k.parts, driven) {
		f.set(k.param, next, phase)
		return
	}
	if phase == widget.Began && slices.ContainsFunc(k.parts, f.hasKeyframes) {
		f.beginKeyframes(k.parts...)
	}
	stored := slices.Clone(f.storedValue(k.param).Vec)
	batch := graph.Batch{Name: graph.SetValue{Param: k.param.Name}.Label()}
	for i, v := range next.Vec {
		switch {
		case v == shown.Vec[i]:
		case i < len(k.parts) && f.hasKeyframes(k.parts[i]):
			batch.Edits = append(batch.Edits, f.keyframeEdit(k.parts[i], v))
		default:
			stored[i] = v
		}
	}
	if !slices.Equal(stored, f.storedValue(k.param).Vec) {
		value := effects.Vector(stored...)
		batch.Edits = append(batch.Edits, graph.SetValue{Node: f.n.ID, Param: k.param.Name, Value: value})
	}
	f.st.Do(ui.Edit{Edit: batch, Continues: phase == widget.Continued})
}

// addComponentItems adds the menu items that animate all components of a control, and one item for each component
// that opens its own menu.
func (f form) addComponentItems(o *menuBuilder, k *control, anchor image.Rectangle) {
	stop := graph.Batch{Name: graph.SetDriver{Target: k.target}.Label()}
	for _, part := range k.parts {
		if f.driver(part) != nil {
			stop.Edits = append(stop.Edits, graph.SetDriver{Node: f.n.ID, Target: part.target})
		}
	}
	o.add(widget.Item{Label: "Stop animating", Disabled: stop.Edits == nil}, func() { f.st.Edit(stop) })
	o.add(widget.Item{Label: "Set a keyframe here", Divided: true}, func() {
		f.beginKeyframes(k.parts...)
		batch := graph.Batch{Name: graph.SetKeyframe{Target: k.target}.Label()}
		for _, part := range k.parts {
			batch.Edits = append(batch.Edits, f.keyframeEdit(part, roundForDisplay(part.param, f.currentNumber(part))))
		}
		f.st.Edit(batch)
	})
	o.heading("Animate one number")
	for i, part := range k.parts {
		label := ui.SentenceCase(graph.ComponentLabel(k.param, i)) + "…"
		item := widget.Item{Label: label, Checked: f.driver(part) != nil}
		o.add(item, func() { part.menu.Open(anchor, -1) })
	}
}
