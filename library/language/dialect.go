package language

import (
	"path/filepath"
	"strings"
	"sync"

	"github.com/weft/weft/shaders/glsl"
	"github.com/weft/weft/shaders/wgsl/check"
)

// dialect holds what differs between WGSL and GLSL.
type dialect struct {
	isWGSL        bool
	nestsComments bool
	keywords      []string
	isKeyword     map[string]bool
	predeclared   []*symbol
	byName        map[string][]*symbol // the predeclared ones
}

var wgslDialect = sync.OnceValue(func() *dialect {
	d := &dialect{isWGSL: true, nestsComments: true}
	d.fill(`alias break case const const_assert continue continuing default discard else enable false fn for if let
		loop override return struct switch true var while`, check.TypeNames(), check.Functions())
	return d
})

var glslDialect = sync.OnceValue(func() *dialect {
	d := &dialect{}
	d.fill(`attribute break case centroid const continue default discard do else false flat for highp if in inout
		invariant layout lowp mediump noperspective out precision return smooth struct switch true uniform varying
		while`, glsl.TypeNames(), glsl.Functions())
	for _, declaration := range []string{
		"vec4 gl_FragCoord", "vec4 gl_FragColor", "bool gl_FrontFacing", "vec4 gl_Position", "int gl_VertexID",
	} {
		typ, name, _ := strings.Cut(declaration, " ")
		d.add(&symbol{name: name, kind: Variable, typ: typ, detail: declaration})
	}
	return d
})

// dialectOf returns the language of a file, or nil if it is not a shader.
func dialectOf(name string) *dialect {
	if IsShared(name) {
		return wgslDialect()
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".wgsl":
		return wgslDialect()
	case ".glsl", ".fs", ".isf", ".frag", ".vs", ".vert":
		return glslDialect()
	}
	return nil
}

// IsShader reports whether a file's name is that of a shader.
func IsShader(name string) bool { return dialectOf(name) != nil }

// IsShared reports whether a name is that of one of Weft's own includes, such as "<color>".
func IsShared(name string) bool { return strings.HasPrefix(name, "<") && strings.HasSuffix(name, ">") }

func (d *dialect) fill(keywords string, types, functions []string) {
	d.keywords = strings.Fields(keywords)
	d.isKeyword = map[string]bool{}
	d.byName = map[string][]*symbol{}
	for _, word := range d.keywords {
		d.isKeyword[word] = true
	}
	for _, name := range types {
		d.add(&symbol{name: name, kind: Type, typ: name, detail: name})
	}
	for _, signature := range functions {
		name, rest, _ := strings.Cut(signature, "(")
		params, result, _ := strings.Cut(rest, ")")
		s := &symbol{name: name, kind: Function, typ: strings.TrimPrefix(result, " -> "), detail: signature}
		if params != "" {
			s.params = strings.Split(params, ", ")
		}
		d.add(s)
	}
}

func (d *dialect) add(s *symbol) {
	d.predeclared = append(d.predeclared, s)
	d.byName[s.name] = append(d.byName[s.name], s)
}

func (d *dialect) isType(word string) bool {
	found := d.byName[word]
	return found != nil && found[0].kind == Type
}

// These are the words that follow @ in WGSL, and those that @builtin takes.
var (
	attributes = strings.Fields(
		"align binding builtin compute fragment group interpolate invariant location size vertex workgroup_size")
	builtinValues = strings.Fields(`position front_facing frag_depth vertex_index instance_index global_invocation_id
		local_invocation_id local_invocation_index workgroup_id num_workgroups`)
)
