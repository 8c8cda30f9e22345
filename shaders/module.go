// Package shaders turns an effect's WGSL into a Program: code that the bundled compiler accepts,
// with the facts needed to bind and run it. docs/shaders.md describes what authors can write.
package shaders

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/lower"
	"github.com/weft/weft/shaders/wgsl"
	"github.com/weft/weft/shaders/wgsl/check"
)

// Module is a parsed source with its includes. It is immutable, so goroutines can share it.
type Module struct {
	file     *wgsl.File
	includes []*wgsl.File
	source   Source
}

// Parse reads src and finds its includes. The Module is nil if there are errors.
// Names and types are checked by Build, since they depend on the defines.
func Parse(src Source) (*Module, diag.List) {
	m := &Module{source: src}
	if diags := m.parse(); diags.HasErrors() {
		diags.Quote(src.textOf)
		return nil, diags
	}
	return m, nil
}

// Mentions reports whether the source, or an include of it, has that identifier outside comments.
func (m *Module) Mentions(name string) bool {
	return m.file.Mentions(name) || slices.ContainsFunc(m.includes, func(f *wgsl.File) bool { return f.Mentions(name) })
}

// builder is the state of one Build.
type builder struct {
	file    *wgsl.File
	opts    Options
	program Program
	diags   diag.List

	main, vertex *ir.Func // main is the fragment or compute entry point
	packed       map[*ir.Var][]Packed
}

// Build makes the program that opts select. It is nil if there are errors. Equal inputs give equal programs.
func (m *Module) Build(opts Options) (*Program, diag.List) {
	program, diags := m.build(opts)
	diags.Quote(m.source.textOf)
	return program, diags
}

func (m *Module) build(opts Options) (*Program, diag.List) {
	b := builder{file: m.file, opts: opts}
	entries := b.check(m.includes)
	if b.diags.HasErrors() {
		return nil, b.diags
	}
	lowered, diags := lower.Program(polyfills(), entries...)
	if lowered == nil {
		return nil, diags
	}
	b.refuseEndlessLoops(lowered)
	b.reflect(lowered, entries)
	b.mergeUniforms(lowered)
	if b.diags.HasErrors() {
		return nil, b.diags
	}
	return b.print(lowered), b.diags
}

// check returns the entry points, unless it finds an error.
func (b *builder) check(includes []*wgsl.File) []*ir.Func {
	defines := b.defines()
	if b.diags.HasErrors() {
		return nil
	}
	checked, diags := check.Module(check.Input{File: b.file, Includes: includes, EntryPoint: b.opts.EntryPoint, Defines: defines})
	if checked == nil {
		b.diags = diags
		return nil
	}
	b.packed = assignedNames(checked)
	return b.entryPoints(checked)
}

func (b *builder) errorf(at ir.Pos, code, format string, args ...any) {
	b.diags.Add(diag.Errorf(at.Span(), code, format, args...))
}

// hint adds a suggestion to the last diagnostic.
func (b *builder) hint(text string) { b.diags[len(b.diags)-1].Hint = text }

// top is where faults of the file as a whole are reported.
func (b *builder) top() ir.Pos { return b.file.Pos(1, 1) }

var scalarKinds = [...]ir.Kind{F32: ir.F32, I32: ir.I32, U32: ir.U32, Bool: ir.Bool}

func (b *builder) defines() map[string]*ir.Expr {
	values := make(map[string]*ir.Expr, len(b.opts.Defines))
	for _, d := range b.opts.Defines {
		kind, from, n := scalarKinds[d.Type], ir.AbstractFloat, ir.Number{F: d.Value}
		if kind.IsInt() {
			from, n = ir.AbstractInt, ir.Number{I: int64(d.Value)}
		}
		n, fits := ir.Convert(n, from, kind)
		if !fits || math.IsNaN(d.Value) || kind.IsInt() && float64(n.I) != d.Value {
			b.errorf(b.top(), ir.CodeType, "the define %s is %v, which does not fit in %s", d.Name, d.Value, ir.ScalarOf(kind))
		}
		values[d.Name] = ir.Splat(ir.ScalarOf(kind), n, b.top())
	}
	return values
}

func (b *builder) print(m *ir.Module) *Program {
	text := ir.Print(m)
	p := b.program
	p.Code, p.Map = text.Code, newSourceMap(text.Marks, b.main.Pos)
	if b.vertex == nil {
		p.Compute, p.Workgroup = text.Names[b.main], b.main.Workgroup
	} else {
		p.Vertex, p.Fragment = text.Names[b.vertex], text.Names[b.main]
	}
	return &p
}
