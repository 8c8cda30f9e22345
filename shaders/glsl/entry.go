package glsl

import (
	"fmt"
	"slices"

	"github.com/weft/weft/shaders/glsl/preprocess"
	"github.com/weft/weft/shaders/ir"
)

// maxVaryingVectors is the number of vectors that every WebGPU device passes from one stage to the next.
const maxVaryingVectors = 15

// entryPoint builds the function that runs one stage: it fills the inputs, runs the initialisers of the global
// variables and main, and returns the outputs.
type entryPoint struct {
	*parser
	function *ir.Func
	at       ir.Pos
	run      []*ir.Stmt // the initialisers and the call to main

	used     map[*ir.Var]bool
	finished map[*ir.Func]bool // false while a function's own calls are being visited
}

func newEntryPoint(p *parser) *entryPoint {
	e := &entryPoint{parser: p, at: p.source.Top(), used: map[*ir.Var]bool{}, finished: map[*ir.Func]bool{}}
	main := p.bestOverload(p.functions["main"], nil)
	if main == nil || main.result != voidType {
		p.failWithHint(e.at, ir.CodeInterface, "the shader has no entry point", "write void main() { ... }")
	}
	if !preprocess.InHost(main.Pos) {
		e.at = main.Pos
	}
	e.function = &ir.Func{Name: string(p.stage) + "_main", Pos: e.at, Stage: p.stage, Unguarded: true}
	e.run = []*ir.Stmt{{Kind: ir.Eval, Pos: e.at, X: ir.NewCall(main.Func, e.at)}}
	e.visit(e.run)
	// An initialiser can use only earlier variables, so one pass backwards finds all that are needed.
	for _, init := range slices.Backward(slices.Concat(p.builtIn.initialisers, p.cornerAttributes(), p.initialisers)) {
		if init.hasEffects || e.used[init.variable] {
			e.visit(init.body)
			for _, s := range slices.Backward(init.body) {
				e.run = append(e.run, s)
			}
		}
	}
	slices.Reverse(e.run)
	return e
}

// cornerAttributes returns the initialisers that give each attribute the corner of the quad, in a draw that has no
// vertex buffers.
func (p *parser) cornerAttributes() (initialisers []globalInitialiser) {
	if p.vertexBuffers {
		return nil
	}
	for _, a := range p.attributes {
		fill := ir.NewAssign(ir.RefTo(a.Var, a.Pos), resized(p.builtInVariable("gl_Vertex"), a.Type))
		initialisers = append(initialisers, globalInitialiser{variable: a.Var, body: []*ir.Stmt{fill}})
	}
	return initialisers
}

func (p *parser) builtInVariable(name string) *ir.Expr { return p.builtIn.symbols[name].value.Clone() }

// resized returns a scalar or a vector as another, with components dropped or taken from (0, 0, 0, 1).
func resized(value *ir.Expr, t *ir.Type) *ir.Expr {
	parts := []*ir.Expr{cast(value, value.Type.WithLeaf(ir.F32))}
	for i := value.Type.Width(); i < 4; i++ {
		parts = append(parts, float([4]float64{0, 0, 0, 1}[i], value.Pos))
	}
	whole := parts[0]
	if len(parts) > 1 {
		whole = constructExpr(vec4Type, parts...)
	}
	return cast(swizzle(whole, components[:t.Width()]), t)
}

// visit records the variables that some statements reach, and reports what in them cannot be compiled.
func (e *entryPoint) visit(body []*ir.Stmt) {
	ir.Walk(body, func(s *ir.Stmt) {
		// Conversions, which the author does not write, may double the height.
		e.limitHeight(s.X, 2*ir.MaxExprHeight)
		e.limitHeight(s.Y, 2*ir.MaxExprHeight)
	})
	ir.WalkExprs(body, func(x *ir.Expr) bool {
		if x.Op == ir.Ref && x.Var.IsGlobal() {
			e.used[x.Var] = true
		}
		if x.Op != ir.Call {
			return true
		}
		finished, seen := e.finished[x.Func]
		switch f := e.owners[x.Func]; {
		case f != nil && !f.defined:
			e.failf(x.Pos, ir.CodeName, "%s is declared, but never defined", f.signature())
		case !seen:
			e.finished[x.Func] = false
			e.visit(x.Func.Body)
			e.finished[x.Func] = true
		case !finished:
			e.failf(x.Pos, ir.CodeName, "%s calls itself, which GLSL does not allow", x.Func.Name)
		}
		return true
	})
}

