package plan

import (
	"image"
	"math"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
)

// Options adjust what is planned.
type Options struct {
	// These are the flat.Options with which Compile lowers a document. CompileGraph does not need them.
	Watch          []graph.NodeID
	Disabled       map[graph.NodeID]bool
	ShaderSwitches bool

	// Pins are the values of the structural parameters that move. See PinWatch.
	Pins Pins

	// Draft, if above 1, divides the width and the height of every picture.
	Draft int

	// NoOptimize gives every texture memory of its own, and culls no pass of a node in use.
	NoOptimize bool
	// Jitter builds the shaders so that a frame can be drawn with several samples.
	Jitter bool
	// Export says that the picture is for a file, so that a placeholder in it is reported.
	Export bool

	// Tune, if set, asks for a tuned plan. If tuning fails, the general plan is returned.
	Tune *Tuning
	// Traits are those of the adapter. Plans that share state must have the same ones.
	Traits Traits
}

// Planner makes plans, and remembers the shaders that it has built from one plan to the next.
// The zero Planner is ready for use, by one goroutine at a time.
type Planner struct {
	programs programCache
	tuned    tuneCache
}

// CompileGraph returns the passes that draw a graph's outputs, of which there must be at least one. Equal inputs give
// equal plans, and no argument is modified.
//
// A node that cannot run is reported and bypassed, so that one broken file does not blank the preview. The plan is
// nil only for a fault of the whole graph, such as a size past the limit.
func (pl *Planner) CompileGraph(g *flat.Graph, opts Options) (*Plan, diag.List) {
	sized, sizes := resolveSizes(g, opts.Draft)
	if faults := checkGraph(sized); faults != nil {
		return nil, faults
	}
	pl.programs.age()
	c := newCompiler(sized, opts)
	c.sizes = sizes

	// All nodes are declared before any emits its passes, because a node may resize a texture that earlier ones share.
	surfaces := newSurfaces(c)
	for _, n := range c.nodes {
		n.declare(surfaces, &pl.programs)
	}
	surfaces.settleSizes()
	watch := newWatchpointBuilder(c)
	for _, n := range c.nodes {
		n.emit()
		watch.addThumbnail(n)
		surfaces.emitCopies(n)
	}
	watch.addWatchpoints()

	reportValues(c)
	if opts.Export {
		reportPlaceholders(c)
	}
	unpairShared(c)
	cull(c)
	c.plan.Idle = idleNodes(c)
	markSimulations(c)
	markSampling(c)
	markShownBy(c, g.Outputs)
	if opts.Tune != nil {
		if err := tune(c, &pl.tuned); err != nil {
			opts.Tune = nil
			general, findings := pl.CompileGraph(g, opts)
			findings.Add(diag.Warningf(diag.Span{}, "untuned", "the graph runs at less than its best speed: %v", err))
			return general, findings
		}
	}
	markNeededIn(c)
	allocate(c)
	if faults := checkTotals(c.plan); faults != nil {
		return nil, append(c.findings, faults...)
	}
	return c.plan, c.findings
}

// checkGraph returns the first size or timebase in a graph that is out of range.
func checkGraph(g *flat.Graph) diag.List {
	for _, out := range g.Outputs {
		if faults := checkSettings(diag.Span{}, out.Size, out.Timebase); faults != nil {
			return faults
		}
	}
	for _, n := range g.Nodes {
		if faults := checkSettings(n.Span, n.Size, n.Timebase); faults != nil {
			return faults
		}
	}
	return nil
}

func checkSettings(at diag.Span, size image.Point, timebase flat.Timebase) diag.List {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxTextureSize {
		const message = "the render size is %dx%d, and each side must be from 1 to %d"
		return diag.List{diag.Errorf(at, "limit", message, size.X, size.Y, MaxTextureSize)}
	}
	if loop := timebase.Loop; !(loop > 0) || math.IsInf(loop, 0) {
		return diag.List{diag.Errorf(at, "limit", "the loop is %v seconds long, and must be longer than 0", loop)}
	}
	return nil
}

func checkTotals(p *Plan) diag.List {
	if passes := len(p.Passes); passes > MaxPasses {
		const message = "the graph needs %d passes, and the limit is %d"
		return diag.List{diag.Errorf(diag.Span{}, "limit", message, passes, MaxPasses)}
	}
	if bytes := p.Memory(); bytes > MaxMemory {
		const message = "the graph needs %d MiB of GPU memory, and the limit is %d MiB"
		fault := diag.Errorf(diag.Span{}, "limit", message, bytes>>20, MaxMemory>>20)
		return diag.List{fault.WithHint("render it smaller")}
	}
	return nil
}
