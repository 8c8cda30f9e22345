package author

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/shaders"
)

// This file adapts passes to Noisemaker.

// utility is a program that does the work of a feature that Noisemaker lacks.
type utility struct{ name, text string }

var (
	copyUtility = utility{"copy", `@group(0) @binding(0) var source: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(source, vec2i(position.xy), 0);
}
`}
	clearUtility = utility{"clear", `// Noisemaker cannot run a shader that binds nothing.
@group(0) @binding(0) var<uniform> resolution: vec2f;

@fragment
fn main() -> @location(0) vec4f {
    return vec4f(0.0 * resolution.x);
}
`}
)

// addUtility adds a pass that draws a utility from source, which may be "", to target. It runs whenever another does.
func (a *adapter) addUtility(u utility, other effects.Pass, source, target string) {
	pass := effects.Pass{
		Name: fmt.Sprint(u.name, len(a.passes)), Program: u.name, Span: a.Definition.Span, Repeat: 1,
		Outputs: []effects.Binding{{Key: "color", Value: target}}, RunIf: other.RunIf, SkipIf: other.SkipIf,
	}
	if source != "" {
		pass.Inputs = []effects.Binding{{Key: "source", Value: source}}
	}
	pass.Program = a.programName(&pass, u.text)
	a.addText(pass.Program, u.text, &pass, shaders.Options{})
	a.passes = append(a.passes, pass)
}

// adaptPass adds the passes that do the work of one.
func (a *adapter) adaptPass(original *effects.Pass) {
	_, program, _ := build(a.Definition, original)
	outputs := original.Outputs
	if program.Compute == "" {
		outputs = outputs[:min(len(outputs), program.Targets)]
		if len(outputs) == 0 {
			return
		}
		a.prepareTargets(original, program, outputs)
	}
	request := programRequest{supply: func(f shaders.Field) shaders.Supply { return a.supply(original, f) }}
	request.rewrite = original.StraightAlpha || a.needsRewriting(original, program)
	if original.DrawMode != effects.DrawTriangles || len(outputs) == 1 {
		a.addPass(original, request, outputs)
		return
	}
	// Noisemaker tests depth only in a pass with one target, so the triangles are drawn once for each.
	request.rewrite = true
	for i := range outputs {
		request.onlyTarget = i + 1
		a.addPass(original, request, outputs[i:i+1])
	}
}

// prepareTargets gives the targets of a draw what they would hold in Weft, if the draw does not replace it all.
func (a *adapter) prepareTargets(pass *effects.Pass, program *shaders.Program, outputs []effects.Binding) {
	isFullScreen := pass.DrawMode == effects.DrawFullScreen && program.FullScreen
	if isFullScreen && !program.Discards && pass.Blend == (effects.Blend{}) {
		return
	}
	for _, output := range outputs {
		name := a.textureName(output.Value)
		readsIt := slices.ContainsFunc(pass.Inputs, func(in effects.Binding) bool { return in.Value == output.Value })
		switch {
		case pass.Clear && effects.IsShared(name) && readsIt:
			a.differences.add(false, "clears a texture that it also reads, which Noisemaker cannot do")
		case pass.Clear && effects.IsShared(name):
			// A shared texture is a pair, which each pass swaps.
			a.addUtility(clearUtility, *pass, "", name)
			a.addUtility(clearUtility, *pass, "", name)
		case pass.Clear:
			a.addUtility(clearUtility, *pass, "", name)
		case effects.IsShared(name) && !effects.IsShared(output.Value):
			a.addUtility(copyUtility, *pass, name, name)
		}
	}
}

// needsRewriting reports whether Noisemaker would give the author's text other values than Weft does.
func (a *adapter) needsRewriting(pass *effects.Pass, program *shaders.Program) bool {
	needs := a.Definition.Programs[pass.Program].Source.Language == shaders.GLSL ||
		program.Uniforms.Size == 0 && program.Resources == nil
	for _, f := range program.Uniforms.Fields {
		// Noisemaker writes a switch as an integer, unless it is in a struct.
		p, isParam := a.Definition.ParamFor(f.Name)
		isSwitch := isParam && p.Type == effects.TypeBoolean && f.Type == shaders.F32 && program.IsVariable(f)
		if a.supply(pass, f) != (shaders.Supply{Uniform: f.Name}) || isSwitch {
			needs = true
		}
	}
	return needs
}

func (a *adapter) addPass(original *effects.Pass, request programRequest, outputs []effects.Binding) {
	program := a.addProgram(original, request)
	// Every other uniform has been given its own name in the shader.
	constants := *original
	constants.Uniforms = slices.DeleteFunc(slices.Clone(original.Uniforms), func(b effects.Binding) bool {
		_, isConstant := effects.ConstantIn(b.Value)
		return !isConstant
	})
	pass := program.adapt(constants)
	pass.Inputs = a.texturesIn(pass.Inputs)
	pass.Outputs = a.texturesIn(outputs)
	pass.Samplers = nil
	for _, r := range program.resources {
		if r.Kind == shaders.Sampler {
			pass.Samplers = append(pass.Samplers, effects.Binding{Key: r.newName, Value: a.sampler(original, r.Name)})
		}
	}
	if pass.DrawMode == effects.DrawQuad {
		pass.DrawMode = effects.DrawBillboards
		pass.Count = effects.Count{Fixed: 1}
	}
	if request.onlyTarget > 1 {
		pass.Name = fmt.Sprint(pass.Name, request.onlyTarget)
	}
	a.programs = append(a.programs, program)
	a.passes = append(a.passes, pass)
}

// sampler returns the name of the sampler of Noisemaker's that is most like one of a pass.
func (a *adapter) sampler(pass *effects.Pass, name string) string {
	const linearClamped = "default"
	s := a.Definition.Sampler(pass, name, a.value)
	asksForLinear := func(in effects.Binding) bool {
		filter := a.Definition.Sampler(pass, in.Key, a.value).Filter
		return filter != "" && filter != effects.NearestWord
	}
	isLinear := s.Filter != effects.NearestWord && (s.Filter != "" || slices.ContainsFunc(pass.Inputs, asksForLinear))
	if s.Filter == effects.MipmapWord {
		a.differences.add(false, mipmapDifference)
	}
	if s.Wrap == effects.Mirror || s.Wrap == effects.Repeat && !isLinear {
		a.differences.add(false, "has a sampler that mirrors, or that repeats unfiltered, which Noisemaker lacks")
	}
	switch {
	case s.Wrap == effects.Repeat:
		return effects.RepeatWord
	case isLinear:
		return linearClamped
	}
	return effects.NearestWord
}

// supply says how Noisemaker is to give a uniform of a pass its value.
func (a *adapter) supply(pass *effects.Pass, f shaders.Field) shaders.Supply {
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
func (a *adapter) supplyBuiltin(pass *effects.Pass, f shaders.Field, name string) shaders.Supply {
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
func (a *adapter) targetSize(pass *effects.Pass) string {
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
	return side(a.plainDimension(target.Width, false), "$.x") + ", " + side(a.plainDimension(target.Height, true), "$.y")
}

// plainDimension returns a dimension that has no formula. Most formulas give a fixed size, or a share of the screen.
func (a *adapter) plainDimension(d effects.Dimension, isHeight bool) effects.Dimension {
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
		return effects.Dimension{Kind: effects.FixedSize, N: float64(size)}
	case size != at(side, 2*side) || 2*size != at(2*side, side):
		a.differences.add(false, "sizes a texture by the formula %s, which Noisemaker only comes near", d.Formula)
	}
	return effects.Dimension{Kind: effects.ScaledSize, N: float64(size) / side}
}