func (e *entryPoint) parameter(name string, t *ir.Type, io ir.IO) *ir.Expr {
	v := &ir.Var{Name: name, Pos: e.at, Type: t, IO: io}
	e.function.Params = append(e.function.Params, v)
	return ir.RefTo(v, e.at)
}

func (e *entryPoint) fill(target, value *ir.Expr) {
	e.function.Body = append(e.function.Body, ir.NewAssign(target, value))
}

// fillBuiltIn gives one of the variables of builtins.glsl its value, if the stage uses it.
func (e *entryPoint) fillBuiltIn(name string, value func() *ir.Expr) {
	if target := e.builtInVariable(name); e.used[target.Var] {
		e.fill(target, value())
	}
}

// finish completes the function, which returns the values as the members of a struct.
func (e *entryPoint) finish(members []ir.Member, values []*ir.Expr) *ir.Func {
	f := e.function
	result := values[0]
	if len(values) == 1 {
		f.ResultIO = members[0].IO
	} else {
		result = ir.NewConstruct(ir.StructOf(ir.Generated+string(e.stage)+"_outputs", e.at, members), values...)
	}
	f.Result = result.Type
	f.Body = append(append(f.Body, e.run...), ir.NewReturn(result))
	return f
}

// varyingVector is one vector that passes between the stages. Varyings are packed, because GLSL allows more of them
// than the IR has locations.
type varyingVector struct {
	io           ir.IO
	kind         ir.Kind
	source, sink []*ir.Expr // its scalars in the vertex stage, and in the fragment stage
}

func (v *varyingVector) typ() *ir.Type { return ir.VectorOf(v.kind, len(v.sink)) }

// link matches the varyings that the fragment stage uses to those of the vertex stage, by their names.
func (e *entryPoint) link(vertex *entryPoint) (packed []*varyingVector) {
	for _, in := range e.varyings {
		if !e.used[in.Var] {
			continue
		}
		out := vertex.varyingFor(in)
		if out == nil {
			e.failf(in.Pos, ir.CodeInterface, "the vertex stage gives no %s named %q", TypeName(in.Type), in.Name)
		}
		sources := scalarsOf(ir.RefTo(out, out.Pos))
		for i, sink := range scalarsOf(ir.RefTo(in.Var, in.Pos)) {
			wanted := varyingVector{io: ir.IO{Located: true, Interpolate: in.interpolation}, kind: ir.F32}
			if sink.Type != floatType {
				wanted.io.Interpolate = "flat"
				wanted.kind = ir.I32
			}
			slot := slices.IndexFunc(packed, func(v *varyingVector) bool {
				return v.kind == wanted.kind && v.io.Interpolate == wanted.io.Interpolate && len(v.sink) < 4
			})
			if slot < 0 {
				slot = len(packed)
				wanted.io.Location = slot
				packed = append(packed, &wanted)
			}
			if slot == maxVaryingVectors {
				e.failf(in.Pos, ir.CodeLimit, "the varyings take more than the limit of %d vectors", maxVaryingVectors)
			}
			packed[slot].sink = append(packed[slot].sink, sink)
			packed[slot].source = append(packed[slot].source, cast(sources[i], ir.ScalarOf(wanted.kind)))
		}
	}
	return packed
}

