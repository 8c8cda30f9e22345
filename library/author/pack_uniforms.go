package author

import (
	"fmt"
	"image"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/shaders"
)

// This file gives an adapted effect the values and the sizes that Noisemaker does not have.

// supply says how Noisemaker is to give a uniform of a pass its value.
func (a *adaptation) supply(pass *effects.Pass, f shaders.Field) shaders.Supply {
	source := chain.Resolve(a.Definition, pass, f.Name, chain.SignatureOf(a.Definition).Sets)
	switch source.Origin {
	case chain.Upstream:
		return shaders.Supply{Uniform: source.Mapped}
	case chain.Builtin:
		return a.supplyBuiltin(pass, f, source.Name)
	}
	return shaders.Supply{Uniform: source.Name}
}

// supplyBuiltin works a built-in value out from those that Noisemaker has.
func (a *adaptation) supplyBuiltin(pass *effects.Pass, f shaders.Field, name string) shaders.Supply {
	const frameRate = 60
	computed := func(uniform string, rows int, vec4 string) shaders.Supply {
		return shaders.Supply{Uniform: uniform, Rows: rows, Formula: "vec4f(" + vec4 + ")." + "xyzw"[:f.Rows]}
	}
	switch effects.BuiltinNamed(name) {
	case effects.AudioWaveform, effects.AudioSpectrum:
		a.differences.add(false, "reads sound, which Noisemaker takes only from its own input")
	case effects.Time, effects.DeltaTime, effects.Frame, effects.Resolution, effects.TileOffset, effects.Aspect,
		effects.RenderScale, effects.MIDIClockCount:
	case effects.Width, effects.Height, effects.Channels:
		formulas := map[effects.Builtin]string{effects.Width: "$.x", effects.Height: "$.y", effects.Channels: "4"}
		return computed("resolution", 2, formulas[effects.BuiltinNamed(name)]+", 0, 0, 0")
	case effects.Seconds:
		a.differences.add(false, "counts seconds, which in Noisemaker start again with each loop")
		return computed("time", 1, fmt.Sprintf("$ * %v, 0, 0, 0", a.use.LoopSeconds))
	case effects.DeltaSeconds:
		return computed("deltaTime", 1, fmt.Sprintf("$ * %v, 0, 0, 0", a.use.LoopSeconds))
	case effects.FrameRate:
		return computed("", 0, fmt.Sprintf("%d, 0, 0, 0", frameRate))
	case effects.TargetSize:
		return computed("resolution", 2, a.targetSize(pass)+", 0, 0")
	default:
		a.differences.add(false, "reads %s, which is 0 in Noisemaker", strings.TrimPrefix(name, effects.BuiltinPrefix))
		return shaders.Supply{}
	}
	return shaders.Supply{Uniform: strings.TrimPrefix(name, effects.BuiltinPrefix)}
}

// targetSize returns WGSL for the width and the height of what a pass draws to. In it, $ is the screen's size.
func (a *adaptation) targetSize(pass *effects.Pass) string {
	var target effects.Texture
	if len(pass.Outputs) > 0 {
		target = textureNamed(a.Definition, pass.Outputs[0].Value)
	}
	side := func(d effects.Dimension, screen string) string {
		switch {
		case d.Kind == effects.FixedSize:
			return fmt.Sprint(d.Resolve(0, effects.Value{}))
		case d.Kind == effects.PercentSize:
			return fmt.Sprintf("max(floor(%s * %v), 1)", screen, d.N/100)
		case d.Kind == effects.ScaledSize:
			const most = 1 << 24
			return fmt.Sprintf("clamp(floor(%s * %v), %v, %v)", screen, d.N, d.Min.Or(1), d.Max.Or(most))
		case d.Kind != effects.ScreenSize:
			a.differences.add(false, "reads the size of a texture that a parameter sets, and gets the screen's")
		}
		return screen
	}
	width := side(a.plainDimension(target.Width, false), "$.x")
	return width + ", " + side(a.plainDimension(target.Height, true), "$.y")
}

// plainDimension returns a dimension that has no formula. Most formulas give a fixed size, or a share of the screen.
func (a *adaptation) plainDimension(d effects.Dimension, isHeight bool) effects.Dimension {
	if d.Kind != effects.FormulaSize {
		return d
	}
	const side = 3840 // Many numbers divide it.
	value := func(uniform string) effects.Value {
		if p, ok := a.Definition.ParamFor(chain.UniformFor(a.Definition, uniform)); ok {
			a.differences.add(false, "sizes a texture by %s, which there keeps its default", p.Name)
			return p.Default
		}
		return effects.Value{}
	}
	at := func(along, across int) int {
		screen := image.Pt(along, across)
		if isHeight {
			screen = image.Pt(across, along)
		}
		return (&effects.Texture{Width: d}).Size(screen, value).X
	}
	size := at(side, side)
	switch {
	case size == at(2*side, 2*side):
		return effects.Pixels(float64(size))
	case size != at(side, 2*side) || 2*size != at(2*side, side):
		a.differences.add(false, "sizes a texture by the formula %s, which Noisemaker only comes near", d.Formula)
	}
	return effects.Dimension{Kind: effects.ScaledSize, N: float64(size) / side}
}
