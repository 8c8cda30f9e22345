package shaders

import (
	_ "embed"
	"slices"
	"strconv"
	"sync"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
	"github.com/weft/weft/shaders/wgsl/check"
)

// maxTargets is the number of colour attachments that every WebGPU device allows.
const maxTargets = 8

// entryPoints chooses the stages of the program and fits them together.
func (b *builder) entryPoints(m *ir.Module) []*ir.Func {
	var names []string
	first := map[ir.Stage]*ir.Func{}
	for _, f := range m.Funcs {
		if f.Stage == "" {
			continue
		}
		names = append(names, f.Name)
		if f.Name == b.opts.EntryPoint && f.Stage != ir.Vertex {
			b.main = f
		}
		if first[f.Stage] == nil || f.Name == b.opts.EntryPoint {
			first[f.Stage] = f
		}
	}
	for _, stage := range []ir.Stage{ir.Fragment, ir.Compute} {
		if b.main == nil {
			b.main = first[stage]
		}
	}
	switch name := b.opts.EntryPoint; {
	case b.main == nil:
		b.errorf(b.top(), ir.CodeInterface, "the shader has no entry point")
		b.hint("mark a function @fragment or @compute")
		return nil
	case name != "" && !slices.Contains(names, name):
		b.errorf(b.main.Pos, ir.CodeInterface, "the shader has no entry point named %q", name)
		b.hint(diag.Closest(name, names))
		return nil
	case b.main.Stage == ir.Compute:
		return []*ir.Func{b.main}
	}
	b.vertex = first[ir.Vertex]
	b.link()
	b.adjust(m)
	return []*ir.Func{b.main, b.vertex}
}

// port is a value with a location, on its way into or out of a stage.
type port struct {
	io  *ir.IO
	typ *ir.Type
	pos ir.Pos
}

func appendPorts(ports []port, io *ir.IO, t *ir.Type, at ir.Pos) []port {
	if io.Located {
		return append(ports, port{io, t, at})
	}
	for i := 0; t != nil && i < len(t.Members); i++ {
		if m := &t.Members[i]; m.IO.Located {
			ports = append(ports, port{&m.IO, m.Type, m.Pos})
		}
	}
	return ports
}

func outputs(f *ir.Func) []port { return appendPorts(nil, &f.ResultIO, f.Result, f.Pos) }

func inputs(f *ir.Func) (ports []port) {
	for _, p := range f.Params {
		ports = appendPorts(ports, &p.IO, p.Type, p.Pos)
	}
	return ports
}

// link supplies a vertex stage if there is none, and makes the fragment stage take all that it offers:
// the bundled compiler refuses a pipeline with an output left over.
func (b *builder) link() {
	wanted := inputs(b.main)
	if b.vertex == nil {
		b.vertex, b.program.FullScreen = triangle(len(wanted) > 0), true
	}
	b.attributes()
	offered := outputs(b.vertex)
	for _, in := range wanted {
		i := slices.IndexFunc(offered, func(out port) bool { return out.io.Location == in.io.Location })
		if i >= 0 && offered[i].typ == in.typ {
			offered[i].io.Interpolate = in.io.Interpolate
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
		b.main.Params = append(b.main.Params, &ir.Var{Name: name, Pos: out.pos, Type: out.typ, IO: *out.io})
	}
	for _, out := range outputs(b.main) {
		if out.io.Location >= maxTargets {
			b.errorf(out.pos, ir.CodeLimit, "@location(%d) is past the limit of %d colour targets", out.io.Location, maxTargets)
		}
		b.program.Targets = max(b.program.Targets, out.io.Location+1)
	}
}

//go:embed triangle.wgsl
var triangleSource string

var triangleFile = sync.OnceValue(func() *wgsl.File {
	file, _ := wgsl.Parse(generatedFile, triangleSource)
	return file
})

func triangle(withUV bool) *ir.Func {
	m, _ := check.Module(check.Input{File: triangleFile()})
	if withUV {
		return m.Funcs[0]
	}
	return m.Funcs[1]
}
