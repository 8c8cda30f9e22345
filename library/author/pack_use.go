package author

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
)

// Use is what one node of a program needs of its effect. Nodes with equal uses can share a packed effect.
type Use struct {
	// Values holds the node's values that Noisemaker cannot take as arguments; see BuildsIn.
	Values map[string]effects.Value
	// Tables holds the texture of each curve, gradient and path.
	Tables map[string]Table
	// Instance counts the earlier nodes of the chain that have the same effect, if that effect KeepsState.
	Instance int
	// LoadedMesh is set if the chain's mesh comes from a file, and not from the passes of an effect.
	LoadedMesh bool
	// DepthSize is the size at which the whole program tests depth, because Noisemaker has one depth buffer.
	DepthSize   Size
	LoopSeconds float64
}

// Size is the width and the height of a texture. The zero Size is the screen's.
type Size struct{ Width, Height effects.Dimension }

// DepthSize returns the size at which an effect last tests depth. It reports false if the effect never does.
func DepthSize(def *effects.Definition) (Size, bool) {
	for _, pass := range slices.Backward(def.Passes) {
		if pass.DrawMode == effects.DrawTriangles && len(pass.Outputs) > 0 {
			target := textureNamed(def, pass.Outputs[0].Value)
			return Size{target.Width, target.Height}, true
		}
	}
	return Size{}, false
}

// IsFixed reports whether a parameter has the value for which its effect was packed, whatever a program gives it.
// That is so if it chooses a sampler, counts points, or sizes a texture of an emitter.
func IsFixed(def *effects.Definition, p *effects.Param) bool {
	counts := func(pass effects.Pass) bool { return countsPoints(&pass) && pass.Count.Uniform == p.Uniform }
	sizes := func(t effects.Texture) bool { return t.Width.Uniform == p.Uniform || t.Height.Uniform == p.Uniform }
	return def.SamplesBy(p.Name) || slices.ContainsFunc(def.Passes, counts) ||
		def.StartsStream() && slices.ContainsFunc(def.Textures, sizes)
}

// BuildsIn reports whether an effect must be packed for that value of a parameter. That is so if the parameter IsFixed,
// or if the value lies beyond the ends of the slider, to which Noisemaker clamps it.
func BuildsIn(def *effects.Definition, p *effects.Param, v effects.Value) bool {
	isBeyond := v.Kind == effects.NumberKind && (v.Num < p.Min.Or(v.Num) || v.Num > p.Max.Or(v.Num))
	return isBeyond || !v.Equal(p.Default) && IsFixed(def, p)
}

// KeepsState reports whether an adapted effect has a texture that Noisemaker would share between its nodes on a chain.
func KeepsState(def *effects.Definition) bool {
	return slices.ContainsFunc(def.Passes, func(pass effects.Pass) bool { return repeatedFeedback(def, &pass) != nil })
}

// repeatedFeedback lists the effect's own textures that a pass which may repeat both reads and writes.
func repeatedFeedback(def *effects.Definition, pass *effects.Pass) []string {
	if pass.Repeat == 1 && pass.RepeatBy == "" {
		return nil
	}
	return feedsBack(def, pass)
}

// Overridable lists the uniforms that an effect gets from the host or from its passes. In Noisemaker, a parameter of
// an earlier effect on the chain replaces such a uniform if it has the same name. The shaders must build.
func Overridable(def *effects.Definition) (names []string) {
	for i := range def.Passes {
		_, program, _ := build(def, &def.Passes[i])
		for _, field := range program.Uniforms.Fields {
			source := chain.Resolve(def, &def.Passes[i], field.Name, chain.SignatureOf(def).Sets)
			if source.Origin == chain.Builtin || source.Origin == chain.Constant {
				names = append(names, source.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
