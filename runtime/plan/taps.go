package plan

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// chooseGlimpsed notes the watched nodes of which a tuned plan offers only a glimpse.
func (c *compiler) chooseGlimpsed() {
	if c.opts.Tune == nil {
		return
	}
	c.glimpsed = map[graph.NodeID]bool{}
	for _, id := range c.opts.Watch {
		c.glimpsed[id] = id != c.doc.Output
	}
	for _, id := range c.opts.Tune.Shown {
		delete(c.glimpsed, id)
	}
}

// chief returns the signal that a node is for.
func (c *compiler) chief(n *node) effects.Signal {
	signals := n.out.signals
	if signals[effects.Volume] != noTexture && (signals[effects.Picture] == noTexture || n.def != nil && n.def.Gives() == effects.Volume) {
		return effects.Volume
	}
	return effects.Picture
}

// tap marks where the output and the watched nodes can be looked at.
func (c *compiler) tap() {
	tapped := map[graph.NodeID]bool{}
	for _, id := range append([]graph.NodeID{c.doc.Output}, c.opts.Watch...) {
		if tapped[id] {
			continue
		}
		tapped[id] = true
		n := c.byID[id]
		if n == nil {
			n = &node{}
		}
		if n.glimpse.Texture != noTexture {
			c.plan.Taps = append(c.plan.Taps, n.glimpse)
			continue
		}
		signals := n.out.signals
		if signals[effects.Picture] == noTexture {
			signals[effects.Picture] = c.blank(c.surfaceDesc(effects.Picture))
		}
		for i, texture := range signals {
			signal := effects.Signal(i)
			if texture != noTexture && c.textures[texture].Depth == 0 && (signal == effects.Picture || len(c.opts.Watch) > 0) {
				c.plan.Taps = append(c.plan.Taps, Tap{Node: id, Signal: signal, Chief: signal == c.chief(n), Texture: texture, At: n.done})
			}
		}
	}
}
