// Package shaders compiles an effect's shader into a Program: code that the bundled compiler accepts, with all
// that is needed to bind and run it. docs/authors/shaders.md describes what authors can write.
//
// It runs the stages in order. A front end (packages wgsl and wgsl/check, or package glsl) turns the text into the
// typed IR of package ir. The entry points are chosen and linked, package lower rewrites them, reflection lists what
// they bind, and the IR is printed. A Program keeps its IR, so that package optimise can go on from there.
package shaders

import (
	"slices"
	"sync"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/glsl"
	"github.com/weft/weft/shaders/wgsl"
)

// Module is a parsed source with its includes. Goroutines can share it.
type Module struct {
	source Source

	parseOnce   sync.Once
	parseErrors diag.List
	file        *wgsl.File
	includes    []*wgsl.File // the source's own and the shared ones, each once
	glsl        *glsl.Input  // in the place of those two, for a GLSL source

	mu       sync.Mutex // guards the caches
	checks   recent[*checked]
	programs recent[*built]
}

// built is the outcome of one Build.
type built struct {
	opts    Options
	program *Program
	diags   diag.List
}

// Parse reads src and finds its includes. The Module is nil if there are errors. Names and types are checked by
// Build, since they depend on the defines. Equal sources give the same Module, for as long as a caller holds it.
func Parse(src Source) (*Module, diag.List) {
	m := modules.get(src)
	m.parseOnce.Do(func() {
		m.parseErrors = m.parse()
		src.finish(m.parseErrors)
	})
	if len(m.parseErrors) > 0 {
		return nil, slices.Clone(m.parseErrors)
	}
	return m, nil
}

// Mentions reports whether the source, or an include of it, has that identifier outside comments.
func (m *Module) Mentions(name string) bool {
	if m.glsl != nil {
		return mentions(&m.glsl.Fragment, name) || mentions(m.glsl.Vertex, name)
	}
	return m.file.Mentions(name) || slices.ContainsFunc(m.includes, func(f *wgsl.File) bool { return f.Mentions(name) })
}

// Build returns the program that opts select, with any warnings. The program is nil if there are errors.
// Callers with equal options share one program, so they must not modify it.
func (m *Module) Build(opts Options) (*Program, diag.List) {
	m.mu.Lock()
	defer m.mu.Unlock()
	result := m.programs.get(keptPrograms, func(b *built) bool { return b.opts.Equal(opts) }, func() *built {
		program, diags := m.build(opts)
		m.source.finish(diags)
		return &built{opts.clone(), program, diags}
	})
	return result.program, slices.Clone(result.diags)
}
