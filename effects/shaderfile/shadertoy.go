package shaderfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

const shadertoyPrelude = "#version 300 es\n#define HW_PERFORMANCE 1\n" + hostPrelude

// panoramaPrelude lets code read any channel as a cube map, since code alone does not say which channels are.
const panoramaPrelude = `vec2 weft_panorama(vec3 d) {
	return vec2(atan(d.x, -d.z), 2.0 * asin(normalize(d).y)) / radians(360.0) + 0.5;
}
vec4 texture(sampler2D s, vec3 d) { return textureLod(s, weft_panorama(d), 0.0); }
vec4 texture(sampler2D s, vec3 d, float bias) { return textureLod(s, weft_panorama(d), max(bias, 0.0)); }
vec4 textureCube(sampler2D s, vec3 d) { return texture(s, d); }
vec4 textureLod(sampler2D s, vec3 d, float level) { return textureLod(s, weft_panorama(d), level); }
`

// shadertoyEpilogue is a format whose argument is the alpha of the result.
const shadertoyEpilogue = `void main() {
	vec4 weft_colour = vec4(0.0);
	mainImage(weft_colour, gl_FragCoord.xy);
	gl_FragColor = vec4(weft_colour.rgb, %s);
}
`

// The sizes that Shadertoy gives to these channels.
const (
	soundWidth, soundHeight       = 512, 2
	keyboardWidth, keyboardHeight = 256, 3
)

// shadertoyShader is the tabs of a Shadertoy shader, while its definition is made.
type shadertoyShader struct {
	*builder
	common   *shaders.Source
	textures map[string]string      // those of buffers, sound, the keyboard and files, by what a channel calls them
	ports    map[string]sampledPort // by what a channel calls them
}

func (b *builder) loadShadertoy(tabs []tab) {
	b.tag("shadertoy")
	s := shadertoyShader{builder: b, textures: map[string]string{}, ports: map[string]sampledPort{}}
	var drawn []tab
	for _, name := range tabNames {
		i := slices.IndexFunc(tabs, func(t tab) bool { return t.name == name })
		switch {
		case i < 0:
			continue
		case name == commonTab:
			source := b.source(tabs[i].file, tabs[i].code)
			s.common = &source
			continue
		case name != imageTab:
			s.textures[name] = b.addTexture(effects.Texture{
				Name: effects.ToName(name), Span: b.def.Span, Format: floatFormat, Persistent: true,
			})
		}
		drawn = append(drawn, tabs[i])
	}
	// The Image tab is built first, so that its first channel becomes the main input. It is drawn last.
	s.addTab(drawn[len(drawn)-1])
	for _, t := range drawn[:len(drawn)-1] {
		s.addTab(t)
	}
	b.def.Passes = append(b.def.Passes[1:], b.def.Passes[0])
}

func (s *shadertoyShader) addTab(t tab) {
	source := s.source(t.file, t.code)
	if s.common != nil {
		source.Before = []shaders.File{{Name: s.common.File, Text: s.common.Text}}
		source.Included = slices.Concat(source.Included, s.common.Included)
	}
	source.Prelude = shadertoyPrelude
	source.Epilogue = fmt.Sprintf(shadertoyEpilogue, "weft_colour.a")
	if t.name == imageTab {
		source.Epilogue = fmt.Sprintf(shadertoyEpilogue, "1.0")
	}
	pass := s.newPass(t.name, t.name, cmp.Or(s.textures[t.name], effects.OutputTex))

	words := sourceWords(source)
	sizes := make([]string, channelCount)
	for i, c := range t.channels {
		name := fmt.Sprint("iChannel", i)
		sizes[i] = "vec3(0.0)"
		if words[name] || words["iChannelResolution"] && c.kind != unsetChannel {
			source.Prelude += fmt.Sprintf("uniform %s %s;\n", c.glslType(), name)
			s.bindChannel(&pass, name, c)
			if c.kind != volumeChannel {
				sizes[i] = fmt.Sprintf("vec3(vec2(textureSize(%s, 0)), 1.0)", name)
			}
		}
	}
	if len(pass.Inputs) > 0 {
		source.Prelude += panoramaPrelude
	}
	variables := maps.Clone(hostVariables)
	variables["iChannelResolution"] = "vec3 iChannelResolution[4] = vec3[4](" + strings.Join(sizes, ", ") + ");"
	if words["iFrame"] && s.hasPersistentBuffer() {
		variables["iFrame"] = "uniform sampler2D " + counterSampler + "; int iFrame = " + countedFrame + ";"
		bind(&pass, counterSampler, s.counter(), effects.NearestWord)
	}
	supplyVariables(&source, variables)
	for _, u := range s.supplyUniforms(&pass, s.declaredUniforms(source)) {
		if _, isBound := effects.Lookup(pass.Inputs, u.Name); !isBound {
			s.bindChannel(&pass, u.Name, channel{})
		}
	}
	s.addPass(pass, source)
}

// bindChannel makes a sampler of a pass read what its channel holds.
func (s *shadertoyShader) bindChannel(pass *effects.Pass, sampler string, c channel) {
	filter := cmp.Or(c.filter, effects.LinearWord)
	switch c.kind {
	case volumeChannel:
		s.warnf(c.at, "unsupported", "%s is a volume, which comes with Shadertoy alone, so it is empty", sampler)
	case unsetChannel, portChannel, cubeChannel:
		wrap := cmp.Or(c.wrap, effects.RepeatWord)
		name := cmp.Or(c.name, sampler)
		port, exists := s.ports[name]
		if !exists {
			port = s.addSampledPort(name, filter, wrap)
			s.ports[name] = port
		}
		if port.filter != filter || port.wrap != wrap {
			port.words = filter + " " + wrap // This tab reads the picture in a way of its own.
		}
		bind(pass, sampler, port.texture, port.words)
	case fileChannel:
		bind(pass, sampler, s.texture(sampler, c), filter+" "+cmp.Or(c.wrap, effects.RepeatWord))
	default:
		bind(pass, sampler, s.texture(sampler, c), filter+" "+cmp.Or(c.wrap, effects.ClampWord))
	}
}

// texture returns the texture of a channel that is not a port. It declares the texture when it is first used.
func (s *shadertoyShader) texture(sampler string, c channel) string {
	if name, exists := s.textures[c.name]; exists {
		return name
	}
	switch c.kind {
	case soundChannel:
		s.textures[c.name] = s.addSound(c.name, effects.BothTexture, soundWidth, soundHeight, c.at)
	case fileChannel:
		s.textures[c.name] = s.addPicture(sampler, c.name, c.at)
	default:
		// No key is ever down, and a buffer that has no tab is never drawn.
		if c.kind == bufferChannel {
			s.warnf(c.at, "unknown-texture", "%s reads %s, which has no code, so it is empty", sampler, c.name)
		}
		s.textures[c.name] = s.addTexture(effects.Texture{
			Name: effects.ToName(c.name), Span: c.at, Format: byteFormat,
			Width: effects.Pixels(keyboardWidth), Height: effects.Pixels(keyboardHeight),
		})
	}
	return s.textures[c.name]
}
