package plan

import (
	"fmt"
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// compiler holds a plan while it is being made. It hands out the IDs of textures, buffers, programs and slots.
// Until allocate has run, a TextureID is an index into textures, and not into the plan's Textures.
type compiler struct {
	graph    *flat.Graph
	sizes    sizes
	opts     Options
	plan     *Plan
	findings diag.List

	nodes    []*node // by NodeIndex
	byPath   map[flat.Path]*node
	textures []texture
	pinned   []bool // by pass; a pinned pass keeps state, so it is not culled even if nothing reads that state

	mipmapped map[TextureID]TextureID // copies that have mip chains

	blanks   map[TextureDesc]TextureID
	builtins map[builtinKey]SlotID
	jitters  map[image.Point]SlotID
	programs map[*shaders.Program]ProgramID
	buffers  map[Buffer]BufferID
	ranges   map[*effects.Param][]expr.Range
	checks   map[passProgram]passCheck
}

// noTexture stands for an absent signal until allocate has run.
const noTexture TextureID = 0

// texture is a Texture before it has memory. Its Lifetime is Transient until a step of planning finds otherwise.
type texture struct {
	Texture
	linear   bool // passes read it through linear samplers, unless they say otherwise
	external bool // the engine may change its contents in any frame

	// These two are set only for a shared texture.
	owner *node
	spec  effects.Texture // as it was last declared
}

// pixelDesc describes what an unbound texture reads.
var pixelDesc = TextureDesc{Width: 1, Height: 1, Format: "rgba8unorm", Levels: 1}

func newCompiler(g *flat.Graph, opts Options) *compiler {
	params := 0
	passes := 0
	for _, n := range g.Nodes {
		if n.Def != nil {
			params += len(n.Def.Params)
			passes += len(n.Def.Passes)
		}
	}
	const spare = 32 // room for built-in values and blank textures
	c := &compiler{
		graph: g,
		opts:  opts,
		plan: &Plan{
			Nodes:   make([]Node, len(g.Nodes)),
			Slots:   make([]Slot, 1, params+passes+spare), // The zero SlotID holds no value.
			Passes:  make([]Pass, 0, passes),
			Visited: g.Visited,
		},
		nodes:    make([]*node, len(g.Nodes)),
		byPath:   make(map[flat.Path]*node, len(g.Nodes)),
		textures: make([]texture, 1, passes+spare), // The first is noTexture.
		blanks:   map[TextureDesc]TextureID{},
		builtins: map[builtinKey]SlotID{},
		jitters:  map[image.Point]SlotID{},
		programs: map[*shaders.Program]ProgramID{},
		buffers:  map[Buffer]BufferID{},
		ranges:   map[*effects.Param][]expr.Range{},
		checks:   map[passProgram]passCheck{},
	}
	for i, n := range g.Nodes {
		c.plan.Nodes[i] = Node{Path: n.Path, Effect: n.Effect, Size: n.Size, Timebase: n.Timebase}
		c.nodes[i] = &node{Node: n, compiler: c, index: NodeIndex(i), planned: &c.plan.Nodes[i]}
		c.byPath[n.Path] = c.nodes[i]
	}
	c.plan.Tone = c.newSlot(Slot{Name: "tone", Value: toneValue(g.Tone)})
	for _, out := range g.Outputs {
		if opts.Jitter {
			c.jitterSlot(out.Size)
		}
	}
	return c
}

func (c *compiler) newTexture(t Texture) TextureID {
	c.textures = append(c.textures, texture{Texture: t})
	return TextureID(len(c.textures) - 1)
}

// blank returns a texture of transparent black.
func (c *compiler) blank(desc TextureDesc) TextureID {
	if _, ok := c.blanks[desc]; !ok {
		name := fmt.Sprintf("blank %dx%dx%d %s", desc.Width, desc.Height, max(desc.Depth, 1), desc.Format)
		c.blanks[desc] = c.newTexture(Texture{TextureDesc: desc, Lifetime: Kept, Key: StateKey{Name: name}})
	}
	return c.blanks[desc]
}

// orBlank returns id, or a blank texture if id is noTexture.
func (c *compiler) orBlank(id TextureID, desc TextureDesc) TextureID {
	if id == noTexture {
		return c.blank(desc)
	}
	return id
}

func (c *compiler) programID(p *shaders.Program) ProgramID {
	if _, ok := c.programs[p]; !ok {
		c.programs[p] = ProgramID(len(c.plan.Programs))
		c.plan.Programs = append(c.plan.Programs, p)
	}
	return c.programs[p]
}

func (c *compiler) bufferID(b Buffer) BufferID {
	if _, ok := c.buffers[b]; !ok {
		c.buffers[b] = BufferID(len(c.plan.Buffers))
		c.plan.Buffers = append(c.plan.Buffers, b)
	}
	return c.buffers[b]
}

func (c *compiler) addPass(p Pass) { c.plan.Passes = append(c.plan.Passes, p) }

func (c *compiler) newSlot(s Slot) SlotID {
	c.plan.Slots = append(c.plan.Slots, s)
	return SlotID(len(c.plan.Slots) - 1)
}

// structuralValue returns a slot's value for use in planning. It marks the slot, so that a change to the value
// takes a new plan.
func (c *compiler) structuralValue(id SlotID) effects.Value {
	c.plan.Slots[id].Structural = true
	return c.plan.Slots[id].Value
}

// driverRanges returns the Ranges of a parameter's slot. All nodes of one effect share the list.
func (c *compiler) driverRanges(p *effects.Param) []expr.Range {
	ranges, ok := c.ranges[p]
	if !ok {
		ranges = rangesOf(p)
		c.ranges[p] = ranges
	}
	return ranges
}

// builtinKey holds all that a built-in value depends on, apart from the frame.
type builtinKey struct {
	builtin  effects.Builtin
	size     image.Point
	timebase flat.Timebase
}

// builtinSlot returns the slot of the built-in value that a uniform of that name receives in a node.
func (c *compiler) builtinSlot(n *flat.Node, name string) SlotID {
	key := builtinKey{effects.BuiltinNamed(name), n.Size, n.Timebase}
	id, ok := c.builtins[key]
	if !ok {
		value := constantBuiltin(key.builtin, n.Size)
		if key.builtin.FollowsPointer() || key.builtin == effects.TargetSize {
			value = sizeValue(n.Size)
		}
		id = c.newSlot(Slot{
			Kind:     BuiltinSlot,
			Name:     name,
			Builtin:  key.builtin,
			Value:    value,
			Timebase: n.Timebase,
		})
		c.builtins[key] = id
	}
	return id
}

// jitterSlot returns the slot that holds the frame's jitter for pictures of that size.
func (c *compiler) jitterSlot(size image.Point) SlotID {
	if _, ok := c.jitters[size]; !ok {
		c.jitters[size] = c.newSlot(Slot{Kind: ResultSlot, Name: shaders.JitterUniform, Value: sizeValue(size)})
		c.plan.Jitter = append(c.plan.Jitter, c.jitters[size])
	}
	return c.jitters[size]
}
