package shaderfile

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// A shader with persistent buffers usually fills them in frame 0, but its node may be added while the playhead is
// anywhere. So such a shader is given the number of frames that it has drawn, and not the playhead's frame. The count
// is a texel of state like the buffers, and so it is reset and restored together with them.

const (
	counterSampler = "weft_counter"
	// countedFrame is the GLSL expression for the count.
	countedFrame = "int(texelFetch(" + counterSampler + ", ivec2(0), 0).r)"

	counterShader = "uniform sampler2D " + counterSampler + ";\n" +
		"void main() { gl_FragColor = vec4(" + countedFrame + " + 1); }\n"
)

func (b *builder) hasPersistentBuffer() bool {
	return slices.ContainsFunc(b.def.Textures, func(t effects.Texture) bool { return t.Persistent })
}

// counter returns the texture that counts frames. It declares the texture at the first call.
func (b *builder) counter() string {
	if b.counterTexture == "" {
		b.counterTexture = b.addTexture(effects.Texture{
			Name: "frames", Span: b.def.Span, Format: floatFormat, Persistent: true,
			Width: effects.Pixels(1), Height: effects.Pixels(1),
		})
	}
	return b.counterTexture
}

// addCounterPass ends the effect with the pass that counts the frame, if any pass reads the count.
func (b *builder) addCounterPass() {
	if b.counterTexture == "" {
		return
	}
	pass := b.newPass("count", "counter", b.counterTexture)
	bind(&pass, counterSampler, b.counterTexture, effects.NearestWord)
	b.addPass(pass, shaders.Source{Language: shaders.GLSL, File: "<counter>", Text: counterShader})
}
