package plan

import (
	"cmp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// maxNeededIn is the most spans that a pass's NeededIn lists. A pass that more of them need always runs.
const maxNeededIn = 64

// spanSwitch hands on one signal of a node that has a span: its own signal inside the span, and the one that it
// received outside it.
type spanSwitch struct{ inside, outside, to TextureID }

// declareSpan makes a node that has a span hand on new textures, which emitSpan fills.
func (n *node) declareSpan(received chainState) {
	if n.Active == (graph.Interval{}) {
		return
	}
	c := n.compiler
	for signal, own := range n.out.signals {
		desc := c.textures[own].TextureDesc
		if own == noTexture || own == received.signals[signal] || desc.Depth > 0 {
			continue
		}
		desc = TextureDesc{Width: desc.Width, Height: desc.Height, Format: desc.Format, Levels: 1}
		if desc.Format != "rgba32float" {
			desc.Format = effects.DefaultFormat
		}
		to := c.newTexture(Texture{TextureDesc: desc, Key: n.key(effects.Signal(signal).String() + " in its span")})
		c.textures[to].linear = c.textures[own].linear
		n.out.signals[signal] = to
		n.switches = append(n.switches, spanSwitch{own, c.orBlank(received.signals[signal], pixelDesc), to})
	}
}

// emitSpan confines the passes of a node, which start at the index first, to its span. Outside that, the node is
// bypassed.
func emitSpan(n *node, first int) {
	if !n.runs || n.Active == (graph.Interval{}) {
		return
	}
	c := n.compiler
	confine := func(kind TimingKind, first int, source func(spanSwitch) TextureID, name string) SlotID {
		for _, s := range n.switches {
			c.addPass(n.utilityPass(name, CopyProgram(), Target{Texture: s.to}, Binding{Texture: source(s)}, Binding{}))
		}
		slot := n.newTimeSlot(name, Timing{Kind: kind, Span: n.Active}, 0)
		for i := first; i < len(c.plan.Passes); i++ {
			// The slots of a Switch already follow its span.
			c.plan.Passes[i].InSpan = cmp.Or(c.plan.Passes[i].InSpan, slot)
		}
		return slot
	}
	n.planned.InSpan = confine(InsideSpan, first, func(s spanSwitch) TextureID { return s.inside }, "span")
	confine(OutsideSpan, len(c.plan.Passes), func(s spanSwitch) TextureID { return s.outside }, "bypass")
	n.passesEnd = len(c.plan.Passes)
}

// demand says when something is needed: always, or while one of some spans is on.
type demand struct {
	always bool
	spans  []SlotID
}

func (d *demand) add(other demand) {
	for _, span := range other.spans {
		if !d.always && !slices.Contains(d.spans, span) {
			d.spans = append(d.spans, span)
		}
	}
	if d.always || other.always || len(d.spans) > maxNeededIn {
		*d = demand{always: true}
	}
}

// markNeededIn finds the passes that serve only nodes with spans or inputs of a Switch, so that they too can rest.
// A pass that keeps state never rests for that reason, because that would change later pictures.
func markNeededIn(c *compiler) {
	p := c.plan
	if !slices.ContainsFunc(p.Passes, func(pass Pass) bool { return pass.InSpan != 0 }) {
		return
	}
	settleLifetimes(c)
	demands := make([]demand, len(c.textures))
	for _, out := range p.Outputs {
		demands[out.Picture.Texture].always = true
	}
	for i := len(p.Passes) - 1; i >= 0; i-- {
		pass := &p.Passes[i]
		if pass.Optional || pass.Thumbnail {
			continue
		}
		needed := demand{always: pass.Still || markState(c, pass)}
		for step := range pass.Steps() {
			for id := range p.writes(step) {
				needed.add(demands[id])
			}
			for id, writes := range p.BufferUses(step) {
				needed.add(demand{always: writes && !p.Buffers[*id].isScratch()})
			}
		}
		needed.add(demand{always: len(needed.spans) == 0})
		pass.NeededIn = slices.Clone(needed.spans)
		if pass.InSpan != 0 {
			needed = demand{spans: []SlotID{pass.InSpan}}
		}
		for step := range pass.Steps() {
			for id := range p.reads(step) {
				demands[id].add(needed)
			}
		}
	}
}

// IsOn reports whether a switch, such as an InSpan, is on in the current frame. The zero slot is always on.
func (v *Values) IsOn(id SlotID) bool { return id == 0 || v.current[id].Num != 0 }

// Resting works out which passes spans and Switches let a frame skip. The zero Resting is ready for use.
type Resting struct {
	passes []bool
	wanted []bool // by texture: a later pass or a watchpoint needs what it holds
}

// Rests reports whether the frame can skip the pass with that index.
func (r *Resting) Rests(pass int) bool { return r.passes[pass] }

// Update follows the current frame backwards from the outputs and from the other watchpoints that are looked at.
// If all is set, anything may be looked at, so only the passes that are switched off rest.
func (r *Resting) Update(v *Values, watched []Watchpoint, all bool) {
	p := v.plan
	if r.passes == nil {
		r.passes = make([]bool, len(p.Passes))
		r.wanted = make([]bool, len(p.Textures))
	}
	mayRest := false
	for i := range p.Passes {
		r.passes[i] = !v.IsOn(p.Passes[i].InSpan)
		mayRest = mayRest || len(p.Passes[i].NeededIn) > 0
	}
	if all || !mayRest {
		return
	}
	optional := slices.ContainsFunc(watched, func(point Watchpoint) bool { return point.Optional })
	for _, out := range p.Outputs {
		watched = append(watched, out.Picture)
	}
	clear(r.wanted)
	for i := len(p.Passes) - 1; i >= 0; i-- {
		for _, point := range watched {
			r.wanted[point.Texture] = r.wanted[point.Texture] || point.At == i+1
		}
		pass := &p.Passes[i]
		switch {
		case r.passes[i]:
		case pass.Still: // It runs only in the first frame, so it cannot wait until it is wanted.
		case pass.Thumbnail || len(pass.NeededIn) > 0:
			r.passes[i] = !r.isWanted(p, pass)
		default:
			r.passes[i] = pass.Optional && !optional
		}
		if !r.passes[i] {
			r.want(p, pass)
		}
	}
}

// isWanted reports whether a pass writes a texture that is wanted.
func (r *Resting) isWanted(p *Plan, pass *Pass) bool {
	for step := range pass.Steps() {
		for id := range p.writes(step) {
			if r.wanted[id] {
				return true
			}
		}
	}
	return false
}

// want marks what a pass reads. What it replaces is no longer wanted, because earlier passes may use the same memory.
func (r *Resting) want(p *Plan, pass *Pass) {
	for i := len(pass.After); i >= 0; i-- {
		step := pass
		if i > 0 {
			step = &pass.After[i-1]
		}
		for _, t := range step.Targets() {
			r.wanted[t.Texture] = r.wanted[t.Texture] && (!t.Overwrites || t.Level > 0 || pass.Conditional())
		}
		for _, b := range step.Bindings {
			if b.Overwrites && b.Level == 0 && !pass.Conditional() {
				r.wanted[b.Texture] = false
			}
		}
		for id := range p.reads(step) {
			r.wanted[id] = true
		}
	}
}

// AwaitsLaunch reports whether a pass serves an input of a Switch, and so may be needed in any frame.
func (p *Plan) AwaitsLaunch(pass *Pass) bool {
	followsSwitch := func(id SlotID) bool { return p.Slots[id].Timing.Kind >= InputShown }
	return followsSwitch(pass.InSpan) || slices.ContainsFunc(pass.NeededIn, followsSwitch)
}

// Readers returns the indices of the passes that read each texture.
func (p *Plan) Readers() [][]int { return p.readers(len(p.Textures)) }
