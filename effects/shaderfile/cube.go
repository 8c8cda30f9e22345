package shaderfile

import (
	"fmt"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/shaders"
)

const cubeFaces = 6

// panoramaHeight is the height, in pixels, of the panorama that stands for a cube map. It is twice as wide.
const panoramaHeight = 1024

// cubeShader draws the six faces of a cube map as the panorama that a samplerCube reads. Each face is looked up as
// OpenGL defines it, with its top row first.
const cubeShader = `
uniform sampler2D face0, face1, face2, face3, face4, face5;
uniform vec2 size;

vec2 onFace(float s, float t, float distance) { return vec2(s, -t) / abs(distance) * 0.5 + 0.5; }

void main() {
	vec2 angles = (gl_FragCoord.xy / size - 0.5) * radians(vec2(360.0, 180.0));
	vec3 d = vec3(cos(angles.y) * sin(angles.x), sin(angles.y), -cos(angles.y) * cos(angles.x));
	vec3 a = abs(d);
	if (a.x >= max(a.y, a.z)) {
		vec2 uv = onFace(-d.z * sign(d.x), -d.y, d.x);
		gl_FragColor = d.x > 0.0 ? textureLod(face0, uv, 0.0) : textureLod(face1, uv, 0.0);
	} else if (a.y >= a.z) {
		vec2 uv = onFace(d.x, d.z * sign(d.y), d.y);
		gl_FragColor = d.y > 0.0 ? textureLod(face2, uv, 0.0) : textureLod(face3, uv, 0.0);
	} else {
		vec2 uv = onFace(d.x * sign(d.z), -d.y, d.z);
		gl_FragColor = d.z > 0.0 ? textureLod(face4, uv, 0.0) : textureLod(face5, uv, 0.0);
	}
}
`

// addCube adds the pass that makes a panorama of six imported pictures, and returns its texture.
func (b *builder) addCube(name string, paths *tree.Node) string {
	panorama := b.addTexture(effects.Texture{
		Name: name, Span: paths.Span, Format: byteFormat,
		Width: effects.Pixels(2 * panoramaHeight), Height: effects.Pixels(panoramaHeight),
	})
	pass := b.newPass(panorama, "cube", panorama)
	pass.Uniforms = []effects.Binding{{Key: "size", Value: targetSize}}
	for i, file := range paths.Children {
		face := fmt.Sprint("face", i)
		bind(&pass, face, b.addPicture(name+"_"+face, textOf(file), file.Span), effects.LinearWord)
	}
	b.addPass(pass, shaders.Source{Language: shaders.GLSL, File: "<cube>", Text: cubeShader})
	return panorama
}
