package author

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// This file adapts passes to Noisemaker.

// utility is a program that does the work of a feature that Noisemaker lacks.
type utility struct{ name, text string }

var (
	copyUtility = utility{"copy", `@group(0) @binding(0) var source: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureLoad(source, vec2i(vec2f(uv.x, 1.0 - uv.y) * vec2f(textureDimensions(source))), 0);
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
func (a *adaptation) addUtility(u utility, other effects.Pass, source, target string) {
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
func (a *adaptation) adaptPass(original *effects.Pass) {
	_, program, _ := build(a.Definition, original)
	request := programRequest{supply: func(f shaders.Field) shaders.Supply { return a.supply(original, f) }}
	request.rewrite = original.StraightAlpha || a.needsRewriting(original, program)
	outputs := original.Outputs[:min(len(original.Outputs), program.Targets)]
	switch {
	case program.Compute != "":
		a.addPass(original, request, a.texturesIn(original.Outputs))
	case original.DrawMode == effects.DrawTriangles && len(outputs) > 1:
		// Noisemaker tests depth only in a pass with one target, so the triangles are drawn once for each.
		request.rewrite = true
		for i := range outputs {
			request.onlyTarget = i + 1
			a.addDraw(original, program, request, outputs[i:i+1])
		}
	case len(outputs) > 0:
		a.addDraw(original, program, request, outputs)
	}
}

// addDraw adds a draw, with the passes that give its targets what they would hold in Weft before and after it.
func (a *adaptation) addDraw(
	pass *effects.Pass, program *shaders.Program, r programRequest, outputs []effects.Binding,
) {
	covers := pass.DrawMode == effects.DrawFullScreen && program.FullScreen && !program.Discards &&
		pass.Blend == effects.Blend{}
	targets := a.texturesIn(outputs)
	drawn := slices.Clone(targets)
	for i, output := range outputs {
		name := targets[i].Value
		drawn[i].Value = a.standIn(pass, output.Value)
		switch {
		case covers:
		case pass.Clear:
			a.addClear(pass, output.Value, drawn[i].Value)
		case drawn[i].Value != name:
			a.addUtility(copyUtility, *pass, name, drawn[i].Value)
		case effects.IsShared(name) && !effects.IsShared(output.Value):
			a.addUtility(copyUtility, *pass, name, name) // The draw then finds the same in the other half of the pair.
		}
	}
	a.addPass(pass, r, drawn)
	for i, target := range targets {
		if drawn[i] != target {
			a.addUtility(copyUtility, *pass, drawn[i].Value, target.Value)
		}
	}
}

// addClear adds what clears the target of a pass, which the effect calls output.
func (a *adaptation) addClear(pass *effects.Pass, output, target string) {
	a.addUtility(clearUtility, *pass, "", target)
	if !effects.IsShared(target) {
		return
	}
	a.addUtility(clearUtility, *pass, "", target) // A shared texture is a pair, which each pass swaps.
	if slices.ContainsFunc(pass.Inputs, func(in effects.Binding) bool { return in.Value == output }) {
		a.differences.add(false, "clears a texture that it also reads, which Noisemaker cannot do")
	}
}

// standIn returns the texture that a pass draws to in place of one of its outputs. That is the output itself, unless
// the pass also reads it, or tests depth at another size than the program does.
func (a *adaptation) standIn(pass *effects.Pass, output string) string {
	name := a.textureName(output)
	t := textureNamed(a.Definition, output)
	if i := slices.IndexFunc(a.textures, func(t effects.Texture) bool { return t.Name == name }); i >= 0 {
		t = a.textures[i]
	}
	switch size := a.use.DepthSize; {
	case pass.DrawMode == effects.DrawTriangles && !reflect.DeepEqual(size, Size{t.Width, t.Height}):
		t.Name = "resized_" + name
		t.Width = size.Width
		t.Height = size.Height
		if isPreview := output == effects.OutputTex && a.Definition.Gives() == effects.MeshSignal; !isPreview {
			a.differences.add(false, "draws triangles at another size, because Noisemaker has one depth buffer")
		}
	case !effects.IsShared(name) && slices.Contains(feedsBack(a.Definition, pass), output):
		t.Name = "next_" + name
	default:
		return name
	}
	if !slices.ContainsFunc(a.textures, func(other effects.Texture) bool { return other.Name == t.Name }) {
		a.textures = append(a.textures, t)
	}
	return t.Name
}

// needsRewriting reports whether Noisemaker would give the author's text other values than Weft does.
func (a *adaptation) needsRewriting(pass *effects.Pass, program *shaders.Program) bool {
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

func (a *adaptation) addPass(original *effects.Pass, request programRequest, outputs []effects.Binding) {
	program := a.addProgram(original, request)
	// Every other uniform has been given its own name in the shader.
	constants := *original
	constants.Uniforms = slices.DeleteFunc(slices.Clone(original.Uniforms), func(b effects.Binding) bool {
		_, isConstant := effects.ConstantIn(b.Value)
		return !isConstant
	})
	pass := program.adapt(constants)
	pass.Inputs = a.texturesIn(pass.Inputs)
	pass.Outputs = outputs
	pass.Samplers = nil
	for _, r := range program.resources {
		if r.Kind == shaders.Sampler {
			pass.Samplers = append(pass.Samplers, effects.Binding{Key: r.newName, Value: a.sampler(original, r.Name)})
		}
	}
	if p, isOwn := a.Definition.ParamFor(pass.Count.Uniform); isOwn && countsPoints(&pass) && a.value(p).Num >= 1 {
		pass.Count = effects.Count{Fixed: int(a.value(p).Num)}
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
func (a *adaptation) sampler(pass *effects.Pass, name string) string {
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
