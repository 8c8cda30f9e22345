package plan

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// node is a document node on its way into the plan.
type node struct {
	*graph.Node
	index    NodeIndex
	optional bool                     // the output does not depend on it
	def      *effects.Definition      // nil when it only hands its input on
	programs []*shaders.Program       // one for each of def's passes
	layouts  [][]shaders.VertexLayout // likewise
	in, out  chain
	textures map[string]TextureID // every name that its passes and outputs use
	glimpse  Tap                  // its Texture is noTexture if it has none
	done     int                  // the number of passes up to and including its own
}

// declare settles what a node receives and hands on. Its passes come later, from emit, because a
// node downstream may still resize a texture that they share.
func (c *compiler) declare(source *graph.Node, optional bool) {
	n := &node{Node: source, index: NodeIndex(len(c.nodes)), optional: optional, in: c.mainInput(source)}
	n.out = n.in
	c.nodes, c.byID[n.ID] = append(c.nodes, n), n
	c.plan.Nodes = append(c.plan.Nodes, Node{ID: n.ID, Effect: n.Effect})
	if n.Bypass || c.opts.Aside[n.ID] && !c.standsIn(n) || n.Effect == graph.Relay {
		return
	}
	def, ok := c.cat.Lookup(n.Effect)
	c.report(n, c.cat.Faults(n.Effect)...)
	if !ok {
		if c.cat.Faults(n.Effect) == nil {
			c.report(n, diag.Errorf(n.Span, "missing-effect", "%s needs the effect %s, which no library has", n.ID, n.Effect).
				WithHint("add its folder with --library"))
		}
		return
	}
	if _, wired := c.wire(source, effects.MainPort); optional && !wired && !def.IsStarter() && def.Ports()[0].Signal != effects.Picture {
		return // with no volume, particles or mesh to work on, there is nothing worth watching
	}
	n.def = def
	if def.IsStarter() {
		n.in = chain{}
	}
	received := n.out
	n.out = n.in
	c.declareParams(n)
	if !c.buildPrograms(n) || !c.fit(n) || !c.declareTextures(n) {
		n.def, n.out = nil, received
		return
	}
	c.plan.Nodes[n.index].Span = def.Span
	if def.Script.Code != "" {
		hooks := *def
		hooks.Programs, hooks.Meshes, hooks.Help = nil, nil, ""
		c.plan.Nodes[n.index].Hooks = &hooks
	}
}

// buildPrograms builds the node's shaders with its defines, and reports whether all could be.
func (c *compiler) buildPrograms(n *node) bool {
	if n.def.InGo {
		return true
	}
	define := func(p *effects.Param) effects.Value { return c.fix(n.out.scope.params[p.Name]) }
	for i := range n.def.Passes {
		pass := &n.def.Passes[i]
		opts := n.def.ShaderOptions(pass, define)
		opts.Jitter = c.opts.Jitter
		program, faults := c.cache.build(n.def.Programs[pass.Program].Source, opts)
		c.report(n, faults...)
		if program == nil {
			return false
		}
		n.programs = append(n.programs, program)
	}
	return true
}
