package optimise

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/shadertest"
)

// buildText returns the program of a text, or nil and the errors.
func buildText(text string) (*shaders.Program, error) {
	module, faults := shaders.Parse(shaders.Source{File: "test.wgsl", Text: text})
	if module == nil {
		return nil, faults
	}
	program, faults := module.Build(shaders.Options{})
	return program, faults.Err()
}

// FuzzTunedCodeIsValid checks the optimiser's output with the front end, which does not see it otherwise.
func FuzzTunedCodeIsValid(f *testing.F) {
	paths, _ := filepath.Glob("../testdata/lowering/*.wgsl")
	for _, path := range append(paths, "../testdata/filter.wgsl") {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text), false)
	}
	for seed := range uint64(40) {
		f.Add(shadertest.Random(rand.New(rand.NewPCG(seed, 3))).WGSL, seed%2 == 0)
	}
	f.Fuzz(func(t *testing.T, text string, dynamic bool) {
		program, err := buildText(text)
		if err != nil {
			t.Skip(err)
		}
		s, err := Specialise(program, Known{
			Uniforms: make([]byte, program.Uniforms.Size),
			Dynamic:  slices.Repeat([]bool{dynamic}, len(program.Uniforms.Fields)),
			Sizes:    make([]Size, len(program.Resources)),
			Target:   [2]int{8, 4},
		})
		if err != nil {
			t.Skip(err) // the known values may leave a loop without an exit
		}
		variants := []Options{{}}
		if s.Obstacle == "" {
			variants = append(variants, Options{KernelFormats: slices.Repeat([]string{"rgba16float"}, s.Targets)})
		}
		part := Part{Program: s.Program, Inputs: make([]Input, len(s.Resources)), Width: 8, Height: 4}
		for _, opts := range variants {
			fused, err := Fuse([]Part{part}, opts)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := buildText(shadertest.InOneGroup(fused.Code)); err != nil {
				t.Errorf("%v in:\n%s", err, fused.Code)
			}
		}
	})
}
