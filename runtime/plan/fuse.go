package plan

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// passCost is what a pass costs for each pixel beyond its shader, in the units of package optimise. That is the cost
// of starting the pass and of storing its result.
const passCost = 96

// A fused program is held to these limits, so that it compiles quickly and binds on every adapter.
const (
	maxFusedSize     = 12_000 // operations
	maxFusedParts    = 24
	maxFusedTextures = 12
)

// leastBusyPixels is about the number of pixels that keep a GPU busy. A smaller pass takes as long as one of this size,
// so the steps of a reduction must not be fused into the few pixels of its last step.
const leastBusyPixels = 32_768

// maxInlinedCopies is the most copies of a part that a driver is assumed to make. More reads than that are in a loop.
const maxInlinedCopies = 16

// fuser joins each pass to the passes that read it, where that is less work.
type fuser struct {
	*tuner
	groups  []group // by pass
	readers [][]int // by texture, the passes that read it
	writers [][]int // by texture, the passes that write it
	watched []bool  // by texture, whether it has a watchpoint
	ramps   map[image.Point]TextureID
}

// group is a pass, together with the passes that have been fused into it.
type group struct {
	parts       []int // indices of passes, of which the first and highest is the group's own
	cost        float64
	size        int
	derivatives bool
	absorbed    bool // it has been fused into all its readers
	// rampSize is the size of the fused parts that it reads through the GPU's sampler, if there are any. Two more
	// textures then say which texels those are.
	rampSize image.Point

	// otherReads says how often a pixel reads texels other than its own, for each texture that the group reads.
	// The value optimise.Opaque rules out fusing the pass that draws the texture.
	otherReads    map[TextureID]float64
	readsOwnTexel map[TextureID]bool
	// sampled says, for each texture that the group reads, whether it does so through the GPU's sampler.
	sampled map[TextureID]bool
}

// distinctParts returns the group's passes in the order in which they run.
func (g *group) distinctParts() []int { return slices.Compact(slices.Sorted(slices.Values(g.parts))) }

func (g *group) addReads(id TextureID, count float64) {
	if count < 0 || g.otherReads[id] < 0 {
		g.otherReads[id] = optimise.Opaque
	} else {
		g.otherReads[id] += count
	}
}

// evaluations returns how often a pixel would work out the pass that draws a texture, if that were fused in.
func (g *group) evaluations(id TextureID) float64 {
	if g.readsOwnTexel[id] {
		return g.otherReads[id] + 1
	}
	return g.otherReads[id]
}

// evaluationCost returns what it adds to a read of a texture if the group that draws the texture is fused in.
func (g *group) evaluationCost(source *group, id TextureID) float64 {
	if !g.sampled[id] {
		return source.cost - optimise.ReadCost
	}
	// Two reads take the place of one. A warp may also scatter the source's own reads, so each of those counts twice.
	reads := 1.0
	for _, count := range source.otherReads {
		reads += math.Abs(count)
	}
	return source.cost + reads*optimise.ReadCost
}

// sizeWith returns the group's size once the group that draws a texture has been fused into it.
func (g *group) sizeWith(source *group, id TextureID) int {
	return g.size + int(min(g.evaluations(id), maxInlinedCopies))*source.size
}

// rampSizeWith returns the group's rampSize once the group that draws a texture of some size has been fused into it.
// It reports false if there would be two, which would take too many textures.
func (g *group) rampSizeWith(source *group, id TextureID, size image.Point) (image.Point, bool) {
	sizes := []image.Point{g.rampSize, source.rampSize}
	if g.sampled[id] {
		sizes = append(sizes, size)
	}
	all := cmp.Or(sizes...)
	return all, !slices.ContainsFunc(sizes, func(s image.Point) bool { return s != all && s != image.Point{} })
}

// hasRoomFor reports whether the group stays within the limits if the group that draws a texture is fused into it.
func (g *group) hasRoomFor(source *group, id TextureID, size image.Point) bool {
	_, rampsFit := g.rampSizeWith(source, id, size)
	return rampsFit && g.sizeWith(source, id) <= maxFusedSize && len(g.parts)+len(source.parts) <= maxFusedParts &&
		len(g.otherReads)+len(source.otherReads) <= maxFusedTextures
}

