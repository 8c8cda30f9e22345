package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// node is a node of the flat graph, with what the planner has worked out about it.
type node struct {
	*flat.Node
	compiler *compiler
	index    NodeIndex
	planned  *Node // its entry in the plan

	runs      bool // it has an effect that can run; otherwise it hands its input on unchanged
	signature *chain.Signature
	in, out   chainState
	scope     scope
	programs  []*shaders.Program       // one for each pass of its effect
	layouts   [][]shaders.VertexLayout // one list for each pass of its effect
	textures  map[string]TextureID     // by each name that the effect uses
	stream    *stream                  // the particle stream that it emits, if any
	changed   []*object                // what its passes see of each object of a 3D scene that it changes
	mipmapped map[TextureID]TextureID  // the copies with mip chains that it has made of the textures of objects
	switches  []spanSwitch             // one for each signal that it changes, if it has a span
	role      switchRole               // set for a Switch, and for the two sides of its transition

	placings   []placing // those that draw its inputs, and then its layer if it draws that
	layer      *layer    // nil unless it offers its picture before resampling
	drawsLayer bool      // a placing draws its picture, and its shaders do not run
	shown      TextureID // its picture in the project's frame

	passesEnd int // the number of passes in the plan up to and including its own
}

// chainState is all that passes along a main wire.
type chainState struct {
	signals [chain.TextureSignals]TextureID
	link    *chain.Link[*node] // gives the inherited uniforms and the shared textures
	objects []*object          // the 3D scene
}

// declare settles what the node receives and what it hands on. It makes no passes.
func (n *node) declare(surfaces *surfaces, cache *programCache) {
	n.planned.Layout = n.compiler.sizes.of(n.Path)
	n.planned.File = n.compiler.sizes.files[n.Path]
	arrived := surfaces.mainInput(n)
	received := n.conformChain(arrived)
	n.out = received
	n.report(n.Faults...)
	if n.Def == nil {
		n.declareLayer(noTexture)
		return
	}
	n.signature = chain.SignatureOf(n.Def)
	if !n.signature.Starter {
		n.in = received
	}
	n.scope.declare(n)
	n.declareScale()
	n.declareTotals()
	n.runs = n.buildPrograms(cache) && n.checkLimits() && n.checkHistory() && n.declareTextures(surfaces)
	if !n.runs {
		return
	}
	n.reportMistakes()
	n.declareSwitch(surfaces)
	n.conformPorts()
	n.declareObjects()
	n.declareLayer(arrived.signals[effects.Picture])
	n.declareBranch()
	own := n.out.signals[effects.Picture]
	n.declareSpan(received)
	if n.out.signals[effects.Picture] != own {
		n.layer = nil // What the node hands on is no longer what its layer shows.
	}
	n.planned.Active = n.Active
	n.planned.Optional = n.Optional
	n.planned.Span = n.Def.Span
	if n.Def.Script.Code != "" {
		hooks := *n.Def
		hooks.Programs = nil
		hooks.Meshes = nil
		hooks.Help = ""
		n.planned.Hooks = &hooks
	}
}

// emit adds all the node's passes to the plan.
func (n *node) emit() {
	for i, p := range n.placings {
		n.placings[i] = n.withMipmaps(p)
	}
	inputs := n.placings
	if n.drawsLayer {
		inputs = inputs[:len(inputs)-1]
	}
	for _, p := range inputs {
		n.emitPlacing(p)
	}
	first := len(n.compiler.plan.Passes)
	switch {
	case n.drawsLayer:
		n.emitPlacing(n.placings[len(inputs)])
		n.passesEnd = len(n.compiler.plan.Passes)
	case n.runs && n.role.of != nil:
		emitSwitch(n)
	default:
		emitHistory(n)
		emitPasses(n)
	}
	emitSpan(n, first)
	emitShown(n)
}

