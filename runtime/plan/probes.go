package plan

import (
	"image"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/flat"
)

// Probe is a picture that the engine measures in the middle of each frame, for a value node. The passes that read
// the result come after the picture is complete.
type Probe struct {
	Output int // the index of the picture in Plan.Outputs
	Sample int // the index of the result in the Samples of Plan.Links
}

// withSampled returns the nodes to watch. If values are shown, they include all that a program samples.
func withSampled(opts Options, program *expr.Program) []graph.NodeID {
	watch := slices.Clip(opts.Watch)
	if program == nil || !showsValues(opts) {
		return watch
	}
	for _, sample := range program.Samples {
		if id := graph.NodeID(sample.Name); !slices.Contains(watch, id) {
			watch = append(watch, id)
		}
	}
	return watch
}

// addProbes adds an output to a graph for each of its nodes that a program samples.
func addProbes(g *flat.Graph, program *expr.Program) (probes []Probe) {
	if program == nil || len(program.Samples) == 0 {
		return nil
	}
	for _, n := range g.Nodes {
		isNode := func(s expr.Sample) bool { return flat.PathOf(graph.NodeID(s.Name)) == n.Path.Original() }
		if sample := slices.IndexFunc(program.Samples, isNode); sample >= 0 {
			probes = append(probes, Probe{Output: len(g.Outputs), Sample: sample})
			from := flat.Outlet{Node: n.Path, Port: flat.PicturePort}
			g.Outputs = append(g.Outputs, flat.Output{From: from, Size: n.Size, Timebase: n.Timebase})
		}
	}
	return probes
}

// ProbeArea returns the texels of which a probe takes the mean, in a picture of that size whose row 0 is the bottom.
func (v *Values) ProbeArea(p Probe, size image.Point, clock Clock) image.Rectangle {
	position := v.frame.Links.Program().Samples[p.Sample].Position
	at := position.Value(v.frameAt(v.moment(v.plan.Outputs[p.Output].Timebase, clock)), nil)
	if !at.IsSet() {
		return image.Rectangle{Max: size}
	}
	texel := func(fraction float64, side int) int { return int(min(max(fraction*float64(side), 0), float64(side-1))) }
	first := image.Pt(texel(at.Vec[0], size.X), texel(at.Vec[1], size.Y))
	return image.Rectangle{Min: first, Max: first.Add(image.Pt(1, 1))}
}

// SetSample gives the premultiplied colour that a probe has measured, and brings the slots up to date with it.
func (v *Values) SetSample(p Probe, colour [4]float64, clock Clock) {
	if alpha := colour[3]; alpha > 0 && alpha < 1 {
		for i := range 3 {
			colour[i] /= alpha
		}
	}
	v.frame.Links.SetSample(p.Sample, colour)
	v.Advance(clock)
}
