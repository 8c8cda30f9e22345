package plan

import (
	"maps"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
)

// Pins gives the values with which a plan is made, for the structural parameters that a formula or a curve moves.
// A plan serves only while those stay as they are. A parameter that is not here is planned as it is at time 0.
type Pins map[graph.NodeTarget]effects.Value

// pinned returns a linked document in which each parameter that moves holds its pin, or else its value at time 0.
func pinned(links graph.Links, pins Pins) *graph.Document {
	if links.Program == nil || len(links.Program.Outputs) == 0 {
		return links.Doc
	}
	start := links.Program.Timing.At(0)
	start.Links = expr.NewEvaluator(links.Program)
	doc := *links.Doc
	doc.Nodes = maps.Clone(doc.Nodes)
	for id, source := range links.Doc.Nodes {
		for target, driver := range source.Drivers {
			linked, ok := driver.(expr.Linked)
			if !ok {
				continue
			}
			if doc.Nodes[id] == source {
				doc.Nodes[id] = new(*source)
				doc.Nodes[id].Values = maps.Clone(source.Values)
			}
			v, ok := pins[graph.NodeTarget{Node: id, Target: target}]
			if !ok {
				v = linked.Value(&start, nil)
			}
			nilmap.Put(&doc.Nodes[id].Values, target.Param, v)
		}
	}
	return &doc
}

// PinWatch finds the frames for which a plan must be made again, because a define or a size has moved.
// The nil PinWatch is that of a plan in which none can.
type PinWatch struct {
	values *Values
	slots  map[graph.NodeTarget]SlotID
}

// NewPinWatch returns the watch for a plan, which is nil if the plan needs none.
func NewPinWatch(p *Plan) *PinWatch {
	var slots map[graph.NodeTarget]SlotID
	for i := range p.Nodes {
		for _, id := range p.Nodes[i].Params {
			if slot := &p.Slots[id]; slot.Structural && slot.linked() {
				key := graph.NodeTarget{Node: p.Nodes[i].Path.Original().Canvas(), Target: graph.Whole(slot.Name)}
				if _, found := slots[key]; !found {
					nilmap.Put(&slots, key, id)
				}
			}
		}
	}
	if slots == nil {
		return nil
	}
	return &PinWatch{values: NewValues(p), slots: slots}
}

// Continue takes over what the watch of an earlier plan remembers. Either may be nil.
func (w *PinWatch) Continue(earlier *PinWatch) {
	if w != nil && earlier != nil {
		w.values.ShareMemory(earlier.values)
	}
}

// Check follows a frame's changes and inputs, which may be nil. If the plan does not serve for that frame, it returns
// the Options.Pins of one that does, and otherwise nil.
func (w *PinWatch) Check(clock Clock, changes []Change, inputs *expr.Inputs) Pins {
	if w == nil {
		return nil
	}
	v := w.values
	v.Apply(changes)
	if inputs != nil {
		v.SetInputs(*inputs)
	}
	v.Advance(clock)
	pins := make(Pins, len(w.slots))
	moved := false
	for key, id := range w.slots {
		pins[key] = v.valueAt(id, v.moment(v.slots[id].Timebase, clock))
		moved = moved || !pins[key].Equal(v.plan.Slots[id].Value)
	}
	if !moved {
		return nil
	}
	return pins
}
