package shaderfile

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// This file has what Shadertoy, glslViewer and GLSL Sandbox give to a shader. Shaders are often carried from one of
// these to another, so each may use the names of all.

// hostUniforms gives the built-in value of each uniform that the hosts supply, if a shader declares it.
var hostUniforms = map[string]string{
	"time": seconds, "resolution": targetSize, "mouse": unitPointer, // GLSL Sandbox
	"u_time": seconds, "u_resolution": targetSize, "u_mouse": pointer, // glslViewer
	"u_delta": deltaSeconds, "u_frame": frame,

	"weft_seconds": seconds, "weft_delta": deltaSeconds, "weft_frame": frame, "weft_rate": frameRate,
	"weft_size": targetSize, "weft_date": date, "weft_click": pointerClick,
}

// hostPrelude declares the uniforms from which the hostVariables are computed.
const hostPrelude = `uniform float weft_seconds, weft_delta, weft_rate;
uniform int weft_frame;
uniform vec2 weft_size;
uniform vec4 weft_date, weft_click;
`

// hostVariables gives the declaration of each value that is not simply a uniform. These hosts count months from 0.
var hostVariables = map[string]string{
	"iResolution":     "vec3 iResolution = vec3(weft_size, 1.0);",
	"iTime":           "float iTime = weft_seconds;",
	"iGlobalTime":     "float iGlobalTime = weft_seconds;",
	"iTimeDelta":      "float iTimeDelta = weft_delta;",
	"iFrame":          "int iFrame = weft_frame;",
	"iFrameRate":      "float iFrameRate = weft_rate;",
	"iMouse":          "vec4 iMouse = weft_click;",
	"iDate":           "vec4 iDate = weft_date - vec4(0.0, 1.0, 0.0, 0.0);",
	"iSampleRate":     "const float iSampleRate = 44100.0;",
	"iChannelTime":    "float iChannelTime[4] = float[4](weft_seconds, weft_seconds, weft_seconds, weft_seconds);",
	"u_date":          "vec4 u_date = weft_date - vec4(0.0, 1.0, 0.0, 0.0);",
	"surfaceSize":     "vec2 surfaceSize = weft_size / weft_size.y;",
	"surfacePosition": "vec2 surfacePosition = (gl_FragCoord.xy - 0.5 * weft_size) / weft_size.y;",
}

// inputDeclaration matches the declaration of one uniform or varying, and captures its type and its name.
var inputDeclaration = regexp.MustCompile(
	`\b(?:uniform|varying|in)\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)\s+(\w+)\s*(?:\[\s*\w*\s*\])?\s*;`)

// supplyVariables adds to a source's prelude those of the variables that it uses. If the author declares one as an
// input with the same type, that declaration is taken out. With another type, it stays a uniform of the author's.
func supplyVariables(source *shaders.Source, variables map[string]string) {
	words := sourceWords(*source)
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if words[name] {
			source.Prelude += variables[name] + "\n"
		}
	}
	undeclare := func(text string) string {
		return inputDeclaration.ReplaceAllStringFunc(text, func(declaration string) string {
			match := inputDeclaration.FindStringSubmatch(declaration)
			if strings.Contains(variables[match[2]], match[1]+" "+match[2]) {
				return blank(declaration)
			}
			return declaration
		})
	}
	source.Text = undeclare(source.Text)
	for _, files := range []*[]shaders.File{&source.Included, &source.Before} {
		*files = slices.Clone(*files)
		for i := range *files {
			(*files)[i].Text = undeclare((*files)[i].Text)
		}
	}
}

// retypedUniforms gives the built-in value of a host's variable that an author declares with a type of their own.
var retypedUniforms = map[string]string{
	"iResolution": targetSize, "iMouse": pointerClick, "iFrame": frame,
}

func sourceWords(source shaders.Source) map[string]bool {
	var texts []string
	for _, file := range source.Files() {
		texts = append(texts, file.Text)
	}
	return wordsOf(texts...)
}

// supplyUniforms maps the host's uniforms in a pass, and makes controls of the author's other values.
// It returns the author's samplers.
func (b *builder) supplyUniforms(pass *effects.Pass, uniforms []shaders.Uniform) (samplers []shaders.Uniform) {
	for _, name := range slices.Sorted(maps.Keys(hostUniforms)) {
		if strings.HasPrefix(name, "weft_") {
			pass.Uniforms = append(pass.Uniforms, effects.Binding{Key: name, Value: hostUniforms[name]})
		}
	}
	for _, u := range uniforms {
		switch builtin := cmp.Or(hostUniforms[u.Name], retypedUniforms[u.Name]); {
		case builtin != "" && u.Default == nil && !isPicture(u):
			pass.Uniforms = append(pass.Uniforms, effects.Binding{Key: u.Name, Value: builtin})
		case isPicture(u):
			samplers = append(samplers, u)
		default:
			b.addControl(u)
		}
	}
	return samplers
}

// sampledPort is a port, with the two parameters that say how it is sampled.
type sampledPort struct {
	texture      string
	filter, wrap string // the defaults
	words        string // the sampler that follows the parameters
}

// addSampledPort adds a port whose filter and wrap the user can choose.
func (b *builder) addSampledPort(name, filter, wrap string) sampledPort {
	menu := func(suffix, start string, words ...string) string {
		index := effects.Number(float64(slices.Index(words, start)))
		p := effects.NewParam(b.freeName(name+suffix), effects.TypeInt, index, b.def.Span)
		for i, word := range words {
			p.Choices = append(p.Choices, effects.Choice{Name: word, Value: effects.Number(float64(i))})
		}
		p.Random.Chance = effects.Number(0)
		p.UI.Label = fmt.Sprint(name, " ", strings.ToLower(suffix))
		p.UI.Control = effects.DropdownControl
		p.UI.Category = "channels"
		b.def.Params = append(b.def.Params, p)
		return p.Name
	}
	port := sampledPort{texture: b.addPort(name, name, b.def.Span), filter: filter, wrap: wrap}
	port.words = menu("Filter", filter, effects.NearestWord, effects.LinearWord, effects.MipmapWord) + " " +
		menu("Wrap", wrap, effects.ClampWord, effects.RepeatWord, effects.MirrorWord)
	return port
}
