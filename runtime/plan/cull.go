package plan

import (
	"iter"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/shaders"
)

// bound yields the bindings of one step whose resources are of that kind.
func (c *compiler) bound(step *Pass, kind shaders.ResourceKind) iter.Seq2[*Binding, shaders.Resource] {
	return func(yield func(*Binding, shaders.Resource) bool) {
		for i, r := range c.plan.Programs[step.Program].Resources {
			if r.Kind == kind && !yield(&step.Bindings[i], r) {
				return
			}
		}
	}
}

// reads yields the textures that one step samples or loads.
func (c *compiler) reads(step *Pass) iter.Seq[TextureID] {
	return func(yield func(TextureID) bool) {
		for b := range c.bound(step, shaders.Texture) {
			if !yield(b.Texture) {
				return
			}
		}
	}
}

// writes yields the textures that one step draws or stores to.
func (c *compiler) writes(step *Pass) iter.Seq[TextureID] {
	return func(yield func(TextureID) bool) {
		for _, t := range step.Targets {
			if !yield(t.Texture) {
				return
			}
		}
		for b := range c.bound(step, shaders.StorageTexture) {
			if !yield(b.Texture) {
				return
			}
		}
	}
}

// liveness finds the passes that some textures depend on, in this frame or a later one.
type liveness struct {
	*compiler
	textureWriters, bufferWriters [][]int // passes not yet reached that write each
	live                          []bool  // by pass
	queue                         []int
}

func (c *compiler) newLiveness() *liveness {
	l := &liveness{
		compiler: c, live: make([]bool, len(c.plan.Passes)),
		textureWriters: make([][]int, len(c.textures)), bufferWriters: make([][]int, len(c.plan.Buffers)),
	}
	for i := range c.plan.Passes {
		for step := range c.plan.Passes[i].Steps() {
			for id := range c.writes(step) {
				l.textureWriters[id] = append(l.textureWriters[id], i)
			}
			for id, writes := range c.plan.BufferUses(step) {
				if writes && c.plan.Buffers[*id].Key != "" {
					l.bufferWriters[*id] = append(l.bufferWriters[*id], i)
				}
			}
		}
	}
	return l
}

func (l *liveness) need(writers *[]int) {
	l.queue = append(l.queue, *writers...)
	*writers = nil
}

// reach marks every pass that a texture depends on.
func (l *liveness) reach(id TextureID) {
	l.need(&l.textureWriters[id])
	l.drain()
}

// reachPinned marks the pinned passes that are optional, or those that are not, and all that they depend on.
func (l *liveness) reachPinned(optional bool) {
	for i, pinned := range l.pinned {
		if pinned && l.plan.Passes[i].Optional == optional {
			l.queue = append(l.queue, i)
		}
	}
	l.drain()
}

func (l *liveness) drain() {
	for len(l.queue) > 0 {
		i := l.queue[len(l.queue)-1]
		l.queue = l.queue[:len(l.queue)-1]
		if l.live[i] {
			continue
		}
		l.live[i] = true
		for step := range l.plan.Passes[i].Steps() {
			for id := range l.reads(step) {
				l.need(&l.textureWriters[id])
			}
			for id := range l.plan.BufferUses(step) {
				l.need(&l.bufferWriters[*id])
			}
		}
	}
}

// needsMore reports whether a texture depends on passes that have not been reached, apart from a glimpse.
func (l *liveness) needsMore(id TextureID) bool {
	writers := l.textureWriters[id]
	if len(writers) != 1 || !l.plan.Passes[writers[0]].Glimpse {
		return len(writers) > 0
	}
	for read := range l.reads(&l.plan.Passes[writers[0]]) {
		if len(l.textureWriters[read]) > 0 {
			return true
		}
	}
	return false
}

// cull drops the passes that no tap depends on, and marks those that the output does not.
func (c *compiler) cull() {
	l := c.newLiveness()
	taps, passes := c.plan.Taps, c.plan.Passes
	l.reach(taps[0].Texture)
	l.reachPinned(false)
	if c.opts.NoOptimize {
		for i := range passes {
			if !c.nodes[passes[i].Node].optional {
				for id := range c.writes(&passes[i]) {
					l.reach(id)
				}
			}
		}
	}
	needed := slices.Clone(l.live)
	for i := range taps {
		taps[i].Optional = l.needsMore(taps[i].Texture)
	}
	for _, tap := range taps {
		l.reach(tap.Texture)
	}
	l.reachPinned(true)
	pinned := c.pinned
	c.pinned = nil
	kept := make([]int, len(passes)+1) // how many survive of the passes before each
	c.plan.Passes = passes[:0]
	for i, pass := range passes {
		if l.live[i] {
			pass.Optional = !needed[i]
			c.plan.Passes, c.pinned = append(c.plan.Passes, pass), append(c.pinned, i < len(pinned) && pinned[i])
		}
		kept[i+1] = len(c.plan.Passes)
	}
	for i := range taps {
		taps[i].At = kept[taps[i].At]
	}
}

// noteIdle finds the nodes whose effects have no pass left.
func (c *compiler) noteIdle() {
	working := make([]bool, len(c.nodes))
	for i := range c.plan.Passes {
		working[c.plan.Passes[i].Node] = true
	}
	c.plan.Idle = map[graph.NodeID]bool{}
	for id := range c.doc.Nodes {
		if n := c.byID[id]; n == nil || n.def == nil || !working[n.index] {
			c.plan.Idle[id] = true
		}
	}
}
