// Package graphtest makes random documents for property tests, and describes documents so that tests can compare them.
package graphtest

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// Catalog returns a few effects that together have every kind of parameter, port and signal. Their shaders are
// valid and read all that they are given, but their pictures have no meaning.
var Catalog = sync.OnceValue(func() *effects.Catalog {
	speed := number("speed", effects.TypeFloat, 1, -5, 5)
	size := choices(number("volumeSize", effects.TypeInt, 16, 16, 32),
		effects.Choice{Name: "x16", Value: effects.Number(16)},
		effects.Choice{Name: "x32", Value: effects.Number(32)})
	corners := param("corners", effects.TypeVec4, effects.Vector(0, 0, 1, 1))
	corners.UI.ExactVector = true
	channel := choices(param("channel", effects.TypeMember, effects.Number(0)), effects.Numbered("r", "g", "b", "a")...)
	channel.Enum = "channel"
	mask := param("mask", effects.TypeSurface, effects.Text("none"))
	mask.ColorModeUniform = "masked"
	noiseType := choices(param("type", effects.TypeInt, effects.Number(0)),
		effects.Numbered("linear", "cell scale", "seed", "3d", "o2")...)
	justify := choices(param("justify", effects.TypeString, effects.Text("left")),
		effects.Choice{Name: "left", Value: effects.Text("left")},
		effects.Choice{Name: "right", Value: effects.Text("right")})
	tex := param("tex", effects.TypeSurface, effects.Text("none"))
	source := param("source", effects.TypeVolume, effects.Text("vol0"))

	defs := []*effects.Definition{
		effect("synth.noise", "> outputTex",
			number("scale", effects.TypeFloat, 10, 1, 100),
			speed,
			number("octaves", effects.TypeInt, 2, 1, 8),
			param("ridges", effects.TypeBoolean, effects.Bool(false)),
			noiseType),
		effect("classicNoisedeck.noise", "> outputTex", number("seed", effects.TypeInt, 1, 1, 100)),
		effect("synth.solid", "> outputTex", param("color", effects.TypeColor, effects.Vector(0.5, 0.5, 0.5))),
		effect("filter.blur", "inputTex > outputTex", number("radius", effects.TypeFloat, 2, 0, 50), channel),
		effect("filter.warp", "inputTex > outputTex", corners, param("shift", effects.TypeVec2, effects.Vector(0, 0))),
		effect("filter.light", "inputTex height > outputTex",
			param("height", effects.TypeSurface, effects.Text(effects.InputTex)),
			param("direction", effects.TypeVec3, effects.Vector(0, 0, 1))),
		effect("filter.text", "inputTex > outputTex",
			param("text", effects.TypeString, effects.Text("Hello")),
			justify),
		effect("filter.echo", "inputTex selfTex > outputTex"),
		effect("mixer.blend", "inputTex tex mask > outputTex", tex, mask),
		effect("studio.grain", "inputTex > outputTex"),
		effect("render.loopBegin", "inputTex global_loop > outputTex"),
		effect("render.loopEnd", "inputTex > global_loop; inputTex > outputTex"),
		effect("synth3d.cloud", "source > outputTex3d outputGeo", size, source),
		effect("filter3d.erode", "inputTex3d > outputTex3d", size),
		effect("render.march", "inputTex3d inputGeo > outputTex", size),
		effect("render.emit", "inputTex > global_xyz; inputTex > outputTex"),
		effect("points.drift", "inputTex global_xyz > global_xyz; inputTex > outputTex"),
		effect("render.dots", "inputTex global_xyz > outputTex"),
	}
	for _, def := range defs {
		switch def.ID.Func() {
		case "noise":
			def.Tags = []string{"noise"}
			def.Aliases = map[string]string{"size": "scale"}
		case "warp":
			// The effect has no parameter speed, so it inherits that uniform from its chain.
			def.Passes[0].Uniforms = []effects.Binding{{Key: "rate", Value: "speed"}}
		case "emit":
			def.Textures = []effects.Texture{{Name: effects.StreamPositions, Format: effects.DefaultFormat}}
		case "grain":
			def.Builtin = true
		}
		writeShaders(def)
	}
	return effects.NewCatalog(defs, nil)
})

func param(name string, t effects.Type, initial effects.Value) effects.Param {
	return effects.Param{Name: name, Uniform: name, Type: t, Default: initial, UI: effects.UI{Label: name}}
}

func number(name string, t effects.Type, initial, lo, hi float64) effects.Param {
	p := param(name, t, effects.Number(initial))
	p.Min, p.Max = effects.Number(lo), effects.Number(hi)
	return p
}

func choices(p effects.Param, list ...effects.Choice) effects.Param {
	p.Choices = list
	return p
}

// effect makes a definition from passes in the form "inputs > outputs; inputs > outputs".
func effect(id effects.ID, passes string, params ...effects.Param) *effects.Definition {
	def := &effects.Definition{ID: id, Name: id.Func(), Params: params, Programs: map[string]effects.Program{}}
	for i, text := range strings.Split(passes, ";") {
		inputs, outputs, _ := strings.Cut(text, ">")
		name := fmt.Sprint("pass", i)
		def.Passes = append(def.Passes, effects.Pass{
			Name:    name,
			Program: name,
			Repeat:  1,
			Inputs:  bindings("in", inputs),
			Outputs: bindings("out", outputs),
		})
	}
	return def
}

func bindings(prefix, names string) []effects.Binding {
	var all []effects.Binding
	for i, name := range strings.Fields(names) {
		all = append(all, effects.Binding{Key: fmt.Sprint(prefix, i), Value: name})
	}
	return all
}

// writeShaders gives each pass a shader that sums its inputs and its numeric uniforms.
func writeShaders(def *effects.Definition) {
	for _, pass := range def.Passes {
		var code, sum, fields, results strings.Builder
		binding := 0
		declare := func(declaration, term string) {
			fmt.Fprintf(&code, "@group(0) @binding(%d) var%s;\n", binding, declaration)
			sum.WriteString(" + " + term)
			binding++
		}
		for _, in := range pass.Inputs {
			declare(" "+in.Key+": texture_2d<f32>", "textureLoad("+in.Key+", vec2<i32>(at.xy), 0)")
		}
		for _, u := range pass.Uniforms {
			declare("<uniform> "+u.Key+": f32", u.Key)
		}
		for _, p := range def.Params {
			if p.Type == effects.TypeFloat || p.ColorModeUniform != "" {
				name := cmp.Or(p.ColorModeUniform, p.Uniform)
				declare("<uniform> "+name+": f32", name)
			}
		}
		for i, out := range pass.Outputs {
			fmt.Fprintf(&fields, "@location(%d) %s: vec4<f32>, ", i, out.Key)
			results.WriteString("sum, ")
		}
		fmt.Fprintf(&code, "struct Out { %s}\n", &fields)
		code.WriteString("@fragment fn main(@builtin(position) at: vec4<f32>) -> Out {\n")
		fmt.Fprintf(&code, "let sum = at%s;\nreturn Out(%s);\n}\n", &sum, &results)
		file := string(def.ID) + "/" + pass.Program + ".wgsl"
		def.Programs[pass.Program] = effects.Program{Source: shaders.Source{File: file, Text: code.String()}}
	}
}
