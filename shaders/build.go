package shaders

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/lower"
)

// builder is the state of the stages that follow the front end, for one program.
type builder struct {
	opts    Options
	shader  *ir.Shader
	program Program
	diags   diag.List
}

// build runs the stages for one set of options. The caller holds m.mu.
func (m *Module) build(opts Options) (*Program, diag.List) {
	front := m.check(opts)
	if front.module == nil {
		return nil, slices.Clone(front.diags)
	}
	if m.glsl != nil {
		opts.EntryPoint = "" // A GLSL stage has only one.
		opts.VertexEntryPoint = ""
		opts.DepthOnly = false
	}
	b := builder{opts: opts}
	main, vertex := b.chooseEntryPoints(front)
	if main == nil {
		return nil, b.diags
	}
	var copier ir.Copier
	b.shader = &ir.Shader{Main: copier.Func(main), Vertex: copier.Func(vertex)}
	if main.Stage == ir.Fragment {
		b.link()
		b.adjust()
	}
	if b.diags.HasErrors() {
		return nil, b.diags
	}
	lowered, diags := lower.Program(polyfills(), b.shader.Entries()...)
	if lowered == nil {
		return nil, diags
	}
	b.shader.Module = *lowered
	b.checkBindings()
	b.mergeGroups()
	b.mergeUniforms(front.packed)
	program := b.finish()
	if program != nil {
		program.Print()
	}
	return program, b.diags
}

// finish checks the lowered shader and reflects it. It returns nil if there are errors.
func (b *builder) finish() *Program {
	b.refuseEndlessLoops()
	b.limitWorkgroupMemory()
	b.reflect()
	if b.diags.HasErrors() {
		return nil
	}
	program := b.program
	program.shader = b.shader
	return &program
}

func (b *builder) errorf(at ir.Pos, code, format string, args ...any) {
	b.diags.Add(diag.Errorf(at.Span(), code, format, args...))
}

// hint adds a suggestion to the last diagnostic.
func (b *builder) hint(text string) { b.diags[len(b.diags)-1].Hint = text }

// IR returns the lowered shader that the program was printed from, which callers must not modify.
// It is nil in a program that came from another process.
func (p *Program) IR() *ir.Shader { return p.shader }

// Derive returns the program of a shader that was optimised from that of p. If the shader is a draw, it must have
// the same inputs and outputs. The result has no Uniforms.Fields, which only the caller can name, and no Code yet.
func (p *Program) Derive(shader *ir.Shader) (*Program, error) {
	b := builder{shader: shader}
	if shader.Vertex != nil {
		b.program = Program{FullScreen: p.FullScreen, Targets: p.Targets, Attributes: p.Attributes}
	}
	if shader.Uniforms != nil {
		b.limitUniforms(shader.Uniforms)
	}
	program := b.finish()
	return program, b.diags.Err()
}

// Print completes a new program with the text of its IR, and with all that describes that text.
// The IR keeps its tables as variables, so that later stages still see their values.
func (p *Program) Print() {
	shader, tables := lower.BufferTables(p.shader)
	text := ir.Print(&shader.Module)
	p.Tables = string(tables)
	p.Code = text.Code
	p.Map = newSourceMap(text.Marks, shader.Main.Pos)
	if shader.Vertex == nil {
		p.Compute = text.Names[shader.Main]
	} else {
		p.Vertex = text.Names[shader.Vertex]
		p.Fragment = text.Names[shader.Main]
	}
}
