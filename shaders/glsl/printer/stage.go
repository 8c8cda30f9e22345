package printer

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// Host says how a full-screen program reaches what lies outside it. Each text is a GLSL expression.
type Host struct {
	// Uniform returns one component of one of the program's fields, as a float.
	Uniform func(field, component int) string
	// Lookup returns one use of a texture.
	Lookup func(Lookup) string
	// Place is the pixel's place in the target, from 0 to 1, with y upwards.
	Place string
	// Target is the location of the colour that is wanted.
	Target int
}

// FullScreen writes a full-screen program as a function without parameters, and returns the function's name. That
// returns the pixel's colour. The program must be specialised, so that no texture is a parameter.
func (f *File) FullScreen(program *shaders.Program, name string, host Host) (string, error) {
	p := f.newPrinter()
	p.lookup = host.Lookup
	shader := program.IR()
	p.module(shader.Main)
	uniforms := p.fillUniforms(program, shader.Main, host.Uniform)
	run := p.callEntry(shader.Main, func(io ir.IO, t *ir.Type) string { return p.fullScreenInput(io, t, host.Place) })
	colour := "vec4(0.0)"
	eachOutput(shader.Main, func(io ir.IO, t *ir.Type, path string) {
		if io.Located && io.Location == host.Target {
			colour = asColour(run+path, t)
		}
	})
	name = f.Name(name)
	f.Printf("\nvec4 %s() {\n%s    return %s;\n}\n", name, uniforms, colour)
	return name, p.err
}

func asColour(value string, t *ir.Type) string {
	if t == ir.VectorOf(ir.F32, 4) {
		return value
	}
	return call("vec4", append([]string{value}, []string{"0.0", "0.0", "0.0", "1.0"}[t.Width():]...)...)
}

// fullScreenInput returns what Weft's own triangle gives a fragment stage.
func (p *printer) fullScreenInput(io ir.IO, t *ir.Type, place string) string {
	switch {
	case io.Located:
		return fmt.Sprintf("vec2(%s.x, 1.0 - %[1]s.y)", place)
	case io.Builtin == "position":
		return "vec4(gl_FragCoord.xy, 0.0, 1.0)"
	case io.Builtin == "front_facing":
		return "true"
	}
	return p.zero(t)
}

// callEntry returns a call to an entry point. input gives each of its parameters, or each member of one.
func (p *printer) callEntry(entry *ir.Func, input func(ir.IO, *ir.Type) string) string {
	var args []string
	for _, param := range entry.Params {
		if param.Type.Kind != ir.Struct {
			args = append(args, input(param.IO, param.Type))
			continue
		}
		var members []string
		for _, m := range param.Type.Members {
			members = append(members, input(m.IO, m.Type))
		}
		args = append(args, call(p.typeName(param.Type), members...))
	}
	return call(p.funcs[entry], args...)
}

// eachOutput visits an entry point's result, or each member of it. path selects that from the result.
func eachOutput(entry *ir.Func, visit func(io ir.IO, t *ir.Type, path string)) {
	t := entry.Result
	if t == nil {
		return
	}
	if t.Kind != ir.Struct {
		visit(entry.ResultIO, t, "")
	}
	for i, m := range t.Members {
		visit(m.IO, m.Type, "."+memberName(t, i))
	}
}

// fillUniforms returns the statements that fill those parts of the uniform block which an entry point may read.
// See Host.Uniform for component.
func (p *printer) fillUniforms(program *shaders.Program, entry *ir.Func, component func(field, i int) string) string {
	block := program.IR().Uniforms
	if p.vars[block] == "" {
		return ""
	}
	stage := ir.Shader{Module: *ir.Reachable(entry), Uniforms: block}
	read := stage.UniformWordsRead()
	words := make([]string, len(read))
	for i, field := range program.Uniforms.Fields {
		n := 0
		for word := range field.Words() {
			if read[word] {
				words[word] = component(i, n)
			}
			n++
		}
	}
	var statements strings.Builder
	eachVector(block.Type, 0, p.vars[block], func(t *ir.Type, first int, path string) {
		var scalars []string
		needed := false
		for word := first; word < first+t.Scalars; word++ {
			needed = needed || read[word]
			scalars = append(scalars, p.fromFloat(words[word], t.Leaf()))
		}
		if needed && t.IsScalar() {
			fmt.Fprintf(&statements, "    %s = %s;\n", path, scalars[0])
		} else if needed {
			fmt.Fprintf(&statements, "    %s = %s;\n", path, call(p.typeName(t), scalars...))
		}
	})
	return statements.String()
}

// eachVector visits every scalar or vector in a value, with the index of its first word and the path to it.
func eachVector(t *ir.Type, offset int, path string, visit func(t *ir.Type, word int, path string)) {
	if t.Width() > 0 {
		visit(t, offset/4, path)
		return
	}
	for i, m := range t.Members {
		eachVector(m.Type, offset+m.Offset, path+"."+memberName(t, i), visit)
	}
	for i := range t.Count {
		eachVector(t.Elem, offset+i*t.Stride(), fmt.Sprintf("%s[%d]", path, i), visit)
	}
}

// fromFloat converts a float to a uniform's kind of scalar, rounding as the engine does. The empty text is zero.
func (p *printer) fromFloat(value string, kind ir.Kind) string {
	x, err := strconv.ParseFloat(strings.Trim(value, "()"), 64)
	switch {
	case value == "":
		return literal(ir.Number{}, kind)
	case kind == ir.F32:
		return value
	case err == nil:
		n, _ := ir.Convert(ir.Number{I: int64(math.Floor(x + 0.5))}, ir.AbstractInt, kind)
		return literal(n, kind)
	}
	p.Define("int weft_nearest(float x) { return int(floor(x + 0.5)); }")
	if kind == ir.U32 {
		return call("uint", call("weft_nearest", value))
	}
	return call("weft_nearest", value)
}
