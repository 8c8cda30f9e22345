package shaderfile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// The built-in values that hosts of GLSL supply.
const (
	seconds      = effects.BuiltinPrefix + "seconds"
	deltaSeconds = effects.BuiltinPrefix + "deltaSeconds"
	frame        = effects.BuiltinPrefix + "frame"
	frameRate    = effects.BuiltinPrefix + "frameRate"
	date         = effects.BuiltinPrefix + "date"
	targetSize   = effects.BuiltinPrefix + "targetSize"
	pointer      = effects.BuiltinPrefix + "pointer"
	unitPointer  = effects.BuiltinPrefix + "unitPointer"
	pointerClick = effects.BuiltinPrefix + "pointerClick"
)

// valueOf returns a value of a type that has the given numbers, and zeros for any that are missing. A vector has
// size components.
func valueOf(t effects.Type, size int, numbers []float64) effects.Value {
	padded := make([]float64, max(size, 1))
	copy(padded, numbers)
	switch t {
	case effects.TypeBoolean:
		return effects.Bool(padded[0] != 0)
	case effects.TypeInt:
		return effects.Number(math.Trunc(padded[0]))
	case effects.TypeFloat:
		return effects.Number(padded[0])
	}
	return effects.Vector(padded...)
}

// uniformTypes gives the type of the control for each GLSL type that has one.
var uniformTypes = map[string]effects.Type{
	"float": effects.TypeFloat, "int": effects.TypeInt, "uint": effects.TypeInt, "bool": effects.TypeBoolean,
	"vec2": effects.TypeVec2, "ivec2": effects.TypeVec2, "uvec2": effects.TypeVec2, "bvec2": effects.TypeVec2,
	"vec3": effects.TypeVec3, "ivec3": effects.TypeVec3, "uvec3": effects.TypeVec3, "bvec3": effects.TypeVec3,
	"vec4": effects.TypeVec4, "ivec4": effects.TypeVec4, "uvec4": effects.TypeVec4, "bvec4": effects.TypeVec4,
	"mat3": effects.TypeMat3,
}

// declaredUniforms lists the uniforms that the author of a source declares, up to the limit.
func (b *builder) declaredUniforms(source shaders.Source) []shaders.Uniform {
	if !slices.ContainsFunc(source.Files(), func(f shaders.File) bool { return strings.Contains(f.Text, "uniform") }) {
		return nil
	}
	uniforms, _ := shaders.DeclaredUniforms(source) // Building the shader reports the same faults.
	if len(uniforms) > maxInputs {
		b.errorf(uniforms[maxInputs].Span, "limit", "there are more uniforms than the limit of %d", maxInputs)
		return nil
	}
	return uniforms
}

// isPicture reports whether a uniform is a sampler that a port can supply.
func isPicture(u shaders.Uniform) bool {
	return strings.HasPrefix(u.Type, "sampler") && u.Type != "sampler3D" && u.Length == 0
}

// addControl adds the parameter for a uniform that the host does not supply, unless there is one.
func (b *builder) addControl(u shaders.Uniform) {
	if _, exists := b.def.Param(u.Name); exists {
		return
	}
	numbers := u.Default
	if numbers == nil {
		numbers = commentedDefault(u)
	}
	t := uniformTypes[u.Type]
	if t == "" || u.Length > 0 {
		if numbers != nil { // No control can edit it, but it must still have its initial value.
			p := effects.NewParam(u.Name, effects.TypeVec4, effects.Vector(numbers...), u.Span)
			p.UI.Control = effects.NoControl
			b.def.Params = append(b.def.Params, p)
		}
		return
	}
	size := t.Components()
	if (u.Type == "vec3" || u.Type == "vec4") && effects.NamesColor(u.Name) {
		t = effects.TypeColor
	}
	p := effects.NewParam(u.Name, t, valueOf(t, size, numbers), u.Span)
	if t != effects.TypeColor && t != effects.TypeBoolean {
		p.GuessRange()
	}
	if size > 0 && strings.ContainsAny(u.Type[:1], "iub") { // The components of an ivec, a uvec or a bvec are whole.
		p.Step = effects.Number(1)
	}
	if !strings.HasPrefix(strings.TrimSpace(u.Comment), "=") {
		p.UI.Hint = strings.TrimSpace(u.Comment)
	}
	b.def.Params = append(b.def.Params, p)
}

// commentedDefault returns the value in a comment such as "= vec2(0.5)", or nil. Words may follow the value.
func commentedDefault(u shaders.Uniform) []float64 {
	text, ok := strings.CutPrefix(strings.TrimSpace(u.Comment), "=")
	if !ok {
		return nil
	}
	text, _, _ = strings.Cut(text, ";")
	text, _, _ = strings.Cut(strings.TrimSpace(text), "//")
	firstWord, _, _ := strings.Cut(text, " ")
	firstCall := text[:strings.IndexByte(text, ')')+1]
	for _, value := range []string{text, cmp.Or(firstCall, strings.TrimRight(firstWord, ","))} {
		declaration := "uniform " + u.Type + " value = " + u.Type + "(" + value + ");"
		uniforms, _ := shaders.DeclaredUniforms(shaders.Source{Language: shaders.GLSL, Text: declaration})
		if len(uniforms) == 1 && uniforms[0].Default != nil {
			return uniforms[0].Default
		}
	}
	return nil
}
