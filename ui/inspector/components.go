package inspector

import (
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// newControl gives a vector or a colour a control for each of its numbers too. Those show while they are driven.
func newControl(p *effects.Param) *control {
	k := &control{param: p, whole: p, target: graph.Whole(p.Name)}
	for i := range p.Default.Vec {
		target := graph.Component(p.Name, i)
		k.parts = append(k.parts, &control{param: target.Describe(p), whole: p, target: target})
	}
	return k
}

// components lays out the driven numbers of a control under it. The menus of the others open at anchor.
func (f form) components(rest *image.Rectangle, k *control, anchor image.Rectangle) {
	for _, part := range k.parts {
		if f.driver(part) != nil || f.learning(part) {
			f.control(rest, part)
		} else {
			f.menu(part, anchor, false)
		}
	}
}

// withDriven returns v with each driven number as it is in this frame.
func (f form) withDriven(k *control, v effects.Value) effects.Value {
	for i, part := range k.parts {
		if f.driver(part) != nil && i < len(v.Vec) {
			v.Vec = slices.Clone(v.Vec)
			v.Vec[i] = tidy(part.param, f.present(part))
		}
	}
	return v
}

// change takes a control from the value that it showed to another. Of a vector, a number that has
// keyframes gets one, and one that was left alone keeps the value under its driver.
func (f form) change(k *control, shown, next effects.Value, phase widget.Phase) {
	driven := func(part *control) bool { return f.driver(part) != nil }
	if !slices.ContainsFunc(k.parts, driven) {
		f.set(k.param, next, phase)
		return
	}
	if phase == widget.Began && slices.ContainsFunc(k.parts, f.isKeyed) {
		f.holdPlayhead(k.parts...)
	}
	resting, batch := slices.Clone(f.held(k.param).Vec), graph.Batch{Name: graph.SetValue{Param: k.param.Name}.Label()}
	for i, v := range next.Vec {
		switch {
		case v == shown.Vec[i]:
		case i < len(k.parts) && f.isKeyed(k.parts[i]):
			batch.Edits = append(batch.Edits, f.pin(k.parts[i], v))
		default:
			resting[i] = v
		}
	}
	if !slices.Equal(resting, f.held(k.param).Vec) {
		batch.Edits = append(batch.Edits, graph.SetValue{Node: f.n.ID, Param: k.param.Name, Value: effects.Vector(resting...)})
	}
	f.st.Do(ui.Edit{Edit: batch, Continues: phase == widget.Continued})
}

// offerComponents adds to a menu what animates all the numbers of a control, and the way to each one's own menu.
func (f form) offerComponents(o *options, k *control, anchor image.Rectangle) {
	stop := graph.Batch{Name: graph.SetDriver{Target: k.target}.Label()}
	for _, part := range k.parts {
		if f.driver(part) != nil {
			stop.Edits = append(stop.Edits, graph.SetDriver{Node: f.n.ID, Target: part.target})
		}
	}
	o.add(widget.Item{Label: "Stop animating", Disabled: stop.Edits == nil}, func() { f.st.Edit(stop) })
	o.add(widget.Item{Label: "Set a keyframe here", Divided: true}, func() {
		f.holdPlayhead(k.parts...)
		pins := graph.Batch{Name: graph.SetKeyframe{Target: k.target}.Label()}
		for _, part := range k.parts {
			pins.Edits = append(pins.Edits, f.pin(part, tidy(part.param, f.present(part))))
		}
		f.st.Edit(pins)
	})
	o.heading("Animate one number")
	for i, part := range k.parts {
		item := widget.Item{Label: ui.Wording(graph.ComponentLabel(k.param, i)) + "…", Checked: f.driver(part) != nil}
		o.add(item, func() { part.menu.Open(anchor, -1) })
	}
}
