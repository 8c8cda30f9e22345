package editor

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/player"
)

// keepKnobs makes where the knobs and OSC faders stand their parameters' own values, which are what a file
// and an export have. It is not done as they move, since that would bury a performer's edits in undo steps.
func (e *editor) keepKnobs() {
	batch := graph.Batch{Name: "Keep the knobs' positions"}
	for param, shown := range e.Status.Moving {
		if n := e.Doc.Nodes[param.Node]; n != nil {
			if v, moved := e.knobbed(n, param, shown); moved {
				batch.Edits = append(batch.Edits, graph.SetValue{Node: n.ID, Param: param.Name, Value: v})
			}
		}
	}
	e.edit(batch)
}

// knobbed returns a parameter's own value, with each number that a knob holds as it is shown.
func (e *editor) knobbed(n *graph.Node, param player.Param, shown effects.Value) (v effects.Value, moved bool) {
	def, ok := e.Catalog.Lookup(n.Effect)
	if !ok {
		return v, false
	}
	p, ok := def.Param(param.Name)
	if !ok {
		return v, false
	}
	own, heard := n.Value(p), e.player.Live().Heard
	if heard(n.Drivers[p.Name]) {
		return shown, !shown.Equal(own)
	}
	v = own
	v.Vec = slices.Clone(own.Vec)
	for i, d := range n.ComponentDrivers(p.Name, min(len(v.Vec), len(shown.Vec))) {
		if heard(d) {
			v.Vec[i] = shown.Vec[i]
		}
	}
	return v, !v.Equal(own)
}
