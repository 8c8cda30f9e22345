package shaders

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

// Supply says how another host gives a field of the uniforms its value. With the zero Supply, the field is 0.
type Supply struct {
	Uniform string // the host's uniform
	// Formula, if set, is a WGSL expression of as many floats as the field has. In it, $ is the host's uniform, which
	// has Rows floats.
	Formula string
	Rows    int
}

// Rewriting says how to write a program for another host.
type Rewriting struct {
	Supply func(Field) Supply
	// OnlyTarget, if above 0, counts from 1 to the one colour target that the program is to draw.
	OnlyTarget int
}

// Rewritten is a program as Noisemaker can run it in a browser.
type Rewritten struct {
	Code string
	// Renamed gives the name in Code of each of the host's uniforms that could not keep its own.
	Renamed map[string]string
	// Resources gives the name in Code of each of the program's Resources, by its binding.
	Resources map[int]string
}

// Rewritten prints the program from its IR, whichever language it was written in. The host's uniforms are floats in
// one flat struct, and the entry points copy them to where the author's code reads them.
func (p *Program) Rewritten(how Rewriting) Rewritten {
	var copier ir.Copier
	shader := ir.Shader{Main: copier.Func(p.shader.Main), Vertex: copier.Func(p.shader.Vertex)}
	host := hostUniforms{renamed: map[string]string{}, isVector: map[string]bool{}, index: map[int]int{}}
	for _, r := range p.Resources {
		host.binding = max(host.binding, r.Binding+1)
	}
	for _, f := range p.Uniforms.Fields {
		host.add(f, how.Supply(f))
	}
	library := SupportLibrary(host.text())()
	read := copier.Func(library.Func(readUniforms))
	block := copier.Var(p.shader.Uniforms)
	for _, entry := range shader.Entries() {
		words := &ir.Var{Name: ir.Generated + "words", Pos: read.Pos, Type: read.Result}
		prologue := []*ir.Stmt{ir.NewDeclare(words, ir.NewCall(read, read.Pos))}
		if block != nil {
			block.Space = ir.Private
			block.Writable = true
			prologue = append(prologue, host.copies(ir.RefTo(block, read.Pos), 0, words)...)
		}
		entry.Body = append(prologue, entry.Body...)
	}
	if how.OnlyTarget > 0 {
		keepTarget(shader.Main, how.OnlyTarget-1)
	}
	// The host's uniforms are reached first, so their struct comes first in the text, where Noisemaker looks for it.
	module := ir.Reachable(shader.Entries()...)
	code := wgsl.ForBrowser(ir.Print(module).Code)
	rewritten := Rewritten{Code: code, Renamed: host.renamed, Resources: map[int]string{}}
	if file, _ := wgsl.Parse(ir.GeneratedFile, code); file != nil {
		for i, v := range module.Globals { // The printer declares them first, and in order.
			if v.IsResource() {
				rewritten.Resources[v.Binding] = file.Decls[i].Name.Text
			}
		}
	}
	return rewritten
}

// keepTarget makes a fragment stage give only the colour at one location, as its first.
func keepTarget(fragment *ir.Func, location int) {
	isKept := func(m ir.Member) bool { return m.IO.Located && m.IO.Location == location }
	i := slices.IndexFunc(fragment.Result.Members, isKept)
	if i < 0 {
		return
	}
	given := &ir.Var{Name: "given", Pos: fragment.Pos, Type: fragment.Result}
	kept := ir.NewField(ir.RefTo(given, given.Pos), i)
	mapResult(fragment, &ir.Func{
		Name: ir.Generated + "target", Pos: given.Pos, Params: []*ir.Var{given}, Result: kept.Type,
		Body: []*ir.Stmt{ir.NewReturn(kept)},
	})
	fragment.ResultIO = ir.IO{Located: true}
}

// readUniforms names the generated function that returns every word that the host supplies.
const readUniforms = ir.Generated + "read"

// hostUniforms collects the declarations through which a host supplies a program's uniforms.
type hostUniforms struct {
	binding   int      // the first that the program leaves free
	members   []string // the names in the struct, each of which is a float or a vec4f
	isVector  map[string]bool
	variables []string // the declarations of matrices and arrays, which Noisemaker cannot put in a struct
	renamed   map[string]string

	words []string    // an expression for each word that is supplied
	index map[int]int // the index in words of each word of the block
}

