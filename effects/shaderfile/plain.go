package shaderfile

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// maxViewerBuffers is the limit on each kind of glslViewer's buffers.
const maxViewerBuffers = 16

// backBuffers are the samplers through which a GLSL Sandbox shader reads its last frame.
var backBuffers = []string{"backbuffer", "backBuffer", "bb", "u_backbuffer"}

// These wrap a shader's main function, so that its picture is opaque.
const (
	opaquePrelude  = "#define main weft_main\n"
	opaqueEpilogue = "#undef main\nvoid main() { weft_main(); gl_FragColor.a = 1.0; }\n"
)

// sizeUniform matches the uniform in which glslViewer gives the size of a picture, and captures the sampler.
var sizeUniform = regexp.MustCompile(`^(\w+)Resolution$`)

// plainShader is a shader with a main function of its own, while its definition is made.
type plainShader struct {
	*builder
	source shaders.Source
	words  map[string]bool
	inputs effects.Pass // only its Inputs and Samplers, which all passes share
}

// viewerBuffer is a buffer of glslViewer, which the shader draws while a macro is defined.
type viewerBuffer struct{ texture, macro string }

// loadPlain loads a shader for glslViewer, GLSL Sandbox or no host in particular.
func (b *builder) loadPlain(text string) {
	b.describe(text)
	b.tag("glsl")
	s := plainShader{builder: b, source: b.source(b.job.Definition, text)}
	s.words = sourceWords(s.source)
	s.source.Prelude = hostPrelude
	supplyVariables(&s.source, hostVariables)
	buffers := s.addBuffers()
	uniforms := s.uniforms(buffers)
	isSandbox := s.words["surfacePosition"] || slices.ContainsFunc(uniforms, func(u shaders.Uniform) bool {
		return u.Name == "resolution" || u.Name == "time"
	})

	target := effects.OutputTex
	for _, u := range b.supplyUniforms(&s.inputs, s.supplySizes(uniforms)) {
		switch _, isBound := effects.Lookup(s.inputs.Inputs, u.Name); {
		case isBound:
		case slices.Contains(backBuffers, u.Name) && target == effects.OutputTex:
			target = b.addTexture(effects.Texture{Name: u.Name, Span: u.Span, Format: byteFormat, Persistent: true})
			bind(&s.inputs, u.Name, target, effects.NearestWord)
		default:
			port := b.addSampledPort(u.Name, effects.LinearWord, effects.ClampWord)
			bind(&s.inputs, u.Name, port.texture, port.words)
		}
	}
	for _, buffer := range buffers {
		s.addDraw(buffer.texture, "buffers", buffer.texture, effects.NewDefine(buffer.macro, effects.Number(1)))
	}
	// GLSL Sandbox ignores alpha, so its shaders often leave any value there.
	opaque := isSandbox && b.def.InputName == ""
	if opaque && target == effects.OutputTex {
		s.source.Prelude += opaquePrelude
		s.source.Epilogue = opaqueEpilogue
	}
	s.addDraw("main", "main", target)
	if target != effects.OutputTex {
		b.addOutputPass(target, opaque)
	}
}

// addBuffers declares the buffers of glslViewer that the shader uses, in the order in which they are drawn.
func (s *plainShader) addBuffers() (buffers []viewerBuffer) {
	for _, kind := range []struct{ sampler, macro string }{
		{"u_buffer", "BUFFER_"}, {"u_doubleBuffer", "DOUBLE_BUFFER_"},
	} {
		for i := range maxViewerBuffers {
			sampler := fmt.Sprint(kind.sampler, i)
			if macro := fmt.Sprint(kind.macro, i); s.words[macro] {
				texture := s.addTexture(effects.Texture{Name: sampler, Span: s.def.Span, Format: floatFormat})
				bind(&s.inputs, sampler, texture, effects.LinearWord)
				buffers = append(buffers, viewerBuffer{texture, macro})
			}
		}
	}
	return buffers
}

// uniforms lists the uniforms that the shader declares in any of its passes.
func (s *plainShader) uniforms(buffers []viewerBuffer) []shaders.Uniform {
	all := s.declaredUniforms(s.source)
	for _, buffer := range buffers {
		source := s.source
		source.Prelude += "#define " + buffer.macro + " 1\n"
		for _, u := range s.declaredUniforms(source) {
			if !slices.ContainsFunc(all, func(known shaders.Uniform) bool { return known.Name == u.Name }) {
				all = append(all, u)
			}
		}
	}
	return all
}

// supplySizes supplies the uniforms that give the size of a picture, and returns the other uniforms.
func (s *plainShader) supplySizes(uniforms []shaders.Uniform) []shaders.Uniform {
	variables := map[string]string{}
	for _, u := range uniforms {
		match := sizeUniform.FindStringSubmatch(u.Name)
		isSampler := func(other shaders.Uniform) bool { return other.Name == match[1] && other.Type == "sampler2D" }
		if match != nil && u.Type == "vec2" && slices.ContainsFunc(uniforms, isSampler) {
			const declaration = "uniform sampler2D %s; vec2 %s = vec2(textureSize(%[1]s, 0));"
			variables[u.Name] = fmt.Sprintf(declaration, match[1], u.Name)
		}
	}
	supplyVariables(&s.source, variables)
	supplied := slices.Collect(maps.Keys(variables))
	return slices.DeleteFunc(uniforms, func(u shaders.Uniform) bool { return slices.Contains(supplied, u.Name) })
}

func (s *plainShader) addDraw(name, program, target string, defines ...shaders.Define) {
	pass := s.newPass(name, program, target)
	pass.Inputs = s.inputs.Inputs
	pass.Samplers = s.inputs.Samplers
	pass.Uniforms = s.inputs.Uniforms
	pass.Defines = defines
	s.addPass(pass, s.source)
}
