package plan

import (
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

const (
	// passCost is what a pass costs a pixel beyond its shader, in optimise's units: storing it, and starting.
	passCost = 96
	// A fused program is held to this many operations, parts and textures, so that it compiles quickly
	// and binds on every adapter.
	maxFusedSize, maxFusedParts, maxFusedTextures = 12_000, 24, 12
	// maxSites is the most copies of a part that a driver is taken to make; more taps than that are in a loop.
	maxSites = 16
)

// group is a pass with those that have been fused into it.
type group struct {
	parts       []int // passes; sorted, the last is the group's own
	cost        float64
	size        int
	taps        map[TextureID]float64 // how often a pixel reads other texels of each texture; optimise.Opaque rules fusing out
	own         map[TextureID]bool    // the textures of which it reads its own texel
	derivatives bool
	into        bool // it has been fused into all its readers
}

// fuse joins each pass to those that read it, where that is less work.
func (t *tuner) fuse() error {
	passes := t.plan.Passes
	t.groups = make([]group, len(passes))
	readers := make([][]int, len(t.textures))
	for i := range passes {
		t.groups[i] = t.newGroup(i)
		for step := range passes[i].Steps() {
			for id := range t.reads(step) {
				if !slices.Contains(readers[id], i) {
					readers[id] = append(readers[id], i)
				}
			}
		}
	}
	for _, tap := range t.plan.Taps {
		t.textures[tap.Texture].tapped = true
	}
	for i := range passes {
		if passes[i].Unfused = t.whyAlone(i); passes[i].Unfused == "" {
			passes[i].Unfused = t.join(i, readers[passes[i].Targets[0].Texture])
		}
	}
	return t.buildGroups()
}

// factsOf returns what is known of a pass's program, which for one that is left alone is nothing.
func (t *tuner) factsOf(pass *Pass) optimise.Analysis {
	program := t.plan.Programs[pass.Program]
	if !t.leftAlone(pass) {
		return t.facts[program]
	}
	count := len(program.Resources)
	return optimise.Analysis{Obstacle: "it works on buffers", ReadsOwnTexel: make([]bool, count), OtherReads: slices.Repeat([]float64{optimise.Opaque}, count)}
}

func (t *tuner) newGroup(i int) group {
	pass := &t.plan.Passes[i]
	program := t.plan.Programs[pass.Program]
	facts := t.factsOf(pass)
	g := group{parts: []int{i}, cost: facts.Cost, size: facts.Size, derivatives: facts.Derivatives, taps: map[TextureID]float64{}, own: map[TextureID]bool{}}
	sampled := slices.ContainsFunc(pass.Bindings, func(b Binding) bool { return t.keepsSampler(pass, b) })
	for j, r := range program.Resources {
		if facts.ReadsOwnTexel[j] {
			g.own[pass.Bindings[j].Texture] = true
		}
		if r.Kind == shaders.Texture && sampled && r.Sampled {
			g.read(pass.Bindings[j].Texture, optimise.Opaque)
		} else if r.Kind == shaders.Texture {
			g.read(pass.Bindings[j].Texture, facts.OtherReads[j])
		}
	}
	return g
}

// keepsSampler reports whether reads through a binding's sampler must stay samples.
func (t *tuner) keepsSampler(pass *Pass, b Binding) bool {
	return b.Linear || t.opts.Traits.Samples && !pass.Glimpse
}

func (g *group) read(id TextureID, taps float64) {
	if taps < 0 || g.taps[id] < 0 {
		g.taps[id] = optimise.Opaque
	} else {
		g.taps[id] += taps
	}
}

// evaluations returns how often a pixel would work out the pass that draws a texture.
func (g *group) evaluations(id TextureID) float64 {
	if g.own[id] {
		return g.taps[id] + 1
	}
	return g.taps[id]
}

// coversOnce reports whether a pass is one plain draw over the whole of its targets,
// which does not need the rasteriser to pick a level of a mip chain.
func (t *tuner) coversOnce(pass *Pass) bool {
	for i, picks := range t.factsOf(pass).ImplicitLevel {
		if b := pass.Bindings[i]; picks && b.Level == AllLevels && t.textures[b.Texture].Levels > 1 {
			return false
		}
	}
	return len(pass.Targets) > 0 && pass.Vertices == 3 && pass.Count == 0 && pass.Raster == Raster{} && pass.Viewport == Viewport{}
}

// whyAlone says why a pass cannot be fused into any other, or returns "".
func (t *tuner) whyAlone(i int) string {
	pass := &t.plan.Passes[i]
	if reason := t.factsOf(pass).Obstacle; reason != "" {
		return reason
	}
	if !t.coversOnce(pass) || len(pass.After) > 0 || pass.Repeat > 1 || pass.RepeatBy != 0 || pass.Conditional() {
		return "it is not one plain draw"
	}
	switch id := pass.Targets[0].Texture; {
	case len(pass.Targets) > 1:
		return "it has several targets"
	case t.textures[id].tapped:
		return "its picture is shown"
	case t.textures[id].Lifetime != Transient:
		return "it keeps state"
	case len(t.writers[id]) > 1:
		return "another pass draws to its target"
	case !optimise.CanEmulate(t.textures[id].Format):
		return "of its target's format"
	}
	return ""
}

// join fuses a pass into all its readers, or says why not.
func (t *tuner) join(i int, readers []int) string {
	pass, g := &t.plan.Passes[i], &t.groups[i]
	id := pass.Targets[0].Texture
	extra := 0.0 // the work that fusing adds, for each pixel of the pass
	for _, r := range readers {
		reader, into := &t.plan.Passes[r], &t.groups[r]
		taps, size := into.evaluations(id), t.textures[id].TextureDesc
		switch {
		case pass.Still && !reader.Still:
			return "it is still, and what reads it is not"
		case g.derivatives && into.taps[id] != 0 && !reader.Glimpse:
			return "it takes derivatives, and other pixels read it"
		case into.taps[id] < 0 || taps == 0 || reader.RepeatBy != 0:
			return "it is filtered, or read as a whole"
		case into.size+int(min(taps, maxSites))*g.size > maxFusedSize || len(into.parts)+len(g.parts) > maxFusedParts || len(into.taps)+len(g.taps) > maxFusedTextures:
			return "the shader would be too large"
		case t.changesBetween(g, i, r):
			return "its input changes before it is read"
		}
		pixels := float64(t.plan.Width * t.plan.Height)
		if len(reader.Targets) > 0 && reader.Vertices == 3 {
			pixels = float64(t.textures[reader.Targets[0].Texture].Width * t.textures[reader.Targets[0].Texture].Height)
		}
		extra += taps * float64(reader.Repeat) * max(g.cost-optimise.ReadCost, 1) * pixels / float64(size.Width*size.Height)
	}
	if extra > g.cost+passCost {
		return "it would be worked out too often"
	}
	for _, r := range readers {
		into := &t.groups[r]
		taps := into.evaluations(id)
		delete(into.taps, id)
		for input, n := range g.taps {
			into.read(input, n*taps)
		}
		into.derivatives = into.derivatives || g.derivatives
		into.parts = append(into.parts, g.parts...)
		into.cost, into.size = into.cost+taps*(g.cost-optimise.ReadCost), into.size+int(min(taps, maxSites))*g.size
	}
	g.into = true
	return ""
}

// changesBetween reports whether anything that a group reads is written after one pass and up to another.
func (t *tuner) changesBetween(g *group, from, to int) bool {
	for id := range g.taps {
		if slices.ContainsFunc(t.writers[id], func(w int) bool { return w > from && w <= to }) {
			return true
		}
	}
	return slices.ContainsFunc(g.parts, func(part int) bool {
		return slices.ContainsFunc(t.plan.Programs[t.plan.Passes[part].Program].Resources, func(r shaders.Resource) bool { return r.Kind == shaders.StorageBuffer })
	})
}
