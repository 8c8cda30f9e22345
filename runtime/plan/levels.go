package plan

import (
	"image"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/handles"
)

// This file works out which mip levels of a clip a frame can read, so that the engine fills only those. It follows the
// choice of level in wgsl/place.wgsl and in samplePlaced of the include <placed>.

// levelMargin allows for a GPU's rounding when it works out a level.
const levelMargin = 0.02

// maxPlacingTaps is MAX_TAPS of wgsl/place.wgsl.
const maxPlacingTaps = 8

// LevelRange holds the mip levels from First to Last. It is empty if Last is less.
type LevelRange struct{ First, Last int }

// AllOf returns all the mip levels of a texture.
func AllOf(desc TextureDesc) LevelRange { return LevelRange{0, desc.Levels - 1} }

// Contains reports whether the range has all the levels of another.
func (r LevelRange) Contains(other LevelRange) bool {
	return r.First <= other.First && other.Last <= r.Last
}

// Sampling lists all the ways in which a clip's texture is read.
type Sampling struct {
	Placings []SlotID // the PlacementSlot of each pass of Weft's own that draws it
	// Frame is the size at which the clip's node draws it with samplePlaced. It is zero if the node does not.
	Frame     image.Point
	Fit, Zoom SlotID // Zoom is 0 if the node has none.
	Rescaled  bool   // The node's pixels may not be the project's.
}

// markSampling gives a Sampling to each clip of which all the readers are known. The passes must not have been fused.
func markSampling(c *compiler) {
	isClip := func(t texture) bool { return t.Feed != nil && t.Feed.Moves() }
	if !slices.ContainsFunc(c.textures, isClip) {
		return
	}
	for id, readers := range c.plan.readers(len(c.textures)) {
		if t := c.textures[id]; isClip(t) && len(readers) > 0 {
			t.Feed.Sampling = samplingOf(c, TextureID(id), readers)
		}
	}
	for point := range c.plan.allWatchpoints() {
		if t := c.textures[point.Texture]; isClip(t) {
			t.Feed.Sampling = nil
		}
	}
}

// samplingOf returns how some passes read a clip, or nil if one of them may read any level.
func samplingOf(c *compiler, id TextureID, readers []int) *Sampling {
	feed := c.textures[id].Feed
	owner := c.byPath[feed.Node]
	box := slices.IndexFunc(owner.Def.Handles, func(h effects.Handle) bool { return h.PlacesFile() && h.SamplesPlaced })
	var s Sampling
	for _, reader := range readers {
		pass := &c.plan.Passes[reader]
		switch {
		case len(pass.Uniforms) == 1 && c.plan.Slots[pass.Uniforms[0]].Kind == PlacementSlot:
			s.Placings = append(s.Placings, pass.Uniforms[0])
		case box >= 0 && pass.Node == owner.index && owner.drawsFile(pass, id):
			s.Frame = owner.Size
			s.Rescaled = owner.Size != c.sizes.project.Size || owner.scope.sets(renderScale)
			s.Fit = owner.paramSlot(owner.Def.Handles[box].Fit)
			s.Zoom = owner.paramSlot(owner.Def.Handles[box].Size)
		default:
			return nil
		}
	}
	return &s
}

// drawsFile reports whether a texture is the file that the node places, and a pass draws at the node's own size.
func (n *node) drawsFile(pass *Pass, file TextureID) bool {
	for id := range n.compiler.plan.writes(pass) {
		if n.compiler.textures[id].Size() != n.Size {
			return false
		}
	}
	p := pictureParam(n.Def)
	return p != nil && n.textures[p.File.Fills] == file
}

// paramSlot returns the slot of one of the node's parameters, or 0 if it has none of that name.
func (n *node) paramSlot(name string) SlotID {
	if i := slices.IndexFunc(n.Def.Params, func(p effects.Param) bool { return p.Name == name }); i >= 0 {
		return n.planned.Params[i]
	}
	return 0
}

// SampledLevels returns the mip levels of a feed's texture that may be read in the current frame.
func (v *Values) SampledLevels(t *Texture) LevelRange {
	s := t.Feed.Sampling
	if s == nil {
		return AllOf(t.TextureDesc)
	}
	finest, coarsest := math.Inf(1), math.Inf(-1)
	if s.Frame != (image.Point{}) {
		level := v.placedLevel(s, t.Size())
		finest = math.Floor(level - levelMargin)
		coarsest = math.Ceil(level + levelMargin)
	}
	for _, id := range s.Placings {
		level := placingLevel(v.current[id].Vec, t.Size())
		finest = min(finest, math.Floor(level-levelMargin))
		coarsest = max(coarsest, math.Floor(level+levelMargin))
	}
	if math.IsNaN(finest) {
		return AllOf(t.TextureDesc)
	}
	inChain := func(level float64) int { return int(min(max(level, 0), float64(t.Levels-1))) }
	return LevelRange{inChain(finest), inChain(coarsest)}
}

// placedLevel returns the level at which samplePlaced reads a picture, or NaN if that is not known.
func (v *Values) placedLevel(s *Sampling, picture image.Point) float64 {
	const leastZoom = 1e-3 // The shader replaces a zoom that is nearly 0.
	fit := v.current[s.Fit].Num
	zoom := v.current[s.Zoom].Or(1)
	// At 1:1 the level also depends on the scale of a draft, which a shader may or may not apply.
	if zoom < leastZoom || fit == keepsPixels && s.Rescaled || fit != math.Trunc(fit) {
		return math.NaN()
	}
	span := handles.TexelsPerPixel(picture, s.Frame, fit)
	return math.Log2(max(span.X, span.Y)/zoom) - 1
}

// placingLevel returns the level, before it is rounded down, at which a placement reads a picture. It is NaN for a
// picture in perspective, whose level varies.
func placingLevel(m []float64, picture image.Point) float64 {
	if m[8] != 0 || m[9] != 0 {
		return math.NaN()
	}
	width, height := float64(picture.X)/m[10], float64(picture.Y)/m[10]
	across, upward := math.Hypot(m[0]*width, m[4]*height), math.Hypot(m[1]*width, m[5]*height)
	return math.Log2(max(min(across, upward)/2, max(across, upward)/maxPlacingTaps))
}
