package inspector

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// This file turns what the user does with a control into edits, for every selected node.

// resetParam is the parameter with which an effect clears its simulation.
const resetParam = "resetState"

// asOneStep returns a form whose edits are all undone together with the first of them.
func (f form) asOneStep() form {
	st := *f.st
	do := st.Do
	edited := false
	st.Do = func(action ui.Action) {
		if edit, ok := action.(ui.Edit); ok {
			edit.Continues = edit.Continues || edited
			edited = true
			action = edit
		}
		do(action)
	}
	f.st = &st
	return f
}

// changeSet collects the keyframes and the values that one change sets.
type changeSet struct {
	keys   []ui.KeyValue
	values []graph.Edit
	pulses []ui.Pulse
}

// change sets a control's value from shown to next. Whatever has keyframes gets one at the playhead. In a vector, the
// components that have not changed keep the values that each node stores.
func (f form) change(k *control, shown, next effects.Value, phase widget.Phase) {
	if phase == widget.Unchanged {
		return
	}
	var set changeSet
	for _, each := range f.forms() {
		set.add(each, each.own(k), shown, next)
	}
	f = f.asOneStep()
	continues := phase == widget.Continued
	if set.keys != nil {
		f.keyer.Set(f.st, continues, set.keys...)
	}
	if set.values != nil {
		f.st.Do(ui.Edit{Edit: batchOf(set.values), Continues: continues})
	}
	for _, pulse := range set.pulses {
		f.st.Do(pulse)
	}
}

// batchOf joins one or more edits under the label of the first.
func batchOf(edits []graph.Edit) graph.Edit {
	if len(edits) == 1 {
		return edits[0]
	}
	return graph.Batch{Name: edits[0].Label(), Edits: edits}
}

func (s *changeSet) add(f form, k *control, shown, next effects.Value) {
	p := k.param
	if next.Kind == effects.NumberKind && len(p.Choices) == 0 {
		next.Num = p.Limited(0, next.Num)
	}
	// One slider changes one component. A colour picker, a wheel or a pad sets the whole value.
	isChanged := func(i int) bool {
		return p.UI.Control != effects.VectorControl || i >= len(shown.Vec) || next.Vec[i] != shown.Vec[i]
	}
	merged := func(v effects.Value, skip func(int) bool) effects.Value {
		if next.Kind != effects.VectorKind {
			return next
		}
		vec := slices.Clone(next.Vec)
		for i := range min(len(vec), len(v.Vec)) {
			if !isChanged(i) || skip(i) {
				vec[i] = v.Vec[i]
			}
		}
		return effects.Vector(vec...)
	}
	isDriven := func(i int) bool { return i < len(k.parts) && f.driver(k.parts[i]) != nil }
	for i, part := range k.parts {
		if f.hasKeyframes(part) && i < len(next.Vec) && isChanged(i) {
			s.keys = append(s.keys, ui.KeyValue{NodeTarget: f.nodeTarget(part), Value: effects.Number(next.Vec[i])})
		}
	}
	if f.hasKeyframes(k) {
		s.keys = append(s.keys, ui.KeyValue{NodeTarget: f.nodeTarget(k), Value: merged(f.shownValue(k), isDriven)})
		return
	}
	stored := f.storedValue(k.whole)
	v := merged(stored, isDriven)
	if i, isComponent := k.target.Index(); isComponent {
		v = effects.Vector(slices.Clone(stored.Vec)...)
		v.Vec[i] = next.Num
	}
	if !v.Equal(stored) || !slices.ContainsFunc(k.parts, f.hasKeyframes) {
		s.set(f, k.whole, v)
	}
}

func (s *changeSet) set(f form, p *effects.Param, v effects.Value) {
	s.values = append(s.values, graph.SetValue{Node: f.n.ID, Param: p.Name, Value: v})
	if _, ok := f.def.Param(resetParam); ok && p.UI.ResetOnChange {
		s.pulses = append(s.pulses, ui.Pulse{Node: f.n.ID, Param: resetParam})
	}
}

// setAll gives a parameter of every node the value that pick returns for that node's own parameter.
func (f form) setAll(k *control, pick func(*effects.Param) effects.Value) {
	var set changeSet
	for _, each := range f.forms() {
		p := each.own(k).whole
		set.set(each, p, pick(p))
	}
	f.st.Edit(batchOf(set.values))
	for _, pulse := range set.pulses {
		f.st.Do(pulse)
	}
}

// resetValue gives a parameter the value that it has in a new node.
func (f form) resetValue(k *control) {
	f.setAll(k, func(p *effects.Param) effects.Value { return p.Initial })
}

// drive replaces the driver of a control in every node with what next returns for it.
func (f form) drive(k *control, phase widget.Phase, next func(form, expr.Expr) expr.Expr) {
	var edits []graph.Edit
	for _, each := range f.forms() {
		edits = append(edits, graph.SetDriver{Node: each.n.ID, Target: k.target, Driver: next(each, each.driver(k))})
	}
	f.st.Do(ui.Edit{Edit: batchOf(edits), Continues: phase == widget.Continued})
}

// driveBase replaces the keyframes or the mapping of a control. A formula that is stacked on them stays.
func (f form) driveBase(k *control, base expr.Expr, phase widget.Phase) {
	f.drive(k, phase, func(_ form, driver expr.Expr) expr.Expr {
		if formula, ok := driver.(expr.Formula); ok && formula.ReadsOwnValue() {
			return expr.WithBase(driver, base)
		}
		return base
	})
}

// stopAnimating removes every driver from a control and from its components.
func (f form) stopAnimating(k *control) {
	var edits []graph.Edit
	for _, each := range f.forms() {
		for _, part := range append([]*control{k}, k.parts...) {
			edits = append(edits, graph.SetDriver{Node: each.n.ID, Target: part.target})
		}
	}
	f.st.Edit(batchOf(edits))
}
