package plan

import (
	"slices"
	"strconv"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// Tuning asks for a plan that draws the same pictures with less work, by taking the document's values
// as settled. Its slots are those of the general plan for the same options, but only Live ones may change.
type Tuning struct {
	Live  map[SlotID]bool
	Shown []graph.NodeID // the watched nodes to offer at full size, which stands in the way of fusing them
}

// Traits are the ways in which adapters differ that a tuned plan depends on.
type Traits struct {
	Compute   bool `json:"compute"`   // it runs a full-screen pass faster as compute than as a draw
	Truncates bool `json:"truncates"` // it rounds towards zero when it draws to a half-float texture
	// Samples says that it samples in hardware. On the border of two texels, a nearest sampler may then
	// pick another one than arithmetic would, so no load can stand in for it.
	Samples bool `json:"-"`
}

// tuner is the state of the stages between a culled plan and a tuned one.
type tuner struct {
	*compiler
	cache   *tuneCache
	resting *Values
	moving  []bool  // by slot
	groups  []group // by pass
	facts   map[*shaders.Program]optimise.Analysis
	writers [][]int // the passes that write each texture
}

// tune makes the plan a tuned one: it specialises shaders, culls what they no longer read, marks
// still passes, and fuses.
func (c *compiler) tune(cache *tuneCache) error {
	if c.opts.NoOptimize {
		return nil // the passes that are fused into others must be culled, since their programs are never printed
	}
	t := tuner{compiler: c, cache: cache, resting: NewValues(&Plan{Width: c.plan.Width, Height: c.plan.Height, Loop: c.plan.Loop, Slots: c.plan.Slots})}
	t.facts = map[*shaders.Program]optimise.Analysis{}
	t.resting.Advance(Clock{FPS: 1})
	t.moving = movingSlots(c.plan.Slots, c.opts.Tune.Live)
	c.plan.Tuned = true

	t.settleControls()
	c.cull()
	// State goes on even while no shader reads it, so that it is up to date when a value changes.
	c.pinState()
	if err := t.specialise(); err != nil {
		return err
	}
	c.cull()
	t.index()
	t.markStill()
	if err := t.fuse(); err != nil {
		return err
	}
	c.cull()
	t.keepStill()
	return nil
}

// settleControls fixes the conditions and repeats that follow from resting values.
func (t *tuner) settleControls() {
	moves := func(p Predicate) bool { return t.moving[p.Slot] }
	for i := range t.plan.Passes {
		pass := &t.plan.Passes[i]
		if t.moving[pass.RepeatBy] || slices.ContainsFunc(pass.RunIf, moves) || slices.ContainsFunc(pass.SkipIf, moves) {
			continue
		}
		runs := t.resting.Runs(pass)
		if runs == 0 {
			*pass = Pass{Node: pass.Node, Program: t.program(&shaders.Program{})} // it writes nothing, so it is culled
			continue
		}
		pass.Repeat, pass.RepeatBy, pass.RunIf, pass.SkipIf = runs, 0, nil, nil
	}
}

// leftAlone reports whether a pass is to stay exactly as it is: one that is not a shader, or works on
// buffers that last, which are an effect's own design for speed. A full-screen draw that only shows them is not.
func (t *tuner) leftAlone(pass *Pass) bool {
	if pass.Kind != ShaderPass || pass.Once != "" || pass.Instances != 0 || pass.InstancesBy != 0 {
		return true
	}
	program := t.plan.Programs[pass.Program]
	onlyShows := program.FullScreen && !slices.ContainsFunc(program.Resources, func(r shaders.Resource) bool { return r.Writes || r.Uniform })
	return !onlyShows && t.usesLastingBuffers(pass)
}

func (t *tuner) usesLastingBuffers(pass *Pass) bool {
	for id := range t.plan.BufferUses(pass) {
		if t.plan.Buffers[*id].Key != "" {
			return true
		}
	}
	return false
}

// index lists each texture's writers.
func (t *tuner) index() { t.writers = t.newLiveness().textureWriters }

// markStill finds the passes that would draw the same thing in every frame.
func (t *tuner) markStill() {
	passes := t.plan.Passes
	readers := make([][]int, len(t.textures))
	moves := make([]bool, len(t.textures))
	var queue []int
	for i := range passes {
		passes[i].Still = true
		if t.movesByItself(&passes[i]) {
			queue = append(queue, i)
		}
		for step := range passes[i].Steps() {
			for id := range t.reads(step) {
				readers[id] = append(readers[id], i)
			}
		}
	}
	// A texture moves if any pass that writes it does, and then every pass that touches it must run.
	for len(queue) > 0 {
		pass := &passes[queue[len(queue)-1]]
		if queue = queue[:len(queue)-1]; !pass.Still {
			continue
		}
		pass.Still = false
		for step := range pass.Steps() {
			for id := range t.writes(step) {
				if !moves[id] {
					moves[id], queue = true, append(append(queue, readers[id]...), t.writers[id]...)
				}
			}
		}
	}
	// A texture that is rewritten within the frame holds different things for different readers.
	for id, writers := range t.writers {
		if len(writers) > 1 && !moves[id] && slices.ContainsFunc(readers[id], func(r int) bool { return !passes[r].Still && r < slices.Max(writers) }) {
			t.textures[id].unsteady = true
			t.markStill()
			return
		}
	}
}

func (t *tuner) movesByItself(pass *Pass) bool {
	if pass.RepeatBy != 0 || pass.Conditional() || t.leftAlone(pass) || t.usesLastingBuffers(pass) {
		return true
	}
	for step := range pass.Steps() {
		if t.moving[step.Count] || slices.ContainsFunc(step.Uniforms, func(slot SlotID) bool { return t.moving[slot] }) {
			return true
		}
		for id := range t.reads(step) {
			if texture := &t.textures[id]; texture.external || texture.Written || t.followsMovingValue(texture) {
				return true
			}
		}
		for id := range t.writes(step) {
			if texture := &t.textures[id]; texture.Lifetime != Transient || texture.unsteady {
				return true
			}
		}
	}
	return false
}

// keepStill keeps what still passes leave for moving ones, or for a tap.
func (t *tuner) keepStill() {
	still := make([]bool, len(t.textures))
	keep := func(id TextureID) {
		if texture := &t.textures[id]; still[id] && texture.Lifetime == Transient {
			texture.Lifetime, texture.Key = Kept, "still "+texture.Key+" "+strconv.Itoa(int(id))
		}
	}
	for i := range t.plan.Passes {
		pass := &t.plan.Passes[i]
		for step := range pass.Steps() {
			for id := range t.reads(step) {
				if !pass.Still {
					keep(id)
				}
			}
			for id := range t.writes(step) {
				still[id] = pass.Still
			}
		}
	}
	for _, tap := range t.plan.Taps {
		keep(tap.Texture)
	}
}
