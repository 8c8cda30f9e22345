package plan

import (
	"slices"

	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// Tuning asks for a tuned plan, which draws the same pictures with less work because it has the graph's values built
// in. Its slots are those of the general plan for the same options, but only the Live ones may change.
type Tuning struct {
	Live map[SlotID]bool
	// Shown lists the watched nodes that are wanted at full size, which prevents fusing them. Of the other watched
	// nodes the plan offers thumbnails.
	Shown []flat.Path
	// Budget limits the shaders of a large graph. The zero Budget is the one for renders.
	Budget Budget
}

// Traits are the differences between adapters that a tuned plan depends on.
type Traits struct {
	Compute   bool `json:"compute"`   // it runs a full-screen pass faster as compute than as a draw
	Truncates bool `json:"truncates"` // it rounds towards zero when it draws to a half-float texture
	// Samples says that it samples in hardware. On the border of two texels, a nearest sampler may then pick another
	// texel than arithmetic would, so a load cannot replace the sample.
	Samples bool `json:"-"`
}

// tuner holds what the steps of tuning share.
type tuner struct {
	*compiler
	cache    *tuneCache
	values   *Values // of the first frame; those that do not move are built in
	moving   []bool  // by slot
	analyses map[*shaders.Program]optimise.Analysis
}

// tune turns a plan that has been culled into a tuned one. It specialises the shaders, culls what they no longer
// read, finds the passes that are still, speeds up the others, and fuses passes.
func tune(c *compiler, cache *tuneCache) error {
	if c.opts.NoOptimize {
		return nil // Fusing needs culling, because a pass that is fused into others has no printed program.
	}
	t := &tuner{
		compiler: c,
		cache:    cache,
		values:   firstValues(c.plan.Slots),
		moving:   movingSlots(c.plan.Slots, c.opts.Tune.Live),
		analyses: map[*shaders.Program]optimise.Analysis{},
	}
	c.plan.Tuned = true

	t.settleSchedules()
	cull(c)
	// State advances even while no shader reads it, so that it is up to date when a value changes.
	pinState(c)
	if err := t.drawPixelBuffers(); err != nil {
		return err
	}
	if err := t.specialise(); err != nil {
		return err
	}
	cull(c)
	if err := t.dropUnreadTargets(); err != nil {
		return err
	}
	if !t.sharesPrograms() { // A graph that is past its budget gets no more shaders to compile.
		if err := t.speedUpMovingPasses(); err != nil {
			return err
		}
	}
	readers, writers := t.markStill()
	if err := fuse(t, readers, writers); err != nil {
		return err
	}
	cull(c)
	t.keepStillTextures()
	return nil
}

// speedUpMovingPasses takes the steps that pay only for a pass that runs in every frame.
func (t *tuner) speedUpMovingPasses() error {
	_, writers := t.markStill()
	hoisted, err := t.hoist(writers)
	if err != nil {
		return err
	}
	if hoisted {
		cull(t.compiler)
		t.markStill()
	}
	tabulated, err := t.tabulate()
	if err != nil {
		return err
	}
	if tabulated {
		cull(t.compiler)
		t.markStill()
	}
	if err := t.unroll(); err != nil {
		return err
	}
	cull(t.compiler)
	return nil
}

// settleSchedules replaces the conditions and repeats whose values do not move by their results.
func (t *tuner) settleSchedules() {
	for i := range t.plan.Passes {
		pass := &t.plan.Passes[i]
		if t.moving[pass.RepeatBy] || pass.conditionMoves(t.moving) {
			continue
		}
		runs := t.values.Runs(pass)
		if runs == 0 {
			// A pass with no work writes nothing, so the next cull drops it.
			*pass = Pass{Node: pass.Node, Program: t.programID(&shaders.Program{})}
			continue
		}
		pass.Repeat = runs
		pass.RepeatBy = 0
		pass.RunIf = nil
		pass.SkipIf = nil
	}
}

// conditionMoves reports whether one of the schedule's conditions tests a slot that is moving.
func (s *Schedule) conditionMoves(moving []bool) bool {
	moves := func(p Predicate) bool { return moving[p.Slot] }
	return slices.ContainsFunc(s.RunIf, moves) || slices.ContainsFunc(s.SkipIf, moves)
}

// isTunable reports whether tuning may change a step's program. It may not for a step that works on buffers which
// outlast it, because those are an effect's own design for speed. A full-screen draw that only shows them is tunable.
func (t *tuner) isTunable(step *Pass) bool {
	if draw, ok := step.Work.(*Draw); !step.HasShader() || !step.Once.IsZero() || ok && draw.instanced() {
		return false
	}
	if t.usesFullPipeline(step) {
		return false
	}
	program := t.plan.Programs[step.Program]
	worksOn := func(r shaders.Resource) bool { return r.Writes || r.Uniform }
	onlyShows := program.FullScreen && !slices.ContainsFunc(program.Resources, worksOn)
	return onlyShows || !t.usesLastingBuffers(step)
}

// usesFullPipeline reports whether a step goes beyond what the optimiser knows of, which is one draw or dispatch with
// one sample a pixel, between whole pictures of floats.
func (t *tuner) usesFullPipeline(step *Pass) bool {
	if draw, ok := step.Work.(*Draw); ok {
		isDepthOnly := draw.Depth != nil && len(draw.Targets) == 0
		isOther := func(target Target) bool { return !t.textures[target.Texture].isPicture() }
		if isDepthOnly || draw.Raster.Samples > 0 || draw.Continues || draw.Continued ||
			slices.ContainsFunc(draw.Targets, isOther) {
			return true
		}
	}
	for id := range t.plan.reads(step) {
		if !t.textures[id].isPicture() {
			return true
		}
	}
	return !t.plan.BindsPictures(step)
}

func (t *tuner) usesLastingBuffers(step *Pass) bool {
	for id := range t.plan.BufferUses(step) {
		if !t.plan.Buffers[*id].isScratch() {
			return true
		}
	}
	return false
}

// watchedTextures reports for each texture whether it has a watchpoint.
func (t *tuner) watchedTextures() []bool {
	watched := make([]bool, len(t.textures))
	for point := range t.plan.allWatchpoints() {
		watched[point.Texture] = true
	}
	return watched
}

// levelDesc describes the one mip level that a target draws to.
func (t *tuner) levelDesc(target Target) TextureDesc {
	desc := t.textures[target.Texture].TextureDesc
	extent := desc.Extent(target.Level)
	desc.Width = extent[0]
	desc.Height = extent[1]
	return desc
}
