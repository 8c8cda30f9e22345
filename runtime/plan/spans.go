package plan

import (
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
			c.plan.Passes[i].InSpan = slot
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

// markNeededIn finds the passes that serve only nodes with spans, so that they too can rest outside those spans.
// A pass that keeps state never rests for that reason, because that would change later pictures.
func markNeededIn(c *compiler) {
	p := c.plan
	if !slices.ContainsFunc(p.Nodes, func(n Node) bool { return n.InSpan != 0 }) {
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

// Rests reports whether spans let a pass be skipped in the current frame. If watched is set, more than the outputs is
// looked at, so only the span of the pass's own node counts.
func (v *Values) Rests(p *Pass, watched bool) bool {
	return !v.IsOn(p.InSpan) || !watched && len(p.NeededIn) > 0 && !slices.ContainsFunc(p.NeededIn, v.IsOn)
}

// Readers returns the indices of the passes that read each texture.
func (p *Plan) Readers() [][]int { return p.readers(len(p.Textures)) }