// absorb fuses into g the group that draws a texture.
func (g *group) absorb(source *group, id TextureID, size image.Point) {
	evaluations := g.evaluations(id)
	g.rampSize, _ = g.rampSizeWith(source, id, size)
	g.size = g.sizeWith(source, id)
	g.cost += evaluations * g.evaluationCost(source, id)
	g.derivatives = g.derivatives || source.derivatives
	g.parts = append(g.parts, source.parts...)
	delete(g.otherReads, id)
	for input, count := range source.otherReads {
		g.addReads(input, count*evaluations)
		g.sampled[input] = g.sampled[input] || source.sampled[input]
	}
}

// fuse groups the passes, and gives each group one program. The lists give, for each texture, the passes that read
// it and the passes that write it.
func fuse(t *tuner, readers, writers [][]int) error {
	f := fuser{tuner: t, readers: readers, writers: writers, watched: t.watchedTextures()}
	f.ramps = map[image.Point]TextureID{}
	f.groupPasses(nil)
	if t.sharesPrograms() {
		f.groupPasses(f.affordableParts())
	}
	return f.buildPrograms()
}

// groupPasses makes the groups afresh. If affordable is not nil, only the passes that it marks are fused into others.
func (f *fuser) groupPasses(affordable []bool) {
	passes := f.plan.Passes
	f.groups = make([]group, len(passes))
	for i := range passes {
		f.groups[i] = f.newGroup(i)
	}
	for i := range passes {
		pass := &passes[i]
		if affordable != nil && !affordable[i] {
			pass.Unfused = cmp.Or(pass.Unfused, "the graph would have too many shaders to compile")
			continue
		}
		pass.Unfused = f.obstacle(pass)
		if pass.Unfused == "" {
			pass.Unfused = f.join(i, f.readers[pass.Targets()[0].Texture])
		}
	}
}

// analysis returns what is known of a step's program. Nothing is known of one that is not tunable.
func (f *fuser) analysis(step *Pass) optimise.Analysis {
	program := f.plan.Programs[step.Program]
	if f.isTunable(step) {
		return f.analyses[program]
	}
	obstacle := "it works on buffers"
	if _, copies := step.Work.(*TextureCopy); copies {
		obstacle = "it is a copy"
	} else if f.usesFullPipeline(step) {
		obstacle = "of its attachments or the textures that it reads"
	}
	return optimise.Analysis{
		Obstacle:      obstacle,
		ReadsOwnTexel: make([]bool, len(program.Resources)),
		OtherReads:    slices.Repeat([]float64{optimise.Opaque}, len(program.Resources)),
	}
}

func (f *fuser) newGroup(index int) group {
	pass := &f.plan.Passes[index]
	analysis := f.analysis(pass)
	g := group{
		parts:         []int{index},
		cost:          analysis.Cost,
		size:          analysis.Size,
		derivatives:   analysis.Derivatives,
		otherReads:    map[TextureID]float64{},
		readsOwnTexel: map[TextureID]bool{},
		sampled:       map[TextureID]bool{},
	}
	samples := slices.ContainsFunc(pass.Bindings, func(b Binding) bool { return f.keepsSampler(pass, b) })
	filters := slices.ContainsFunc(pass.Bindings, filtersOrWraps)
	for i, r := range f.plan.Programs[pass.Program].Resources {
		id := pass.Bindings[i].Texture
		if analysis.ReadsOwnTexel[i] {
			g.readsOwnTexel[id] = true
		}
		if r.Kind == shaders.Texture && samples && r.Sampled {
			g.sampled[id] = true
		}
		if r.Kind == shaders.Texture && filters && r.Sampled {
			g.addReads(id, optimise.Opaque)
		} else if r.Kind == shaders.Texture {
			g.addReads(id, analysis.OtherReads[i])
		}
	}
	return g
}

// keepsSampler reports whether reads through a binding's sampler must stay samples, and may not become loads.
func (f *fuser) keepsSampler(step *Pass, b Binding) bool {
	return filtersOrWraps(b) || f.opts.Traits.Samples && !step.Thumbnail
}

// filtersOrWraps reports whether a binding is a sampler that does more than take the nearest texel within the texture.
func filtersOrWraps(b Binding) bool { return b.Linear || b.Sampler != nil || b.Wrap != effects.Clamp }

