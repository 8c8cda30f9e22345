// Package printer writes lowered IR as GLSL, for hosts that do not run WGSL.
//
// The text is valid GLSL ES 3.00, and valid desktop GLSL from 3.30 on. It is also valid GLSL 1.20, which older ISF
// hosts need, unless the shader uses unsigned integers, the bits of integers, or a switch.
package printer

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/weft/weft/shaders/glsl"
	"github.com/weft/weft/shaders/ir"
)

// File is a GLSL text that is being written. Several programs can go into one, and their names never clash.
type File struct {
	text    strings.Builder
	taken   map[string]int // for each name, the last number that was tried as its suffix
	structs map[*ir.Type]string
	helpers map[string]bool // the definitions that have been written
}

// NewFile returns an empty file, which will not declare any of the reserved names.
func NewFile(reserved ...string) *File {
	f := &File{taken: map[string]int{}, structs: map[*ir.Type]string{}, helpers: map[string]bool{}}
	for _, name := range reserved {
		f.taken[name] = 1
	}
	return f
}

// String returns the text so far.
func (f *File) String() string { return f.text.String() }

// Printf appends to the text.
func (f *File) Printf(format string, args ...any) { fmt.Fprintf(&f.text, format, args...) }

// Define appends a definition, unless the file has it already.
func (f *File) Define(definition string) {
	if !f.helpers[definition] {
		f.helpers[definition] = true
		f.Printf("%s\n", definition)
	}
}

// Name returns a new name that is like a given one. It ends in an underscore or a number, as no word of GLSL's does.
func (f *File) Name(like string) string {
	stem := Identifier(like) + "_"
	name := stem
	for f.taken[name] > 0 {
		f.taken[stem]++
		name = stem + strconv.Itoa(f.taken[stem])
	}
	f.taken[name] = 1
	return name
}

// Identifier returns a text without what GLSL forbids in a name: most characters, a digit or a reserved prefix at the
// start, and two underscores together. It may still be one of GLSL's own words.
func Identifier(text string) string {
	name := strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9')
	}), "_")
	prefix, _, _ := strings.Cut(strings.ToLower(name), "_")
	if name == "" || name[0] <= '9' || prefix == "gl" || prefix == "webgl" {
		return "x" + name
	}
	return name
}

// Unsupported is the error for IR that GLSL ES 3.00 cannot express.
type Unsupported struct {
	What string
	Pos  ir.Pos
}

func (u *Unsupported) Error() string { return "GLSL ES 3.00 has no " + u.What }

// printer writes the functions of one program into a file. The declarations that they need go ahead of each.
type printer struct {
	*File
	vars    map[*ir.Var]string
	funcs   map[*ir.Func]string
	effects map[*ir.Func]bool // the functions that assign to a global variable, or through a pointer
	lookup  func(Lookup) string
	err     error

	// These are for the function that is being written.
	body        strings.Builder
	indent      int
	locals      []string // names that are free again once it ends
	temporaries []string // declarations that go at its start
}

func (f *File) newPrinter() *printer {
	return &printer{File: f, vars: map[*ir.Var]string{}, funcs: map[*ir.Func]string{}, effects: map[*ir.Func]bool{}}
}

func (p *printer) unsupported(what string, at ir.Pos) {
	if p.err == nil {
		p.err = &Unsupported{what, at}
	}
}

// typeName spells a type, and declares it first if it is a new struct.
func (p *printer) typeName(t *ir.Type) string {
	switch t.Kind {
	case ir.Array:
		if t.Elem.Kind == ir.Array {
			p.unsupported("arrays of arrays", ir.Pos{})
		}
		return fmt.Sprintf("%s[%d]", p.typeName(t.Elem), t.Count)
	case ir.Struct:
		return p.structName(t)
	case ir.Pointer:
		return "inout " + p.typeName(t.Elem)
	case ir.Texture:
		return fmt.Sprintf("highp sampler%dD", t.Count)
	case ir.Atomic:
		p.unsupported("atomics", ir.Pos{})
	}
	return glsl.TypeName(t)
}

func (p *printer) structName(t *ir.Type) string {
	if p.structs[t] == "" {
		var members strings.Builder
		for i, m := range t.Members {
			fmt.Fprintf(&members, "    %s %s;\n", p.typeName(m.Type), memberName(t, i))
		}
		p.structs[t] = p.Name(t.Name)
		p.Printf("\nstruct %s {\n%s};\n", p.structs[t], &members)
	}
	return p.structs[t]
}

func memberName(t *ir.Type, i int) string { return fmt.Sprint(Identifier(t.Members[i].Name), "_", i) }

func (p *printer) localName(like string) string {
	name := p.Name(like)
	p.locals = append(p.locals, name)
	return name
}

// module writes all that an entry point reaches, and the entry point as an ordinary function.
// The uniform block becomes a global variable, which the caller fills.
func (p *printer) module(entry *ir.Func) {
	m := ir.Reachable(entry)
	for _, v := range m.Globals {
		switch {
		case v.Space == ir.Handle && v.Type.Format == "":
			p.vars[v] = v.Name
		case v.Space == ir.Uniform:
			p.vars[v] = p.Name("uniforms")
			p.Printf("%s %s;\n", p.typeName(v.Type), p.vars[v])
		case v.Space == ir.Private:
			p.vars[v] = p.Name(v.Name)
			p.Printf("%s %s = %s;\n", p.typeName(v.Type), p.vars[v], p.initial(v.Type, v.Init))
		default:
			p.unsupported("storage buffers, storage textures or workgroup memory", v.Pos)
		}
	}
	for _, f := range m.Funcs {
		p.function(f)
	}
}

func (p *printer) function(f *ir.Func) {
	p.funcs[f] = p.Name(f.Name)
	var params []string
	for _, v := range f.Params {
		if v.Type.Kind != ir.Sampler {
			p.vars[v] = p.localName(v.Name)
			params = append(params, p.typeName(v.Type)+" "+p.vars[v])
		}
	}
	result := "void"
	if f.Result != nil {
		result = p.typeName(f.Result)
	}
	p.block(f.Body)
	if f.Result != nil && ir.ExitsOf(f.Body...) == 0 && f.Body[len(f.Body)-1].Kind == ir.Discard {
		p.line("    return %s;", p.zero(f.Result))
	}
	p.Printf("\n%s %s(%s) {\n%s%s}\n",
		result, p.funcs[f], strings.Join(params, ", "), strings.Join(p.temporaries, ""), &p.body)
	for _, name := range p.locals {
		delete(p.taken, name)
	}
	p.body.Reset()
	p.locals = nil
	p.temporaries = nil
	ir.Walk(f.Body, func(s *ir.Stmt) {
		escapes := s.Kind == ir.Assign && (s.X.Root().Op == ir.Deref || s.X.Root().Var.IsGlobal())
		p.effects[f] = p.effects[f] || escapes || p.hasEffects(s.X) || p.hasEffects(s.Y)
	})
}

// hasEffects reports whether e, which may be nil, may change a variable.
func (p *printer) hasEffects(e *ir.Expr) (found bool) {
	e.Walk(func(e *ir.Expr) bool {
		found = found || p.effects[e.Func]
		return !found
	})
	return found
}
