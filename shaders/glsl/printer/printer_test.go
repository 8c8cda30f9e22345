package printer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/shaders"
)

func build(t *testing.T, src shaders.Source, defines ...shaders.Define) *shaders.Program {
	t.Helper()
	module, faults := shaders.Parse(src)
	if module == nil {
		t.Fatal(faults)
	}
	program, faults := module.Build(shaders.Options{Defines: defines})
	if program == nil {
		t.Fatalf("%v in:\n%s", faults, src.Text)
	}
	return program
}

// reread prints a program, and builds the result with the GLSL front end.
func reread(t *testing.T, program *shaders.Program, macros ...shaders.Define) (*shaders.Program, error) {
	t.Helper()
	var names []string
	for _, macro := range macros {
		names = append(names, macro.Name)
	}
	vertex, fragment, err := WebGL(program, names)
	if err != nil {
		return nil, err
	}
	src := shaders.Source{Language: shaders.GLSL, File: "printed.frag", Text: fragment}
	if vertex != "" {
		src.Vertex = &shaders.Source{Language: shaders.GLSL, File: "printed.vert", Text: vertex}
	}
	return build(t, src, macros...), nil
}

func TestEachLoweringSampleIsPrintedOrRefused(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/lowering/*.wgsl")
	printed := 0
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := reread(t, build(t, shaders.Source{File: path, Text: string(text)})); err == nil {
				printed++
			}
		})
	}
	if printed <= len(paths)/2 {
		t.Errorf("only %d of %d samples are printed", printed, len(paths))
	}
}

func TestTheHostFindsUniformsTexturesAndDefinesByName(t *testing.T) {
	mode := shaders.Define{Name: "MODE", Type: shaders.I32, Variable: true}
	program := build(t, shaders.Source{File: "fx.wgsl", Text: `
		struct U { data: array<vec4f, 1>, mix: i32 }
		struct Out { @builtin(position) at: vec4f, @location(0) shade: f32 }
		@group(0) @binding(0) var<uniform> u: U;
		@group(0) @binding(1) var inputTex: texture_2d<f32>;
		@vertex fn corner(@builtin(vertex_index) i: u32) -> Out { return Out(vec4f(f32(i)), 1); }
		@fragment fn main(in: Out) -> @location(0) vec4f {
			let gain = u.data[0].z;
			if MODE == 2 { return textureLoad(inputTex, vec2i(in.at.xy), 0) * mix(gain, in.shade, f32(u.mix)); }
			return vec4f(0);
		}`}, mode)
	mode.Variable = false
	again, err := reread(t, program, mode)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, field := range again.Uniforms.Fields {
		names = append(names, field.Name)
	}
	names = append(names, again.Resources[0].Name)
	if got, want := strings.Join(names, " "), "gain mix inputTex"; got != want {
		t.Errorf("the GLSL reads %q, want %q", got, want)
	}
}