// isPlainDraw reports whether a step draws each pixel of its targets once, and does not need the rasteriser to pick
// a mip level.
func (f *fuser) isPlainDraw(step *Pass) bool {
	for i, picksLevel := range f.analysis(step).ImplicitLevel {
		if b := step.Bindings[i]; picksLevel && b.Level == AllLevels && f.textures[b.Texture].Levels > 1 {
			return false
		}
	}
	return step.coversTargets()
}

// obstacle says why a pass cannot be fused into any other. It returns "" if nothing is in the way.
func (f *fuser) obstacle(pass *Pass) string {
	if reason := f.analysis(pass).Obstacle; reason != "" {
		return reason
	}
	if !f.isPlainDraw(pass) || len(pass.After) > 0 || pass.Repeat > 1 || pass.RepeatBy != 0 || pass.Conditional() {
		return "it is not one plain draw"
	}
	switch id := pass.Targets()[0].Texture; {
	case len(pass.Targets()) > 1:
		return "it has several targets"
	case f.watched[id]:
		return "its picture is shown"
	case f.textures[id].Lifetime != Transient:
		return "it keeps state"
	case len(f.writers[id]) > 1:
		return "another pass draws to its target"
	case !optimise.CanEmulate(f.textures[id].Format):
		return "of its target's format"
	}
	return ""
}

// join fuses a pass into all its readers and returns "", or else says why it does not.
func (f *fuser) join(index int, readers []int) string {
	pass := &f.plan.Passes[index]
	source := &f.groups[index]
	id := pass.Targets()[0].Texture
	size := f.textures[id].Size()
	pixels := float64(size.X * size.Y)
	extra := 0.0 // the work that fusing adds, for each pixel of the pass
	for _, r := range readers {
		reader := &f.plan.Passes[r]
		into := &f.groups[r]
		evaluations := into.evaluations(id)
		switch {
		case pass.InSpan != 0 && pass.InSpan != reader.InSpan:
			return "it runs only in its span"
		case pass.Still && !reader.Still:
			return "it is still, and what reads it is not"
		case source.derivatives && into.otherReads[id] != 0 && !reader.Thumbnail:
			return "it takes derivatives, and other pixels read it"
		case source.derivatives && into.derivatives && (f.textures[id].Width|f.textures[id].Height)%2 == 1:
			return "it and its reader both take derivatives, at an odd size"
		case into.otherReads[id] < 0 || evaluations == 0 || reader.RepeatBy != 0:
			return "it is filtered, or read as a whole"
		case !into.hasRoomFor(source, id, size):
			return "the shader would be too large"
		case f.inputChanges(source, index, r):
			return "its input changes before it is read"
		}
		cost := max(into.evaluationCost(source, id), 1)
		share := f.pixelsOf(reader) / pixels
		if !reader.Thumbnail {
			share = max(f.pixelsOf(reader), leastBusyPixels) / max(pixels, leastBusyPixels)
		}
		extra += evaluations * float64(reader.Repeat) * cost * share
	}
	if extra > source.cost+passCost {
		return "it would be worked out too often"
	}
	for _, r := range readers {
		f.groups[r].absorb(source, id, size)
	}
	source.absorbed = true
	return ""
}

// pixelsOf estimates the number of pixels that a pass works out.
func (f *fuser) pixelsOf(pass *Pass) float64 {
	size := f.plan.Nodes[pass.Node].Size
	if draw, ok := pass.Work.(*Draw); ok && len(draw.Targets) > 0 && draw.Vertices == fullScreenVertices {
		size = f.textures[draw.Targets[0].Texture].Size()
	}
	return float64(size.X * size.Y)
}

// inputChanges reports whether anything that a group reads may be written after the pass from, up to the pass to.
func (f *fuser) inputChanges(g *group, from, to int) bool {
	for id := range g.otherReads {
		if slices.ContainsFunc(f.writers[id], func(w int) bool { return w > from && w <= to }) {
			return true
		}
	}
	isBuffer := func(r shaders.Resource) bool { return r.Kind == shaders.StorageBuffer }
	return slices.ContainsFunc(g.parts, func(part int) bool {
		return slices.ContainsFunc(f.plan.Programs[f.plan.Passes[part].Program].Resources, isBuffer)
	})
}
