package plan

import (
	"slices"

	"github.com/weft/weft/shaders/optimise"
)

// runsEveryFrame reports whether a pass is one on which it pays to spend more time compiling.
func (t *tuner) runsEveryFrame(pass *Pass) bool {
	return !pass.Still && !pass.Optional && !pass.Thumbnail && t.isTunable(pass)
}

// isSplittable reports whether a pass is a plain draw that runs in every frame.
func (t *tuner) isSplittable(pass *Pass) bool {
	return t.runsEveryFrame(pass) && !pass.Conditional() && pass.InSpan == 0 && pass.coversTargets()
}

// analysisOf returns the analysis of a tunable pass's program.
func (t *tuner) analysisOf(pass *Pass) optimise.Analysis {
	return t.analyses[t.plan.Programs[pass.Program]]
}

// describe returns the description of a texture that a split pass needs.
func describe(texture optimise.Texture) TextureDesc {
	return TextureDesc{Width: texture.Width, Height: texture.Height, Format: texture.Format, Levels: 1}
}

// split makes a pass the reader of a split, and returns the writers. Those get some bindings in place of the pass's,
// and name says what they draw.
func (t *tuner) split(pass *Pass, split *optimise.Split, name string, bindings []Binding) (writers []Pass) {
	var targets []Target
	for _, texture := range split.Textures {
		id := t.newTexture(Texture{TextureDesc: describe(texture)})
		targets = append(targets, Target{Name: name, Texture: id, Clear: true, Overwrites: true})
		pass.Bindings = append(slices.Clip(pass.Bindings), Binding{Texture: id, Level: AllLevels})
	}
	for _, program := range split.Writers {
		writer := Pass{
			Node: pass.Node, Name: pass.Name + " " + name, Span: pass.Span, Schedule: Schedule{Repeat: 1},
			Work:     &Draw{Targets: targets[:program.Targets], Vertices: fullScreenVertices},
			Bindings: bindings, Uniforms: pass.Uniforms,
		}
		targets = targets[program.Targets:]
		t.useProgram(&writer, program)
		writers = append(writers, writer)
	}
	t.useProgram(pass, split.Reader)
	return writers
}

// insertPasses puts passes into the plan. The map gives those that go before the pass of each index.
func (t *tuner) insertPasses(before map[int][]Pass) {
	var passes []Pass
	var pinned []bool
	ends := make([]int, len(t.plan.Passes)+1) // for each number of old passes, that number with the new ones
	for i, pass := range t.plan.Passes {
		passes = append(append(passes, before[i]...), pass)
		pinned = append(append(pinned, make([]bool, len(before[i]))...), t.pinned[i])
		ends[i+1] = len(passes)
	}
	t.plan.Passes = passes
	t.pinned = pinned
	for point := range t.plan.allWatchpoints() {
		point.At = ends[point.At]
	}
}