// varyingFor returns the vertex stage's varying that has the location of an input, or else its name. It may be nil.
func (e *entryPoint) varyingFor(in stageVariable) (found *ir.Var) {
	e.spend(len(e.varyings), in.Pos)
	for _, out := range e.varyings {
		switch {
		case !sameLayout(out.Type, in.Type):
		case in.location >= 0 && out.location == in.location:
			return out.Var
		case out.Name == in.Name:
			found = out.Var
		}
	}
	return found
}

// vertexStage returns the entry point of a vertex stage.
func (e *entryPoint) vertexStage(varyings []*varyingVector) *ir.Func {
	index := func(name string) func() *ir.Expr {
		return func() *ir.Expr { return cast(e.parameter(name, uintType, ir.IO{Builtin: name}), intType) }
	}
	e.fillBuiltIn("gl_VertexID", index("vertex_index"))
	e.fillBuiltIn("gl_InstanceID", index("instance_index"))
	for i, a := range e.attributes {
		if a.location < 0 {
			a.location = i
		}
		if e.vertexBuffers {
			e.fill(ir.RefTo(a.Var, a.Pos), e.parameter(a.Name, a.Type, ir.IO{Located: true, Location: a.location}))
		}
	}
	members := []ir.Member{{Name: "position", Pos: e.at, Type: vec4Type, IO: ir.IO{Builtin: "position"}}}
	values := []*ir.Expr{e.callSupport("clipPosition", e.builtInVariable("gl_Position"))}
	for i, v := range varyings {
		members = append(members, ir.Member{Name: fmt.Sprint("varyings", i), Pos: e.at, Type: v.typ(), IO: v.io})
		values = append(values, ir.NewConstruct(v.typ(), v.source...))
	}
	return e.finish(members, values)
}

// fragmentStage returns the entry point of a fragment stage that follows a vertex stage.
func (e *entryPoint) fragmentStage(varyings []*varyingVector) *ir.Func {
	e.fillBuiltIn("gl_FragCoord", e.position)
	e.fillBuiltIn("gl_FrontFacing", func() *ir.Expr {
		// The vertex stage turns y over, and the winding with it.
		return not(e.parameter("front_facing", boolType, ir.IO{Builtin: "front_facing"}))
	})
	for i, v := range varyings {
		given := scalarsOf(e.parameter(fmt.Sprint("varyings", i), v.typ(), v.io))
		for j, sink := range v.sink {
			e.fill(sink, cast(given[j], sink.Type))
		}
	}
	return e.returnColours()
}

func (e *entryPoint) position() *ir.Expr {
	return e.parameter("position", vec4Type, ir.IO{Builtin: "position"})
}

// fullScreenStage returns the entry point of a fragment stage that has no vertex stage. Each of its varyings is the
// place in the picture, from 0 to 1.
func (e *entryPoint) fullScreenStage() *ir.Func {
	e.fillBuiltIn("gl_FragCoord", func() *ir.Expr {
		return ir.NewConstruct(vec4Type, swizzle(e.position(), "xy"), float(0.5, e.at), float(1, e.at))
	})
	var uv *ir.Expr
	for _, in := range e.varyings {
		if !e.used[in.Var] || in.Type.Width() == 0 {
			continue
		}
		if uv == nil {
			uv = e.parameter("uv", vec2Type, ir.IO{Located: true})
		}
		upwards := ir.NewConstruct(vec2Type, part(uv, 0), ir.NewBinary(float(1, e.at), "-", part(uv, 1)))
		e.fill(ir.RefTo(in.Var, in.Pos), resized(upwards, in.Type))
	}
	return e.returnColours()
}

func (e *entryPoint) returnColours() *ir.Func {
	e.output(0, e.at)
	var members []ir.Member
	var values []*ir.Expr
	for location, colour := range e.outputs {
		if colour != nil {
			io := ir.IO{Located: true, Location: location}
			name := fmt.Sprint("colour", location)
			members = append(members, ir.Member{Name: name, Pos: e.at, Type: vec4Type, IO: io})
			values = append(values, resized(colour.Clone(), vec4Type))
		}
	}
	return e.finish(members, values)
}