func (h *hostUniforms) add(f Field, supply Supply) {
	if supply == (Supply{}) {
		return
	}
	component := h.components(f, supply)
	i := 0
	for word := range f.Words() {
		value := component(i)
		if f.Type != F32 {
			value = "floor(" + value + " + 0.5)"
		}
		h.index[word] = len(h.words)
		h.words = append(h.words, value)
		i++
	}
}

// components declares what a field needs, and returns a function that gives an expression for each of its numbers.
func (h *hostUniforms) components(f Field, supply Supply) func(int) string {
	name := supply.Uniform
	if ir.IsReserved(name) || isPadding(name) || f.Columns > 1 && slices.Contains(h.members, name) {
		name = "host_" + name
		h.renamed[supply.Uniform] = name
	}
	if f.Columns > 1 {
		rows := 4
		declared := fmt.Sprintf("array<vec4f, %d>", (f.Rows*f.Columns+3)/4)
		if f.Matrix && f.Rows == f.Columns && f.Rows > 2 {
			rows = f.Rows
			declared = fmt.Sprintf("mat%dx%[1]df", rows)
		}
		declared = name + ": " + declared
		if !slices.Contains(h.variables, declared) {
			h.variables = append(h.variables, declared)
		}
		return func(i int) string { return fmt.Sprintf("%s[%d][%d]", name, i/rows, i%rows) }
	}
	value := supply.Formula
	if name != "" {
		value = strings.ReplaceAll(cmp.Or(value, "$"), "$", h.member(name, cmp.Or(supply.Rows, f.Rows)))
	}
	return func(i int) string {
		if f.Rows == 1 {
			return "(" + value + ")"
		}
		return fmt.Sprintf("(%s)[%d]", value, i)
	}
}

// member declares a member of the struct, and returns an expression for that many of its floats.
func (h *hostUniforms) member(name string, rows int) string {
	if !slices.Contains(h.members, name) {
		h.members = append(h.members, name)
	}
	h.isVector[name] = h.isVector[name] || rows > 1
	return "vec4f(" + ir.Generated + "host." + name + ")." + "xyzw"[:rows]
}

// text returns the declarations, and the function readUniforms. That always reads the resolution, because Noisemaker
// cannot run a shader that binds nothing.
func (h *hostUniforms) text() string {
	words := append(slices.Clone(h.words), h.member("resolution", 2)+".x")
	var b strings.Builder
	b.WriteString("struct Uniforms {\n")
	for _, name := range h.members {
		declared := "f32"
		if h.isVector[name] {
			declared = "vec4f"
		}
		fmt.Fprintf(&b, "%s: %s,\n", name, declared)
	}
	b.WriteString("}\n")
	for i, declared := range append([]string{ir.Generated + "host: Uniforms"}, h.variables...) {
		fmt.Fprintf(&b, "@group(0) @binding(%d) var<uniform> %s;\n", h.binding+i, declared)
	}
	result := fmt.Sprintf("array<f32, %d>", len(words))
	fmt.Fprintf(&b, "fn %s() -> %s { return %[2]s(%s); }\n", readUniforms, result, strings.Join(words, ", "))
	return b.String()
}

// copies returns the statements that fill a part of the block, which lies at that offset, from the host's words.
func (h *hostUniforms) copies(part *ir.Expr, offset int, words *ir.Var) (body []*ir.Stmt) {
	number := func(i int) *ir.Expr { return ir.Splat(ir.ScalarOf(ir.I32), ir.Number{I: int64(i)}, part.Pos) }
	t := part.Type
	if i, supplied := h.index[offset/4]; t.IsScalar() && supplied {
		value := ir.NewIndex(ir.RefTo(words, part.Pos), number(i))
		return []*ir.Stmt{ir.NewAssign(part, ir.NewConstruct(t, value))}
	}
	for i, m := range t.Members {
		body = append(body, h.copies(ir.NewField(part.Clone(), i), offset+m.Offset, words)...)
	}
	for i := range t.Count {
		body = append(body, h.copies(ir.NewIndex(part.Clone(), number(i)), offset+i*t.Stride(), words)...)
	}
	return body
}
