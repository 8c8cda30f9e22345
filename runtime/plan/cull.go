package plan

import (
	"slices"

	"github.com/weft/weft/graph/flat"
)

// cull drops the passes that no watchpoint depends on. It marks as optional those that no output depends on.
func cull(c *compiler) {
	p := c.plan
	l := newLiveness(c)
	for _, out := range p.Outputs {
		l.reach(out.Picture.Texture)
	}
	l.reachPinned(c.pinned, false)
	for i := range p.Passes {
		if pass := &p.Passes[i]; c.opts.NoOptimize && !c.nodes[pass.Node].Optional {
			for id := range p.writes(pass) {
				l.reach(id)
			}
		}
	}
	needed := slices.Clone(l.live)
	for point := range p.allWatchpoints() {
		point.Optional = l.needsMore(point.Texture)
	}
	for point := range p.allWatchpoints() {
		l.reach(point.Texture)
	}
	l.reachPinned(c.pinned, true)

	kept := 0
	keptBefore := make([]int, len(p.Passes)+1) // for each pass, how many of the passes before it are kept
	for i := range p.Passes {
		if l.live[i] {
			p.Passes[kept] = p.Passes[i]
			p.Passes[kept].Optional = !needed[i]
			if c.pinned != nil {
				c.pinned[kept] = c.pinned[i]
			}
			kept++
		}
		keptBefore[i+1] = kept
	}
	p.Passes = p.Passes[:kept]
	if c.pinned != nil {
		c.pinned = c.pinned[:kept]
	}
	for point := range p.allWatchpoints() {
		point.At = keptBefore[point.At]
	}
}

// liveness finds the passes that some textures depend on, in this frame or in a later one.
type liveness struct {
	plan *Plan
	live []bool // by pass
	// These list the passes that write each texture and each buffer. A list is emptied when it is reached.
	textureWriters, bufferWriters [][]int
	stack                         []int // the passes that have been reached and not yet followed
}

func newLiveness(c *compiler) *liveness {
	p := c.plan
	l := &liveness{
		plan:           p,
		live:           make([]bool, len(p.Passes)),
		textureWriters: p.writers(len(c.textures)),
		bufferWriters:  make([][]int, len(p.Buffers)),
	}
	for i := range p.Passes {
		for step := range p.Passes[i].Steps() {
			for id, writes := range p.BufferUses(step) {
				if writes && !p.Buffers[*id].isScratch() {
					l.bufferWriters[*id] = append(l.bufferWriters[*id], i)
				}
			}
		}
	}
	return l
}

// reach marks every pass that a texture depends on.
func (l *liveness) reach(id TextureID) {
	l.push(&l.textureWriters[id])
	l.drain()
}

// reachPinned marks either the pinned passes that are optional or those that are not, and all that they depend on.
func (l *liveness) reachPinned(pinned []bool, optional bool) {
	for i := range pinned {
		if pinned[i] && l.plan.Passes[i].Optional == optional {
			l.stack = append(l.stack, i)
		}
	}
	l.drain()
}

func (l *liveness) push(writers *[]int) {
	l.stack = append(l.stack, *writers...)
	*writers = nil
}

func (l *liveness) drain() {
	for len(l.stack) > 0 {
		i := l.stack[len(l.stack)-1]
		l.stack = l.stack[:len(l.stack)-1]
		if l.live[i] {
			continue
		}
		l.live[i] = true
		for step := range l.plan.Passes[i].Steps() {
			for id := range l.plan.reads(step) {
				l.push(&l.textureWriters[id])
			}
			for w := range l.plan.writesOf(step) {
				if w.feeds {
					l.push(&l.textureWriters[*w.texture])
				}
			}
			for id := range l.plan.BufferUses(step) {
				l.push(&l.bufferWriters[*id])
			}
		}
	}
}

// needsMore reports whether a texture depends on passes that have not been reached. The pass that draws a thumbnail
// does not count, because it runs whenever its thumbnail is looked at.
func (l *liveness) needsMore(id TextureID) bool {
	writers := l.textureWriters[id]
	if len(writers) != 1 || !l.plan.Passes[writers[0]].Thumbnail {
		return len(writers) > 0
	}
	for read := range l.plan.reads(&l.plan.Passes[writers[0]]) {
		if len(l.textureWriters[read]) > 0 {
			return true
		}
	}
	return false
}

// idleNodes returns the nodes whose effects have no pass in a plan that has been culled.
func idleNodes(c *compiler) map[flat.Path]bool {
	hasPass := make([]bool, len(c.nodes))
	for i := range c.plan.Passes {
		hasPass[c.plan.Passes[i].Node] = true
	}
	idle := map[flat.Path]bool{}
	for _, path := range c.graph.Omitted {
		idle[path] = true
	}
	for i, n := range c.nodes {
		if !n.runs || !hasPass[i] {
			idle[n.Path] = true
		}
	}
	return idle
}
