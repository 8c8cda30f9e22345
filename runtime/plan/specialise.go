package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// specialise gives every tunable step a program that has the values which do not move built in.
func (t *tuner) specialise() error {
	var steps []*Pass
	var variants []variant
	for i := range t.plan.Passes {
		for step := range t.plan.Passes[i].Steps() {
			if t.isSpecialisable(step) {
				steps = append(steps, step)
				variants = append(variants, variant{t.plan.Programs[step.Program], t.known(step)})
			}
		}
	}
	var results []*optimise.Specialised
	var err error
	if t.sharesPrograms() {
		results, err = t.specialiseShared(steps, variants)
	} else {
		results, err = t.specialiseEach(variants)
	}
	if err != nil {
		return err
	}
	for i, result := range results {
		if result.FullScreen && !variants[i].program.FullScreen {
			steps[i].Work.(*Draw).Vertices = fullScreenVertices
		}
		t.useProgram(steps[i], result)
	}
	return nil
}

// useProgram gives a step a program that was made from the one that it has.
func (t *tuner) useProgram(step *Pass, program *optimise.Specialised) {
	step.Program = t.programID(program.Program)
	step.Bindings = pick(step.Bindings, program.ResourceFrom)
	step.Uniforms = pick(step.Uniforms, program.FieldFrom)
	t.analyses[program.Program] = program.Analysis
}

// isSpecialisable reports whether a step gets a program of its own. Apart from the tunable steps, a full-screen draw
// that reads whole depth textures does, as in the lighting of a 3D scene. That one is never fused.
func (t *tuner) isSpecialisable(step *Pass) bool {
	if t.isTunable(step) {
		return true
	}
	program := t.plan.Programs[step.Program]
	isDepth := func(r shaders.Resource) bool { return r.Depth && !r.Multisampled }
	isPart := func(b Binding) bool { return b.View != effects.View{} }
	return program.FullScreen && step.Once.IsZero() && !t.usesLastingBuffers(step) &&
		slices.ContainsFunc(program.Resources, isDepth) && !slices.ContainsFunc(step.Bindings, isPart)
}

func pick[T any](from []T, indices []int) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = from[index]
	}
	return picked
}

// specialiseEach returns the specialised program of each variant. Equal variants get the same one.
func (t *tuner) specialiseEach(variants []variant) ([]*optimise.Specialised, error) {
	jobs := make([]job[*optimise.Specialised], len(variants))
	for i, v := range variants {
		jobs[i] = variantJob(v, "", optimise.Specialise)
	}
	return t.cache.specialised.all(jobs)
}

// known returns all that is the same for a step's program in every frame.
func (t *tuner) known(step *Pass) optimise.Known {
	program := t.plan.Programs[step.Program]
	known := optimise.Known{
		Uniforms: make([]byte, program.Uniforms.Size),
		Dynamic:  make([]bool, len(step.Uniforms)),
		Sizes:    make([]optimise.Size, len(program.Resources)),

		WideTexels: !t.opts.Traits.Samples,
	}
	for i, slot := range step.Uniforms {
		known.Dynamic[i] = t.moving[slot]
		if !t.moving[slot] {
			Put(known.Uniforms, &program.Uniforms.Fields[i], t.values.Get(slot))
		}
	}
	for i, r := range program.Resources {
		texture := &t.textures[step.Bindings[i].Texture]
		if r.Kind == shaders.Texture && texture.hasPlannedSize() {
			known.Sizes[i] = optimise.Size{Width: texture.Width, Height: texture.Height, Levels: texture.Levels}
		}
	}
	if draw, ok := step.Work.(*Draw); ok && len(draw.Targets) > 0 && draw.Viewport == (Viewport{}) {
		target := t.levelDesc(draw.Targets[0])
		known.Target = [2]int{target.Width, target.Height}
		if draw.IsPlain() && draw.Count == 0 && !draw.instanced() {
			known.Vertices = draw.Vertices
		}
	}
	for id := range t.plan.writes(step) {
		known.Exact = known.Exact || t.textures[id].Written
	}
	return known
}
