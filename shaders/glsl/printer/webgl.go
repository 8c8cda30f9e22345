package printer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/glsl"
	"github.com/weft/weft/shaders/ir"
)

// WebGL returns a draw as GLSL ES 3.00 for a host that sets each uniform and each texture by its name, as Noisemaker's
// WebGL2 back end does. The vertex stage is "" for a full-screen program, which takes its place from v_texCoord.
// The fields that macros names are read from the macros of those names, and not from uniforms.
func WebGL(program *shaders.Program, macros []string) (vertex, fragment string, err error) {
	shader := program.IR()
	if shader.Vertex == nil {
		return "", "", &Unsupported{"compute stage", shader.Main.Pos}
	}
	if !program.FullScreen {
		vertex, err = newWebGLStage(program, macros).write(shader.Vertex)
		if err != nil {
			return "", "", err
		}
	}
	fragment, err = newWebGLStage(program, macros).write(shader.Main)
	return vertex, fragment, err
}

// webGLStage writes one stage.
type webGLStage struct {
	*printer
	program *shaders.Program
	macros  []string
	// globals holds the declarations that go just before main. A uniform there can have the name of a built-in
	// function, and still not hide that function from the shader.
	globals []string
}

func newWebGLStage(program *shaders.Program, macros []string) *webGLStage {
	reserved := slices.Clone(macros)
	for _, field := range program.Uniforms.Fields {
		reserved = append(reserved, field.Name)
	}
	for _, r := range program.Resources {
		reserved = append(reserved, r.Name)
	}
	return &webGLStage{printer: NewFile(reserved...).newPrinter(), program: program, macros: macros}
}

func (s *webGLStage) declare(format string, args ...any) {
	if line := fmt.Sprintf(format, args...) + ";\n"; !slices.Contains(s.globals, line) {
		s.globals = append(s.globals, line)
	}
}

func (s *webGLStage) write(entry *ir.Func) (string, error) {
	s.Printf("#version 300 es\nprecision highp float;\nprecision highp int;\n\n")
	for _, v := range ir.Reachable(entry).Globals {
		switch {
		case v.Type.Kind == ir.Texture:
			s.Printf("uniform %s %s;\n", s.typeName(v.Type), s.hostName(v.Name, v.Pos))
		case v.Space == ir.Uniform && v != s.program.IR().Uniforms:
			s.unsupported("buffers that passes fill", v.Pos)
		}
	}
	s.module(entry)
	var main strings.Builder
	main.WriteString(s.fillUniforms(s.program, entry, s.uniform))
	run := s.callEntry(entry, func(io ir.IO, t *ir.Type) string { return s.input(entry.Stage, io, t) })
	result := s.Name("result")
	if entry.Result != nil {
		run = s.typeName(entry.Result) + " " + result + " = " + run
	}
	fmt.Fprintf(&main, "    %s;\n", run)
	eachOutput(entry, func(io ir.IO, t *ir.Type, path string) {
		fmt.Fprintf(&main, "    %s;\n", s.output(entry.Stage, io, t, result+path))
	})
	s.Printf("\n%s\nvoid main() {\n%s}\n", strings.Join(s.globals, ""), &main)
	return s.String(), s.err
}

// hostName returns a name that the host looks for, and so cannot be changed.
func (s *webGLStage) hostName(name string, at ir.Pos) string {
	if IsKeyword(name) || strings.Trim(name, "_") != Identifier(name) || strings.Contains(name, "__") {
		s.unsupported(fmt.Sprintf("room for the name %q", name), at)
	}
	return name
}

