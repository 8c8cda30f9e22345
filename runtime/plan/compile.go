package plan

import (
	"errors"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// CycleCode is the code of the diagnostic for a loop of wires with no delay.
const CycleCode = "cycle"

// Options adjust what is planned.
type Options struct {
	// Watch names nodes, beside the output, whose pictures may be looked at.
	// What only they need is optional and never changes the output.
	Watch []graph.NodeID
	// Aside names nodes to treat as bypassed.
	Aside map[graph.NodeID]bool
	// NoOptimize gives every texture memory of its own and culls no pass of a node in use.
	NoOptimize bool
	// Jitter builds the shaders so that a frame can be drawn with several samples.
	Jitter bool
	// Export says that the picture is for a file, so that a placeholder in it is reported.
	Export bool

	// Tune, if set, asks for a tuned plan. The general one is returned where tuning fails.
	Tune *Tuning
	// Traits are the adapter's. Plans that share state agree on them.
	Traits Traits
}

// Planner compiles documents, and remembers the shaders it has built from one plan to the next.
// The zero Planner is ready for use, by one goroutine at a time.
type Planner struct {
	programs programCache
	tuned    tuneCache
}

// Compile returns the passes that draw doc's output. Equal inputs give equal plans, and no argument
// is modified.
//
// A node that cannot run is reported and bypassed, so that one broken file does not blank the
// preview. The plan is nil only for a fault of the whole document, such as a cycle.
func (pl *Planner) Compile(doc *graph.Document, cat *effects.Catalog, opts Options) (*Plan, diag.List) {
	if d, ok := checkSettings(doc); !ok {
		return nil, diag.List{d}
	}
	order, err := doc.Order(append([]graph.NodeID{doc.Output}, opts.Watch...)...)
	if cycle := (*graph.CycleError)(nil); errors.As(err, &cycle) {
		d := diag.Errorf(doc.Nodes[cycle.Node].Span, CycleCode, "%v", cycle)
		d.Node = string(cycle.Node)
		return nil, diag.List{d}
	}
	needed := order
	if len(opts.Watch) > 0 {
		needed, _ = doc.Order(doc.Output) // part of a graph that has no cycle
	}
	pl.programs.age()
	c := newCompiler(doc, cat, opts, &pl.programs)
	c.plan.Tone = c.newSlot(Slot{Name: "tone", Value: toneValue(doc.Tone)})
	if opts.Jitter {
		c.plan.Jitter = c.newSlot(Slot{Kind: ResultSlot, Name: shaders.JitterUniform})
	}
	c.declareAll(order, len(needed))
	c.sizeSurfaces()
	c.chooseGlimpsed()
	for _, n := range c.nodes {
		c.emit(n)
	}
	c.tap()
	c.reportValues()
	if opts.Export {
		c.reportPlaceholders()
	}
	c.unpairShared()
	c.cull()
	c.noteIdle()
	if opts.Tune != nil {
		if err := c.tune(&pl.tuned); err != nil {
			opts.Tune = nil
			general, findings := pl.Compile(doc, cat, opts)
			return general, append(findings, diag.Warningf(diag.Span{}, "untuned", "the graph runs at less than its best speed: %v", err))
		}
	}
	c.allocate()
	if d, ok := c.checkTotals(); !ok {
		return nil, append(c.diags, d)
	}
	return &c.plan, c.diags
}

// compiler is the state of one Compile. Until allocate, a TextureID is an index into textures.
type compiler struct {
	doc      *graph.Document
	cat      *effects.Catalog
	opts     Options
	cache    *programCache
	plan     Plan
	diags    diag.List
	nodes    []*node
	byID     map[graph.NodeID]*node
	ends     map[graph.NodeID]graph.NodeID
	textures []texture
	pinned   []bool // by pass, in a tuned plan: it keeps state, and stays whether or not that is read
	glimpsed map[graph.NodeID]bool

	surfaces map[surfaceKey]TextureID
	blanks   map[TextureDesc]TextureID
	builtins map[effects.Builtin]SlotID
	programs map[*shaders.Program]ProgramID
	buffers  map[Buffer]BufferID
}

func newCompiler(doc *graph.Document, cat *effects.Catalog, opts Options, cache *programCache) *compiler {
	return &compiler{
		doc: doc, cat: cat, opts: opts, cache: cache,
		plan:     Plan{Width: doc.Width, Height: doc.Height, Loop: doc.Loop, Slots: []Slot{{}}},
		byID:     map[graph.NodeID]*node{},
		textures: []texture{{}}, // so that noTexture names none
		surfaces: map[surfaceKey]TextureID{},
		blanks:   map[TextureDesc]TextureID{},
		builtins: map[effects.Builtin]SlotID{},
		programs: map[*shaders.Program]ProgramID{},
		buffers:  map[Buffer]BufferID{},
	}
}

// declareAll declares the nodes of order, of which the output needs the first few.
func (c *compiler) declareAll(order []*graph.Node, needed int) {
	slots, passes := 0, 0
	for _, n := range order {
		if def, ok := c.cat.Lookup(n.Effect); ok {
			slots, passes = slots+len(def.Params), passes+len(def.Passes)
		}
	}
	c.plan.Slots, c.textures = slices.Grow(c.plan.Slots, slots+32), slices.Grow(c.textures, passes+8)
	c.plan.Nodes, c.plan.Passes = make([]Node, 0, len(order)), make([]Pass, 0, passes)
	c.ends = graph.ChainEnds(order[:needed])
	for i, n := range order {
		if i == needed {
			c.ends = graph.ChainEnds(order[needed:])
		}
		c.declare(n, i >= needed)
	}
}

// report adds findings about a node.
func (c *compiler) report(n *node, found ...diag.Diagnostic) {
	for _, d := range found {
		d.Node = string(n.ID)
		c.diags.Add(d)
	}
}

func checkSettings(doc *graph.Document) (diag.Diagnostic, bool) {
	if min(doc.Width, doc.Height) < 1 || max(doc.Width, doc.Height) > MaxTextureSize {
		return diag.Errorf(diag.Span{}, "limit", "the render size is %dx%d, and each side must be from 1 to %d",
			doc.Width, doc.Height, MaxTextureSize), false
	}
	if !(doc.Loop > 0) || math.IsInf(doc.Loop, 0) {
		return diag.Errorf(diag.Span{}, "limit", "the loop is %v seconds long, and must be longer than 0", doc.Loop), false
	}
	return diag.Diagnostic{}, true
}

func (c *compiler) checkTotals() (diag.Diagnostic, bool) {
	if n := len(c.plan.Passes); n > MaxPasses {
		return diag.Errorf(diag.Span{}, "limit", "the graph needs %d passes, and the limit is %d", n, MaxPasses), false
	}
	if n := c.plan.Memory(); n > MaxMemory {
		return diag.Errorf(diag.Span{}, "limit", "the graph needs %d MiB of GPU memory, and the limit is %d MiB",
			n>>20, MaxMemory>>20).WithHint("render it smaller"), false
	}
	return diag.Diagnostic{}, true
}
