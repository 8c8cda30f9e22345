// Package glsl is the front end for GLSL fragment and vertex shaders. It reads one dialect that holds every version
// from ES 1.00 to 4.50, and gives IR that means what the shader does in OpenGL.
// docs/authors/glsl-language.md has the rules.
package glsl

import (
	_ "embed" // for go:embed
	"maps"
	"sync"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/glsl/preprocess"
	"github.com/weft/weft/shaders/ir"
)

// Input is a shader with what its host knows of it.
type Input struct {
	Fragment preprocess.Input
	Vertex   *preprocess.Input // nil if the shader is drawn over the whole target

	Premultiplied []string // the samplers whose colours are divided by their alpha as they are read
	VertexBuffers bool     // attributes come from buffers; otherwise each is the corner of a quad
}

// program is what the stages of a shader share.
type program struct {
	premultiplied []string
	vertexBuffers bool

	uniforms    map[uniformKey]*ir.Var
	declared    []Uniform
	samplers    map[*ir.Var]sampler   // by texture
	storedTypes map[*ir.Expr]*ir.Type // the declared type of each expression that is in its stored form
	owners      map[*ir.Func]*function
	work        int
}

func newProgram() *program {
	return &program{
		uniforms: map[uniformKey]*ir.Var{}, samplers: map[*ir.Var]sampler{},
		storedTypes: map[*ir.Expr]*ir.Type{}, owners: map[*ir.Func]*function{},
	}
}

// Module returns the IR of a shader, with an entry point for each of its stages. It is nil if there are errors.
// The result shares the built-in functions with other modules, so it must be copied before it is changed.
func Module(in Input) (*ir.Module, diag.List) {
	shared := newProgram()
	shared.premultiplied = in.Premultiplied
	shared.vertexBuffers = in.VertexBuffers
	fragment, diags := shared.readStage(in.Fragment, ir.Fragment)
	if fragment == nil {
		return nil, diags
	}
	if in.Vertex == nil {
		return bound(ir.Reachable(fragment.fullScreenStage())), nil
	}
	vertex, diags := shared.readStage(*in.Vertex, ir.Vertex)
	if vertex == nil {
		return nil, diags
	}
	var varyings []*varyingVector
	if !fragment.attempt(func() { varyings = fragment.link(vertex) }) {
		return nil, fragment.diags
	}
	return bound(ir.Reachable(fragment.fragmentStage(varyings), vertex.vertexStage(varyings))), nil
}

// bound numbers the bindings of a module's resources.
func bound(m *ir.Module) *ir.Module {
	binding := 0
	for _, v := range m.Globals {
		if v.IsResource() {
			v.Binding = binding
			binding++
		}
	}
	return m
}

// Uniforms lists the uniforms that the author's files of a stage declare. It does not read the bodies of functions.
// After an error, it returns the uniforms that came before.
func Uniforms(in preprocess.Input, stage ir.Stage) ([]Uniform, diag.List) {
	p, diags := newProgram().newParser(in, stage, builtInDeclarations[stage]())
	if p == nil {
		return nil, diags
	}
	p.skipsBodies = true
	p.translationUnit()
	return p.declared, p.diags
}

func (shared *program) readStage(in preprocess.Input, stage ir.Stage) (entry *entryPoint, diags diag.List) {
	p, diags := shared.newParser(in, stage, builtInDeclarations[stage]())
	if p == nil {
		return nil, diags
	}
	p.translationUnit()
	if p.diags == nil {
		p.attempt(func() { entry = newEntryPoint(p) })
	}
	return entry, p.diags
}

// vertexMacro is defined in the vertex stage, so that the stages can share a prelude or an include.
const vertexMacro = "WEFT_VERTEX"

// newParser preprocesses a stage. It returns nil if there is an error.
func (shared *program) newParser(in preprocess.Input, stage ir.Stage, builtIn *parser) (*parser, diag.List) {
	if stage == ir.Vertex {
		defines := map[string]string{vertexMacro: "1"}
		maps.Copy(defines, in.Defines)
		in.Defines = defines
	}
	source, diags := preprocess.Run(in)
	if source == nil {
		return nil, diags
	}
	return &parser{
		program: shared, source: source, stage: stage, builtIn: builtIn,
		scopes:         scopes{symbols: map[string]*symbol{}},
		functions:      map[string][]*function{},
		stageInterface: stageInterface{byName: map[string]*ir.Var{}, memberInterpolation: map[ir.Pos]string{}},
		emitter:        emitter{assigned: map[*ir.Var]bool{}, origins: map[*ir.Expr]*ir.Expr{}},
	}, nil
}

//go:embed builtins.glsl
var builtInSource string

// builtInDeclarations holds, for each stage, a function that reads builtins.glsl on first use.
var builtInDeclarations = map[ir.Stage]func() *parser{
	ir.Fragment: sync.OnceValue(func() *parser { return readBuiltIns(ir.Fragment) }),
	ir.Vertex:   sync.OnceValue(func() *parser { return readBuiltIns(ir.Vertex) }),
}

// readBuiltIns reads builtins.glsl. That is tested, so an error in it is a bug, and panics.
func readBuiltIns(stage ir.Stage) *parser {
	file, _ := preprocess.Lex(ir.GeneratedFile, builtInSource)
	p, diags := newProgram().newParser(preprocess.Input{Files: []*preprocess.File{file}, Main: file}, stage, nil)
	if p == nil {
		panic(diags)
	}
	p.translationUnit()
	if p.diags != nil {
		panic(p.diags)
	}
	return p
}
