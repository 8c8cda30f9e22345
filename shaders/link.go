package shaders

import (
	"cmp"
	_ "embed" // for go:embed
	"slices"
	"strconv"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

// maxTargets is the number of colour attachments that every WebGPU device allows.
const maxTargets = 8

// chooseEntryPoints returns the fragment or compute entry point that the options select, and the author's vertex
// stage if a fragment stage has one. It returns nil after an error.
func (b *builder) chooseEntryPoints(front *checked) (main, vertex *ir.Func) {
	wanted := b.opts.EntryPoint
	var names []string
	chosen := map[ir.Stage]*ir.Func{} // the function that is asked for, or else the first
	for _, f := range front.module.Funcs {
		if f.Stage == "" {
			continue
		}
		names = append(names, f.Name)
		if f.Name == wanted && f.Stage != ir.Vertex {
			main = f
		}
		if chosen[f.Stage] == nil || f.Name == wanted {
			chosen[f.Stage] = f
		}
	}
	main = cmp.Or(main, chosen[ir.Fragment], chosen[ir.Compute])
	if b.opts.DepthOnly {
		main = triangles().Func(ir.Generated + "no_colour")
	}
	switch {
	case main == nil:
		b.errorf(front.top, ir.CodeInterface, "the shader has no entry point")
		b.hint("mark a function @fragment or @compute")
		return nil, nil
	case wanted != "" && !slices.Contains(names, wanted):
		b.errorf(main.Pos, ir.CodeInterface, "the shader has no entry point named %q", wanted)
		b.hint(diag.Closest(wanted, names))
		return nil, nil
	case main.Stage == ir.Compute:
		return main, nil
	}
	if b.opts.VertexEntryPoint == "" {
		return main, chosen[ir.Vertex]
	}
	vertex = b.vertexEntryPoint(front)
	if vertex == nil {
		return nil, nil
	}
	return main, vertex
}

// vertexEntryPoint returns the vertex stage that the options name. If there is none, it reports that and returns nil.
func (b *builder) vertexEntryPoint(front *checked) *ir.Func {
	var names []string
	for _, f := range front.module.Funcs {
		if f.Stage != ir.Vertex {
			continue
		}
		if f.Name == b.opts.VertexEntryPoint {
			return f
		}
		names = append(names, f.Name)
	}
	b.errorf(front.top, ir.CodeInterface, "the shader has no vertex entry point named %q", b.opts.VertexEntryPoint)
	b.hint(diag.Closest(b.opts.VertexEntryPoint, names))
	return nil
}

// stageValue is an input or output of a stage that has a location.
type stageValue struct {
	io  *ir.IO
	typ *ir.Type
	pos ir.Pos
}

// appendLocated adds a parameter or result to values if it has a location, and otherwise its members that have one.
func appendLocated(values []stageValue, io *ir.IO, t *ir.Type, at ir.Pos) []stageValue {
	if io.Located {
		return append(values, stageValue{io, t, at})
	}
	for i := 0; t != nil && i < len(t.Members); i++ {
		if m := &t.Members[i]; m.IO.Located {
			values = append(values, stageValue{&m.IO, m.Type, m.Pos})
		}
	}
	return values
}

func outputs(f *ir.Func) []stageValue { return appendLocated(nil, &f.ResultIO, f.Result, f.Pos) }

func inputs(f *ir.Func) (values []stageValue) {
	for _, p := range f.Params {
		values = appendLocated(values, &p.IO, p.Type, p.Pos)
	}
	return values
}

// link supplies a vertex stage if there is none, and matches its outputs to the fragment stage's inputs.
// The fragment stage gets a parameter for each output that is left over, which the bundled compiler would refuse.
func (b *builder) link() {
	fragment := b.shader.Main
	wanted := inputs(fragment)
	if b.shader.Vertex == nil {
		b.shader.Vertex = triangle(len(wanted) > 0)
		b.program.FullScreen = true
	}
	b.attributes()
	offered := outputs(b.shader.Vertex)
	for _, in := range wanted {
		i := slices.IndexFunc(offered, func(out stageValue) bool { return out.io.Location == in.io.Location })
		if i >= 0 && offered[i].typ == in.typ {
			if offered[i].io.Interpolate != in.io.Interpolate {
				setInterpolation(b.shader.Vertex, *in.io)
			}
			offered = slices.Delete(offered, i, i+1)
			continue
		}
		b.errorf(in.pos, ir.CodeInterface, "the vertex stage gives no %s at @location(%d)", in.typ, in.io.Location)
		if b.program.FullScreen {
			b.hint("a shader without @vertex gets only @location(0) uv: vec2f")
		}
	}
	for _, out := range offered {
		name := ir.Generated + "unused" + strconv.Itoa(out.io.Location)
		fragment.Params = append(fragment.Params, &ir.Var{Name: name, Pos: out.pos, Type: out.typ, IO: *out.io})
	}
	for _, out := range outputs(fragment) {
		if out.io.Location >= maxTargets {
			const message = "@location(%d) is past the limit of %d colour targets"
			b.errorf(out.pos, ir.CodeLimit, message, out.io.Location, maxTargets)
		}
		b.program.Targets = max(b.program.Targets, out.io.Location+1)
	}
}

// setInterpolation makes a vertex stage's output interpolate as the fragment stage's input at that location does.
// Other programs share the type of a struct, so the stage is made to return a changed copy of that type.
func setInterpolation(vertex *ir.Func, input ir.IO) {
	if vertex.ResultIO.Located {
		vertex.ResultIO.Interpolate = input.Interpolate
		return
	}
	at := vertex.Pos
	given := &ir.Var{Name: "given", Pos: at, Type: vertex.Result}
	members := slices.Clone(vertex.Result.Members)
	values := make([]*ir.Expr, len(members))
	for i := range members {
		values[i] = ir.NewField(ir.RefTo(given, at), i)
		if io := &members[i].IO; io.Located && io.Location == input.Location {
			io.Interpolate = input.Interpolate
		}
	}
	changed := ir.StructOf(vertex.Result.Name, vertex.Result.Pos, members)
	mapResult(vertex, &ir.Func{
		Name: ir.Generated + "outputs", Pos: at, Params: []*ir.Var{given}, Result: changed,
		Body: []*ir.Stmt{ir.NewReturn(ir.NewConstruct(changed, values...))},
	})
}

// mapResult makes an entry point pass whatever it returns through f.
func mapResult(entry, f *ir.Func) {
	entry.Result = f.Result
	ir.Walk(entry.Body, func(s *ir.Stmt) {
		if s.Kind == ir.Return {
			s.X = ir.NewCall(f, s.X.Pos, s.X)
		}
	})
}

// WithTriangle returns a copy of a draw that has Weft's triangle for its vertex stage, and another fragment stage,
// which takes the triangle's uv. The copy lists the same uniforms and resources. It has no Code, and is only for
// optimising.
func (p *Program) WithTriangle(main *ir.Func) *Program {
	shader := *p.shader
	shader.Main = main
	shader.Vertex = triangle(true)
	shader.Funcs = ir.Reachable(shader.Entries()...).Funcs
	return &Program{FullScreen: true, Targets: p.Targets, Uniforms: p.Uniforms, Resources: p.Resources, shader: &shader}
}

//go:embed triangle.wgsl
var triangleSource string

var triangles = SupportLibrary(triangleSource)

// triangle returns a new vertex stage that covers the target.
func triangle(withUV bool) *ir.Func {
	name := ir.Generated + "triangle"
	if withUV {
		name += "_uv"
	}
	return new(ir.Copier).Func(triangles().Func(name))
}
