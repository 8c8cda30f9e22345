package optimise

import (
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// leastSaving is the cost that a split must save for each pixel, to be worth its memory and another shader.
const leastSaving = 64

// Split is a full-screen draw that has been cut in two: some values that are drawn to textures first, and the rest.
type Split struct {
	// Writers draw those values. The first has the first of the Textures for its targets, and so on.
	Writers  []*Specialised
	Textures []Texture
	// Reader takes the place of the draw. Its ResourceFrom counts the new textures after the original's resources.
	Reader *Specialised
	Saving float64 // the cost that each pixel of a frame saves
}

// Texture describes one that a Split needs.
type Texture struct {
	Width, Height int
	Format        string
}

// formatFor returns the format of the texture that is best for up to four floats in each texel.
func formatFor(scalars int, known Known) string {
	switch {
	case known.WideTexels || scalars > 2:
		return "rgba32float"
	case scalars == 2:
		return "rg32float"
	}
	return "r32float"
}

// canSplit reports whether a program does nothing but colour each pixel, with arithmetic that may be rounded anew.
func canSplit(p *shaders.Program, known Known) bool {
	writes := slices.ContainsFunc(p.Resources, func(r shaders.Resource) bool { return r.Writes })
	return p.FullScreen && !p.Discards && !writes && !known.Exact && known.Target[0] > 0
}

// workingCopy returns a specialised copy of a program, whose loops are unrolled within some limits, and the specialiser
// that made it. The tests that keep its coordinates rounded as they were stay in it.
func workingCopy(p *shaders.Program, known Known, limits unrolling) (*specialiser, *ir.Shader) {
	s := newSpecialiser(p, known)
	s.unrolling = limits
	s.sensitive = coordinateSources(&s.original.Module)
	return s, s.run(false)
}

// splitter makes the programs of a Split.
type splitter struct {
	original *shaders.Program
	shader   *ir.Shader // a specialised copy, which becomes the reader
	textures int
}

var floatTexture = &ir.Type{Kind: ir.Texture, Name: "texture_2d<f32>", Count: 2, Elem: vec4f, Bindable: true}

// firstBinding returns the binding of the first new texture.
func (s *splitter) firstBinding() int {
	first := s.original.Uniforms.Binding + 1
	for _, r := range s.original.Resources {
		first = max(first, r.Binding+1)
	}
	return first
}

// newTexture returns the variable through which the reader reads the next of the textures.
func (s *splitter) newTexture(name string) *ir.Var {
	binding := s.firstBinding() + s.textures
	s.textures++
	return &ir.Var{Name: name, Pos: s.shader.Main.Pos, Type: floatTexture, Space: ir.Handle, Binding: binding}
}

// finish makes a program of a copy of an entry point, without its dead code.
func (s *splitter) finish(entry *ir.Func, targets int) (*Specialised, error) {
	var copier ir.Copier
	shader := &ir.Shader{Main: copier.Func(entry), Uniforms: copier.Var(s.shader.Uniforms)}
	eliminateDeadStores(new(copier.Module()))
	shader.Funcs = eliminateDeadCode(shader.Entries(), summaries{})
	return finish(s.original, shader, targets, hasFloatHash(&shader.Module))
}

// reader makes the program of the shader, once that reads the new textures.
func (s *splitter) reader() (*Specialised, error) {
	reader, err := s.finish(s.shader.Main, s.original.Targets)
	if err != nil {
		return nil, err
	}
	first := s.firstBinding()
	for i, r := range reader.Resources {
		if r.Binding >= first {
			reader.ResourceFrom[i] = len(s.original.Resources) + r.Binding - first
		}
	}
	return reader, nil
}
