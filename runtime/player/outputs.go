package player

import (
	"image"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/stage"
	"github.com/weft/weft/runtime/view"
)

// Output asks for the pictures of one output. They go straight to its Window, or else to its Sender. If it has
// neither, they come back in Status.Outputs.
type Output struct {
	ID       stage.OutputID
	Node     graph.NodeID // The document's output is shown if the document has no such node.
	Size     image.Point
	Mapping  *stage.Mapping
	Pattern  stage.Pattern
	Blackout bool

	Window gpu.Window
	Sender stage.Sender
}

// outputNode returns the node that an output shows, or "" for the document's output.
func (r Request) outputNode(o Output) graph.NodeID {
	if r.Doc.Nodes[o.Node] == nil {
		return ""
	}
	return o.Node
}

// outputNodes lists the nodes that the outputs show, apart from the document's output.
func (r Request) outputNodes() (nodes []graph.NodeID) {
	for _, o := range r.Outputs {
		if id := r.outputNode(o); id != "" && !slices.Contains(nodes, id) {
			nodes = append(nodes, id)
		}
	}
	return nodes
}

// windows lists the windows that the engine is asked to draw to.
func (r Request) windows() (windows []gpu.Window) {
	for _, o := range r.Outputs {
		if o.Window != 0 {
			windows = append(windows, o.Window)
		}
	}
	return windows
}

// needsEngine reports whether an output takes its frames in a way that the frame cache cannot serve.
func (r Request) needsEngine() bool {
	return slices.ContainsFunc(r.Outputs, func(o Output) bool { return o.Window != 0 || o.Sender != nil })
}

// addOutputs asks for the picture of each output. One whose node the plan lacks keeps its last picture.
// sound is for stage.Frame.Sound.
func (f *frameViews) addOutputs(r *Request, windows *outputWindows, sound func([]byte, *int64)) {
	before := f.status.Outputs
	f.status.Outputs = nil // The old map has been published, so it must not change.
	for _, o := range r.Outputs {
		if picture := before[o.ID]; picture != nil && o.Window == 0 && o.Sender == nil {
			nilmap.Put(&f.status.Outputs, o.ID, picture)
		}
		v, ok := f.outputView(o, r.outputNode(o))
		if !ok {
			continue
		}
		if _, refused := windows.refused[o.Window]; o.Window != 0 && !refused {
			v.Window = o.Window
			windows.hold(o.Window)
		}
		f.add(v, func(p engine.Picture) {
			switch {
			case o.Sender != nil:
				clock := f.frame.Clock
				o.Sender.Send(stage.Frame{
					Picture: p.RGBA(), Number: clock.Frame, Again: f.frame.Again, FPS: clock.FPS, Sound: sound,
				})
			case v.Window == 0:
				nilmap.Put(&f.status.Outputs, o.ID, p.RGBA())
			}
		})
	}
}

// outputView returns the view that fills an output with a node. It reports false if the plan cannot show that.
func (f *frameViews) outputView(o Output, node graph.NodeID) (view.View, bool) {
	v := view.View{Watchpoint: f.plan.MainOutput().Picture, Size: o.Size, Backdrop: view.Black}
	if o.Blackout {
		v.Region = view.Region{X: 2, Width: 1, Height: 1} // This region lies wholly outside the picture.
		return v, !v.Empty()
	}
	watched := true
	if node != "" {
		v.Watchpoint, watched = f.watchpoint(node, v.Signal)
	}
	if !watched || v.Empty() {
		return v, false
	}
	v.Region = view.Fit(view.PictureSize(f.plan, v.Watchpoint), o.Size)
	v.Mapping = o.Mapping
	v.Pattern = o.Pattern
	return v, true
}

// soundOf returns the stage.Frame.Sound of a frame, which is nil while the player is paused.
func (m *machine) soundOf(frame *engine.Frame) func([]byte, *int64) {
	if !m.playing {
		return nil
	}
	return func(pcm []byte, cursor *int64) { m.hub.Hear(pcm, cursor, frame.Clock) }
}