// report adds findings about the node to those of the plan.
func (n *node) report(findings ...diag.Diagnostic) {
	for _, finding := range findings {
		finding.Node = string(n.Path.Canvas())
		n.compiler.findings.Add(finding)
	}
}

// key returns the StateKey of something that the node owns.
func (n *node) key(name string) StateKey { return StateKey{Node: n.Path, Name: name} }

// buildPrograms builds the node's shaders with its defines. It reports whether all of them could be built.
func (n *node) buildPrograms(cache *programCache) bool {
	if n.Def.InGo {
		return true
	}
	define := func(p *effects.Param) effects.Value { return n.compiler.structuralValue(n.scope.param(p.Name)) }
	for i := range n.Def.Passes {
		pass := &n.Def.Passes[i]
		opts := n.Def.ShaderOptions(pass, define)
		opts.Jitter = n.compiler.opts.Jitter
		opts.Defines = append(opts.Defines, n.placingDefines(pass)...)
		program, faults := cache.build(n.Def.Programs[pass.Program].Source, opts)
		n.report(faults...)
		if program == nil {
			return false
		}
		n.programs = append(n.programs, program)
	}
	return true
}

// checkLimits compares the node's passes with their programs, and its buffers and workgroups with the limits.
// It reports whether the node can run.
func (n *node) checkLimits() bool {
	var faults diag.List
	for i := range n.Def.Buffers {
		b := &n.Def.Buffers[i]
		if size := n.bufferSize(b); !(size <= MaxBufferSize) {
			const message = "buffer %q of %s would take %.0f bytes, and the limit is %d"
			faults.Add(diag.Errorf(b.Span, "limit", message, b.Name, n.Path, size, MaxBufferSize))
		}
	}
	for i, program := range n.programs {
		check := n.compiler.checkPass(passProgram{n.Def, i, program})
		n.layouts = append(n.layouts, check.layouts)
		faults.Add(check.misfits...)
		spec := &n.Def.Passes[i]
		groups := n.workgroups(spec, program)
		if most := slices.Max(groups[:]); most > MaxWorkgroups {
			const message = "pass %q of %s would take %d workgroups on one axis, and the limit is %d"
			faults.Add(diag.Errorf(spec.Span, "limit", message, spec.Name, n.Path, most, MaxWorkgroups))
		}
	}
	n.report(faults...)
	return faults == nil
}

// reportMistakes warns of what makes the picture of the node's effect wrong. The node runs all the same.
func (n *node) reportMistakes() {
	if n.Def.Builtin || n.Def.InGo {
		return
	}
	for _, mistake := range n.Def.Mistakes(n.programs) {
		mistake.Severity = diag.Warning
		n.report(mistake)
	}
}

// workgroups returns the workgroups that cover the threads which a pass declares.
func (n *node) workgroups(spec *effects.Pass, program *shaders.Program) [3]int {
	groups := [3]int{1, 1, 1}
	screen := [3]int{n.Size.X, n.Size.Y, 1}
	for axis, dimension := range spec.Threads {
		threads := dimension.Resolve(screen[axis], n.scope.sizeValue(dimension.Uniform))
		groups[axis] = ceilDiv(threads, max(program.Workgroup[axis], 1))
	}
	return groups
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// utilityPass returns a full-screen draw with one of Weft's own programs, on the node's behalf.
func (n *node) utilityPass(name string, program *shaders.Program, to Target, bindings ...Binding) Pass {
	to.Overwrites = true
	p := Pass{
		Node:     n.index,
		Name:     name,
		Span:     n.Span,
		Work:     &Draw{Targets: []Target{to}, Vertices: fullScreenVertices},
		Schedule: Schedule{Repeat: 1},
		Program:  n.compiler.programID(program),
		Bindings: bindings,
	}
	for _, field := range program.Uniforms.Fields {
		p.Uniforms = append(p.Uniforms, n.compiler.builtinSlot(n.Node, field.Name))
	}
	return p
}
