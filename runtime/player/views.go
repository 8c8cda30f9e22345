package player

import (
	"cmp"
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/view"
)

// frameViews adds the pictures and values that a request wants to one frame, and puts the results in a Status.
type frameViews struct {
	watchedPlan // the plan that draws the frame
	frame       *engine.Frame
	status      *Status
	receivers   []func(*engine.Result) // each takes its part of the frame's result
}

// add asks for a picture whose watchpoint is set.
func (f *frameViews) add(v view.View, receive func(engine.Picture)) {
	if v.Empty() {
		return
	}
	i := len(f.frame.Views)
	f.frame.Views = append(f.frame.Views, v)
	f.receivers = append(f.receivers, func(r *engine.Result) { receive(r.Pictures[i]) })
}

// orOutput returns id, or the node of the plan's main output if id is empty.
func (f *frameViews) orOutput(id graph.NodeID) graph.NodeID {
	return cmp.Or(id, f.plan.MainOutput().Picture.Node.Canvas())
}

// addNode asks for a picture of a node, if the plan has a watchpoint on it.
func (f *frameViews) addNode(v view.View, receive func(engine.Picture)) {
	if watchpoint, ok := f.watchpoint(f.orOutput(v.Node), v.Signal); ok {
		v.Watchpoint = watchpoint
		f.add(v, receive)
	}
}

// addValue asks for what a slot holds in the frame.
func (f *frameViews) addValue(slot plan.SlotID, receive func(effects.Value)) {
	i := len(f.frame.Inspect)
	f.frame.Inspect = append(f.frame.Inspect, slot)
	f.receivers = append(f.receivers, func(r *engine.Result) { receive(r.Values[i]) })
}

// deliver puts the results of the frame where they belong.
func (f *frameViews) deliver(r engine.Result) {
	for _, receive := range f.receivers {
		receive(&r)
	}
}

func storeIn(picture **image.RGBA) func(engine.Picture) {
	return func(p engine.Picture) { *picture = p.RGBA() }
}

// addViewer asks for the pictures of the viewer pane. If the plan lacks the viewed node, the last picture stays.
func (f *frameViews) addViewer(viewer view.Viewer) {
	st := f.status
	st.Signals = nil
	for _, watchpoint := range f.watchpoints[f.orOutput(viewer.Node)] {
		st.Signals = append(st.Signals, watchpoint.Signal)
	}

	picture := viewer.View
	picture.Backdrop = view.Checkerboard
	f.addNode(picture, storeIn(&st.Picture))
	if viewer.Probe.On {
		f.addNode(picture.Texel(viewer.Probe), func(p engine.Picture) {
			st.Pixel = p.Floats(0, 0)
			st.Probed = viewer.Probe
			st.ProbedNode = viewer.Node
		})
	}

	st.Compared = nil
	if viewer.Compare != "" {
		compared := picture
		compared.Node = viewer.Compare
		f.addNode(compared, storeIn(&st.Compared))
	}

	st.Scope = nil
	if viewer.Scope != "" {
		f.addNode(viewer.ScopeView(), storeIn(&st.Scope))
	}
}

// addThumbnails asks for new pictures of some nodes. Of the old pictures it keeps those that are still wanted.
func (f *frameViews) addThumbnails(wanted view.Thumbnails, refresh []graph.NodeID) {
	if len(refresh) == 0 {
		return
	}
	// The old map has been published, so it must not change.
	pictures := make(map[graph.NodeID]*image.RGBA, len(wanted.Nodes))
	for _, id := range wanted.Nodes {
		if old, ok := f.status.Thumbnails[id]; ok {
			pictures[id] = old
		}
	}
	f.status.Thumbnails = pictures
	for _, id := range refresh {
		thumbnail := view.View{Node: id, Size: wanted.Size, Backdrop: view.Checkerboard}
		f.addNode(thumbnail, func(p engine.Picture) { pictures[id] = p.RGBA() })
	}
}

// addMovingValues asks for the value of each parameter that is driven or is morphing, and of each output of
// a value node that moves.
func (f *frameViews) addMovingValues(l *loadedPlan, m *morph) {
	moving := map[Param]effects.Value{}
	f.receivers = append(f.receivers, func(*engine.Result) { f.status.Moving = moving })
	if l.plan.Readout != 0 {
		f.addValue(l.plan.Readout, func(readout effects.Value) {
			l.plan.LinkedValues(l.doc, readout, func(at graph.NodeTarget, v effects.Value) {
				moving[Param{at.Node, at.Param}] = v
			})
		})
	}
	for id, n := range l.params {
		slot := &f.plan.Slots[id]
		param := Param{n.ID, slot.Name}
		if len(n.Drivers) > 0 && slot.Read(id, flat.ParamsOf(n)).Driven() || m.moves(param) {
			f.addValue(id, func(v effects.Value) { moving[param] = v })
		}
	}
}
