package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// maxInvariantMemory is the number of bytes that a plan may spend on the invariants of its moving passes.
const maxInvariantMemory = 256 << 20

// hoisting is a pass whose invariants could be drawn once.
type hoisting struct {
	*optimise.Hoisted
	pass     int
	still    []bool // by resource
	textures []TextureDesc
	bytes    int64
}

// hoist gives moving passes still ones that draw their invariants, and reports whether it added any. The list gives,
// for each texture, the passes that write it. A graph that is past its budget gets no more shaders to compile.
func (t *tuner) hoist(writers [][]int) (bool, error) {
	if t.sharesPrograms() {
		return false, nil
	}
	candidates, err := t.hoistings(writers)
	if err != nil {
		return false, err
	}
	worth := func(h hoisting) float64 { return h.Saving / float64(len(h.textures)) }
	slices.SortStableFunc(candidates, func(a, b hoisting) int { return cmp.Compare(worth(b), worth(a)) })
	before := map[int][]Pass{}
	left := int64(maxInvariantMemory)
	for _, h := range candidates {
		if h.bytes <= left {
			left -= h.bytes
			before[h.pass] = t.split(h)
		}
	}
	t.insertPasses(before)
	return len(before) > 0, nil
}

// hoistings lists the passes whose invariants cost more to compute than to read.
func (t *tuner) hoistings(writers [][]int) ([]hoisting, error) {
	var found []hoisting
	var jobs []job[*optimise.Hoisted]
	for i := range t.plan.Passes {
		pass := &t.plan.Passes[i]
		if !t.isHoistable(pass) {
			continue
		}
		program := t.plan.Programs[pass.Program]
		still := make([]bool, len(program.Resources))
		for k, r := range program.Resources {
			still[k] = r.Kind != shaders.Texture || t.isStillAt(pass.Bindings[k].Texture, i, writers)
		}
		v := variant{program, t.known(pass)}
		found = append(found, hoisting{pass: i, still: still})
		jobs = append(jobs, job[*optimise.Hoisted]{
			key:      fmt.Sprint(v.key(), still),
			programs: []*shaders.Program{program},
			run:      func() (*optimise.Hoisted, error) { return optimise.Hoist(program, v.known, still) },
		})
	}
	results, err := t.cache.hoisted.all(jobs)
	if err != nil {
		return nil, err
	}
	for i, result := range results {
		if result == nil {
			continue
		}
		h := &found[i]
		h.Hoisted = result
		size := t.levelDesc(t.plan.Passes[h.pass].Targets()[0]).Size()
		for _, format := range result.Formats {
			desc := TextureDesc{Width: size.X, Height: size.Y, Format: format, Levels: 1}
			h.textures = append(h.textures, desc)
			h.bytes += desc.Bytes()
		}
	}
	return slices.DeleteFunc(found, func(h hoisting) bool { return h.Hoisted == nil }), nil
}

// isHoistable reports whether a pass is a plain draw that runs in every frame, and costs enough to have invariants.
func (t *tuner) isHoistable(pass *Pass) bool {
	if pass.Still || pass.Optional || pass.Thumbnail || pass.Conditional() || pass.InSpan != 0 || !t.isTunable(pass) {
		return false
	}
	return pass.coversTargets() && t.analyses[t.plan.Programs[pass.Program]].Cost >= optimise.MinHoistedCost
}

// isStillAt reports whether a pass finds the same contents in a texture in every frame.
func (t *tuner) isStillAt(id TextureID, pass int, writers [][]int) bool {
	changes := func(writer int) bool { return writer >= pass || !t.plan.Passes[writer].Still }
	return !t.changesByItself(id) && !slices.ContainsFunc(writers[id], changes)
}

// split makes a pass read its invariants, and returns the passes that draw them.
func (t *tuner) split(h hoisting) (writers []Pass) {
	pass := &t.plan.Passes[h.pass]
	// A writer asks a moving texture only for its size, so a blank one serves as well.
	stillBindings := slices.Clone(pass.Bindings)
	for i, still := range h.still {
		if !still {
			b := &stillBindings[i]
			*b = Binding{Texture: t.blank(t.textures[b.Texture].TextureDesc), Level: b.Level}
		}
	}
	var targets []Target
	for _, desc := range h.textures {
		id := t.newTexture(Texture{TextureDesc: desc})
		targets = append(targets, Target{Name: "invariants", Texture: id, Clear: true, Overwrites: true})
		pass.Bindings = append(slices.Clip(pass.Bindings), Binding{Texture: id, Level: AllLevels})
	}
	for _, program := range h.Writers {
		writer := Pass{
			Node: pass.Node, Name: pass.Name + " invariants", Span: pass.Span, Schedule: Schedule{Repeat: 1},
			Work:     &Draw{Targets: targets[:program.Targets], Vertices: fullScreenVertices},
			Bindings: stillBindings, Uniforms: pass.Uniforms,
		}
		targets = targets[program.Targets:]
		t.useProgram(&writer, program)
		writers = append(writers, writer)
	}
	t.useProgram(pass, h.Reader)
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
