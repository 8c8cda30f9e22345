package shaderfile

import "github.com/weft/weft/effects"

// transitionTag is the tag of an effect that goes from the picture on its main input to that on its first port, as its
// parameter "progress" goes from 0 to 1.
const transitionTag = "transition"

const transitionPrelude = `uniform sampler2D weft_from, weft_to;
uniform vec2 weft_size;
uniform float progress;
float ratio = weft_size.x / weft_size.y;
vec4 getFromColor(vec2 uv) { return texture2D(weft_from, uv); }
vec4 getToColor(vec2 uv) { return texture2D(weft_to, uv); }
`

const transitionEpilogue = "void main() { gl_FragColor = transition(gl_FragCoord.xy / weft_size); }\n"

func (b *builder) loadTransition(text string) {
	b.describe(text)
	b.tag(transitionTag, "blend")
	source := b.source(b.job.Definition, text)
	source.Prelude = transitionPrelude
	source.Epilogue = transitionEpilogue

	pass := b.newPass("main", "main", effects.OutputTex)
	pass.Uniforms = []effects.Binding{{Key: "weft_size", Value: targetSize}}
	for _, name := range []string{"from", "to"} {
		bind(&pass, "weft_"+name, b.addPort(name, name, b.def.Span), effects.LinearWord)
	}
	progress := effects.NewParam("progress", effects.TypeFloat, effects.Number(0.5), b.def.Span)
	progress.Min = effects.Number(0)
	progress.Max = effects.Number(1)
	b.def.Params = append(b.def.Params, progress)
	for _, u := range b.declaredUniforms(source) {
		if isPicture(u) {
			bind(&pass, u.Name, b.addPort(u.Name, u.Name, u.Span), effects.LinearWord)
		} else {
			b.addControl(u)
		}
	}
	b.addPass(pass, source)
}
