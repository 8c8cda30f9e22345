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
	k := &control{param: p}
	for i := range p.Default.Vec {
		k.parts = append(k.parts, &control{param: graph.Component(p, i)})
	}
	return k
}

// components lays out the driven numbers of a control under it. The menus of the others open at anchor.
func (f form) components(rest *image.Rectangle, k *control, anchor image.Rectangle) {
	for _, part := range k.parts {
		if f.source(part) != "" || f.learning(part.param) {
			f.control(rest, part)
		} else {
			f.menu(part, anchor, false)
		}
	}
}

func (f form) source(k *control) graph.Source { return f.n.Drivers[k.param.Name].Source }

// withDriven returns v with each driven number as it is in this frame.
func (f form) withDriven(k *control, v effects.Value) effects.Value {
	for i, part := range k.parts {
		if f.source(part) != "" && i < len(v.Vec) {
			v.Vec = slices.Clone(v.Vec)
			v.Vec[i] = tidy(part.param, f.present(part.param))
		}
	}
	return v
}

// change takes a control from the value that it showed to another. Of a vector, a number that has
// keyframes gets one, and one that was left alone keeps the value under its driver.
func (f form) change(k *control, shown, next effects.Value, phase widget.Phase) {
	driven := func(part *control) bool { return f.source(part) != "" }
	if !slices.ContainsFunc(k.parts, driven) {
		f.set(k.param, next, phase)
		return
	}
	if phase == widget.Began && slices.ContainsFunc(k.parts, func(part *control) bool { return f.source(part) == graph.Keyed }) {
		f.holdPlayhead(k.parts...)
	}
	resting, batch := slices.Clone(f.held(k.param).Vec), graph.Batch{Name: graph.SetValue{Param: k.param.Name}.Label()}
	for i, v := range next.Vec {
		switch {
		case v == shown.Vec[i]:
		case i < len(k.parts) && f.source(k.parts[i]) == graph.Keyed:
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
	stop := graph.Batch{Name: graph.SetDriver{Param: k.param.Name}.Label()}
	for _, part := range k.parts {
		if f.source(part) != "" {
			stop.Edits = append(stop.Edits, graph.SetDriver{Node: f.n.ID, Param: part.param.Name})
		}
	}
	o.add(widget.Item{Label: "Stop animating", Disabled: stop.Edits == nil}, func() { f.st.Edit(stop) })
	o.add(widget.Item{Label: "Set a keyframe here", Divided: true}, func() {
		f.holdPlayhead(k.parts...)
		pins := graph.Batch{Name: graph.SetKeyframe{Param: k.param.Name}.Label()}
		for _, part := range k.parts {
			pins.Edits = append(pins.Edits, f.pin(part, tidy(part.param, f.present(part.param))))
		}
		f.st.Edit(pins)
	})
	o.heading("Animate one number")
	for i, part := range k.parts {
		item := widget.Item{Label: ui.Wording(graph.ComponentLabel(k.param, i)) + "…", Checked: f.source(part) != ""}
		o.add(item, func() { part.menu.Open(anchor, -1) })
	}
}
