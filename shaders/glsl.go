package shaders

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/glsl"
	"github.com/weft/weft/shaders/glsl/preprocess"
	"github.com/weft/weft/shaders/ir"
)

// Uniform is a uniform as a GLSL file declares it.
type Uniform = glsl.Uniform

// DeclaredUniforms lists the uniforms that the author's files of a GLSL source declare, each name once. It does not
// read the bodies of functions. After an error, it still returns the uniforms that came before.
func DeclaredUniforms(src Source) (uniforms []Uniform, diags diag.List) {
	seen := map[string]bool{}
	stage := ir.Fragment
	for s := &src; s != nil && diags == nil; s = s.Vertex {
		var declared []Uniform
		var input *preprocess.Input
		input, diags = s.lex()
		if input != nil {
			declared, diags = glsl.Uniforms(*input, stage)
		}
		for _, u := range declared {
			if !seen[u.Name] {
				seen[u.Name] = true
				uniforms = append(uniforms, u)
			}
		}
		stage = ir.Vertex
	}
	src.finish(diags)
	return uniforms, diags
}

// lex splits the files of one GLSL stage into tokens. It returns nil if there are errors.
func (s *Source) lex() (*preprocess.Input, diag.List) {
	var diags diag.List
	lex := func(files ...File) (lexed []*preprocess.File) {
		for _, f := range files {
			file, faults := preprocess.Lex(f.Name, f.Text)
			diags.Add(faults...)
			lexed = append(lexed, file)
		}
		return lexed
	}
	files := slices.Concat(lex(File{ir.GeneratedFile, s.Prelude}), lex(s.Before...),
		lex(File{s.File, s.Text}, File{ir.GeneratedFile, s.Epilogue}))
	input := &preprocess.Input{Files: files, Main: files[len(files)-2], Included: lex(s.Included...)}
	if len(diags) > 0 {
		return nil, diags
	}
	return input, nil
}

// lexGLSL is all of parsing that does not depend on the defines.
func (m *Module) lexGLSL() diag.List {
	fragment, diags := m.source.lex()
	if fragment == nil {
		return diags
	}
	m.glsl = &glsl.Input{Fragment: *fragment, Premultiplied: m.source.Premultiplied}
	if m.source.Vertex != nil {
		m.glsl.Vertex, diags = m.source.Vertex.lex()
	}
	return diags
}

// mentions reports whether a stage, which may be nil, has that identifier outside comments.
func mentions(stage *preprocess.Input, name string) bool {
	has := func(f *preprocess.File) bool { return f.Mentions(name) }
	return stage != nil && (slices.ContainsFunc(stage.Files, has) || slices.ContainsFunc(stage.Included, has))
}

// checkGLSL is check for a GLSL source.
func (m *Module) checkGLSL(opts Options) *checked {
	matches := func(c *checked) bool {
		return c.vertexBuffers == opts.VertexBuffers && slices.Equal(c.defines, opts.Defines)
	}
	return m.checks.get(keptChecks, matches, func() *checked {
		input := *m.glsl
		c := &checked{
			defines: slices.Clone(opts.Defines), vertexBuffers: opts.VertexBuffers, top: input.Fragment.Main.Top(),
		}
		macros := map[string]string{}
		for name, value := range c.defineValues() {
			if value.Op == ir.Const {
				macros[name] = glsl.Literal(value.Values[0], value.Type.Kind)
			}
		}
		input.VertexBuffers = opts.VertexBuffers
		input.Fragment.Defines = macros
		if input.Vertex != nil {
			vertex := *input.Vertex
			vertex.Defines = macros
			input.Vertex = &vertex
		}
		if len(c.diags) == 0 {
			c.module, c.diags = glsl.Module(input)
		}
		return c
	})
}
