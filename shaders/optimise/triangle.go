package optimise

import (
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// Many authors write a vertex stage that only covers the target, with one large triangle or two that make a square.
// Once Weft's own triangle has taken its place, such a program can be fused, split and run as compute.

// vertex is what a vertex stage gives for one index.
type vertex struct {
	uv       [2]float64        // where it lies, as the uv of Weft's triangle
	varyings map[int][]float64 // by location
}

// plane gives one scalar of a varying from the uv of Weft's triangle.
type plane struct{ origin, byU, byV float64 }

// CoversTarget reports whether the author's vertex stage is known to cover the target with that many vertices, whatever
// its uniforms are.
func CoversTarget(p *shaders.Program, vertices int) bool {
	return coveringVertices(p, Known{
		Uniforms: make([]byte, p.Uniforms.Size),
		Dynamic:  slices.Repeat([]bool{true}, len(p.Uniforms.Fields)),
		Sizes:    make([]Size, len(p.Resources)),
		Vertices: vertices,
	}) != nil
}

// coveringVertices returns the vertices of an author's vertex stage if they cover the target, and otherwise nil.
func coveringVertices(p *shaders.Program, known Known) []vertex {
	if p.FullScreen || p.IR().Vertex == nil || known.Vertices != 3 && known.Vertices != 6 {
		return nil
	}
	vertices := evaluateVertices(p, known)
	if vertices == nil || !covers(vertices) {
		return nil
	}
	return vertices
}

// withOwnTriangle returns p with Weft's triangle for its vertex stage if that draws the same, and otherwise nil.
func withOwnTriangle(p *shaders.Program, known Known) *shaders.Program {
	vertices := coveringVertices(p, known)
	if vertices == nil {
		return nil
	}
	planes := fitPlanes(vertices)
	if planes == nil {
		return nil
	}
	main := interpolatingEntry(p.IR().Main, planes)
	if main == nil {
		return nil
	}
	return p.WithTriangle(main)
}

// evaluateVertices returns the vertices of a draw, or nil unless all are known exactly and lie flat on the near plane.
func evaluateVertices(p *shaders.Program, known Known) (vertices []vertex) {
	stage := p.IR().Vertex
	if len(stage.Params) != 1 || stage.Params[0].IO.Builtin != "vertex_index" {
		return nil
	}
	s := newSpecialiser(p, known)
	s.variants = map[*ir.Func]map[string]*variant{}
	for i := range known.Vertices {
		result := s.variant(stage, []value{{scalars: []ir.Number{{I: int64(i)}}}}, s.initial).result
		if !result.known() || result.inexact {
			return nil
		}
		v := vertex{varyings: map[int][]float64{}}
		flat := true
		scalars := result.scalars
		eachIO(stage.ResultIO, stage.Result, func(io ir.IO, t *ir.Type) {
			if io.Located {
				for _, n := range scalars[:t.Scalars] {
					v.varyings[io.Location] = append(v.varyings[io.Location], n.F)
				}
			} else {
				flat = flat && io.Builtin == "position" && scalars[2].F == 0 && scalars[3].F == 1
				v.uv = [2]float64{(scalars[0].F + 1) / 2, (scalars[1].F + 1) / 2}
			}
			scalars = scalars[t.Scalars:]
		})
		if !flat {
			return nil
		}
		vertices = append(vertices, v)
	}
	return vertices
}

// area returns twice the signed area of a triangle.
func area(a, b, c [2]float64) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (c[0]-a[0])*(b[1]-a[1]) }

// covers reports whether one triangle holds all the corners of the target, or two hold the halves on either side of one
// diagonal.
func covers(vertices []vertex) bool {
	corners := [4][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	var outside [][]int // for each triangle, the corners that it lacks
	for t := range slices.Chunk(vertices, 3) {
		a, b, c := t[0].uv, t[1].uv, t[2].uv
		whole := area(a, b, c)
		var lacks []int
		for i, p := range corners {
			if whole == 0 || min(area(a, b, p)/whole, area(b, c, p)/whole, area(c, a, p)/whole) < 0 {
				lacks = append(lacks, i)
			}
		}
		outside = append(outside, lacks)
	}
	if len(outside) == 1 {
		return len(outside[0]) == 0
	}
	return len(outside[0]) == 1 && len(outside[1]) == 1 && outside[0][0]^outside[1][0] == 2
}

// fitPlanes returns the planes of the varyings by location, or nil unless every vertex lies on them.
func fitPlanes(vertices []vertex) map[int][]plane {
	a, b, c := vertices[0], vertices[1], vertices[2]
	planes := map[int][]plane{}
	for location, first := range a.varyings {
		for i := range first {
			at := func(p [2]float64) float64 {
				weighted := first[i]*area(p, b.uv, c.uv) + b.varyings[location][i]*area(a.uv, p, c.uv) +
					c.varyings[location][i]*area(a.uv, b.uv, p)
				return weighted / area(a.uv, b.uv, c.uv)
			}
			if slices.ContainsFunc(vertices[3:], func(v vertex) bool { return at(v.uv) != v.varyings[location][i] }) {
				return nil
			}
			origin := at([2]float64{})
			fitted := plane{origin, at([2]float64{1, 0}) - origin, at([2]float64{0, 1}) - origin}
			planes[location] = append(planes[location], fitted)
		}
	}
	return planes
}

// interpolatingEntry returns an entry point for Weft's triangle, which computes the varyings of a fragment stage and
// calls a copy of it. It returns nil if the stage takes anything but its position and interpolated floats.
func interpolatingEntry(fragment *ir.Func, planes map[int][]plane) *ir.Func {
	at := fragment.Pos
	position := &ir.Var{Name: "position", Pos: at, Type: vec4f, IO: ir.IO{Builtin: "position"}}
	uv := &ir.Var{Name: "uv", Pos: at, Type: vec2f, IO: ir.IO{Located: true}}
	supported := true
	called := fragment.Clone()
	args := demote(called, func(param *ir.Var, io ir.IO, t *ir.Type) *ir.Expr {
		switch {
		case io.Builtin == "position":
			return ir.RefTo(position, at)
		case !io.Located || io.Interpolate != "" || t.Leaf() != ir.F32:
			supported = false
		case usesInterpolated(called, param):
			var scalars []*ir.Expr
			for _, p := range planes[io.Location] {
				scalars = append(scalars, p.expr(ir.RefTo(uv, at)))
			}
			return ir.NewConstruct(t, scalars...)
		}
		return ir.Zero(t, at)
	})
	if !supported || fragment.Result == nil {
		return nil
	}
	entry := *fragment
	entry.Params = []*ir.Var{position, uv}
	entry.Body = []*ir.Stmt{ir.NewReturn(ir.NewCall(called, at, args...))}
	return &entry
}

// expr returns the value of the plane at a uv.
func (p plane) expr(uv *ir.Expr) *ir.Expr {
	sum := float(p.origin, uv.Pos)
	for i, slope := range []float64{p.byU, p.byV} {
		if slope != 0 {
			sum = ir.NewBinary(sum, "+", ir.NewBinary(components(uv)[i], "*", float(slope, uv.Pos)))
		}
	}
	return sum
}