// uniform declares the uniform behind a field, and returns one of its components. Every uniform is made of floats,
// because the host can set those from any value.
func (s *webGLStage) uniform(index, i int) string {
	field := s.program.Uniforms.Fields[index]
	switch field.Name {
	case "width", "height":
		field = shaders.Field{Name: "resolution", Rows: 2, Columns: 1}
		i = strings.IndexByte("wh", s.program.Uniforms.Fields[index].Name[0])
	case "channels", "channelCount":
		return "4.0"
	}
	if slices.Contains(s.macros, field.Name) {
		return call("float", field.Name)
	}
	for _, other := range s.program.Uniforms.Fields {
		if other.Name == field.Name && other.Rows*other.Columns > field.Rows*field.Columns {
			field = other
		}
	}
	name := s.hostName(field.Name, s.program.IR().Uniforms.Pos)
	switch {
	case field.Matrix:
		s.declare("uniform %s %s", glsl.TypeName(ir.MatrixOf(ir.F32, field.Columns, field.Rows)), name)
		return fmt.Sprintf("%s[%d][%d]", name, i/field.Rows, i%field.Rows)
	case field.Columns > 1:
		s.declare("uniform float %s[%d]", name, field.Rows*field.Columns)
		return fmt.Sprintf("%s[%d]", name, i)
	}
	s.declare("uniform %s %s", glsl.TypeName(ir.VectorOf(ir.F32, field.Rows)), name)
	if field.Rows == 1 {
		return name
	}
	return name + "." + "xyzw"[i:i+1]
}

// varying declares what passes between the stages at a location, and returns its name.
func (s *webGLStage) varying(direction string, io ir.IO, t *ir.Type) string {
	if t.Leaf() != ir.F32 || strings.HasPrefix(io.Interpolate, "flat") {
		direction = "flat " + direction
	}
	name := fmt.Sprint(ir.Generated, "varying", io.Location)
	s.declare("%s %s %s", direction, s.typeName(t), name)
	return name
}

func (s *webGLStage) input(stage ir.Stage, io ir.IO, t *ir.Type) string {
	switch {
	case s.program.FullScreen:
		if io.Located {
			s.declare("in vec2 v_texCoord")
		}
		return s.fullScreenInput(io, t, "v_texCoord")
	case io.Located && stage == ir.Fragment:
		return s.varying("in", io, t)
	}
	expression, ok := map[string]string{
		"position": "gl_FragCoord", "front_facing": "!gl_FrontFacing",
		"vertex_index": "uint(gl_VertexID)", "instance_index": "uint(gl_InstanceID)",
	}[io.Builtin]
	if !ok {
		s.unsupported("input of this kind", s.program.IR().Main.Pos)
	}
	return expression
}

// output returns the statement that hands on one result of a stage.
func (s *webGLStage) output(stage ir.Stage, io ir.IO, t *ir.Type, value string) string {
	switch {
	case io.Builtin == "position":
		// In OpenGL, a clip position with y = -1 is in row 0, and depth runs from -1 to 1.
		const form = "gl_PointSize = 1.0;\n    gl_Position = vec4(%s.x, -%[1]s.y, 2.0 * %[1]s.z - %[1]s.w, %[1]s.w)"
		return fmt.Sprintf(form, value)
	case io.Builtin == "frag_depth":
		return "gl_FragDepth = " + value
	case !io.Located:
		s.unsupported(io.Builtin, s.program.IR().Main.Pos)
	case stage == ir.Vertex:
		return s.varying("out", io, t) + " = " + value
	}
	name := fmt.Sprint(ir.Generated, "colour", io.Location)
	s.declare("layout(location = %d) out vec4 %s", io.Location, name)
	return name + " = " + asColour(value, t)
}

// keywords holds the words that some version of GLSL keeps for itself, apart from the names of types.
var keywords = strings.Fields(`active asm attribute break buffer case cast centroid class coherent common const continue
	default discard do else enum extern external false filter fixed flat for goto half highp if in inline inout input
	interface invariant layout long lowp main mediump namespace noinline noperspective out output partition patch
	precise precision public readonly resource restrict return sample shared short sizeof smooth static struct
	subroutine superp switch template this true typedef uniform union unsigned using varying volatile while writeonly`)

// IsKeyword reports whether a name cannot be declared in GLSL.
func IsKeyword(name string) bool { return slices.Contains(keywords, name) || glsl.IsTypeName(name) }
