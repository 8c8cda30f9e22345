package optimise

import "github.com/weft/weft/shaders/ir"

// The functions in this file rewrite the reads of textures in the parts of a fused program.

// texelRead turns a read of a fused input into a call, and any other into the faster of a load and a sample.
func (r *partRewriter) texelRead(e *ir.Expr) {
	in := r.inputs[e.Args[0].Var]
	if e.Name == "textureLoad" {
		r.texelLoad(e, in)
		return
	}
	uv := e.Args[2]
	nearest := func() *ir.Expr { return r.callSupport("nearest", uv, sizeConstant(ir.F32, in.Width, in.Height)) }
	keepsSampler := r.inputs[e.Args[1].Var].KeepSampler
	switch {
	case in.Fused && keepsSampler:
		*e = *ir.NewCall(r.wrappers[in.Part].texel, e.Pos, r.chosenTexel(uv, in))
	case in.Fused:
		*e = *ir.NewCall(r.wrappers[in.Part].texel, e.Pos, nearest())
	case keepsSampler || in.Width == 0:
	case in.PrefersSamples:
		*e = *r.sample(e.Args[0], uv)
	default:
		*e = *load(e.Args[0], nearest())
	}
}

// texelLoad is texelRead for a load.
func (r *partRewriter) texelLoad(e *ir.Expr, in Input) {
	texel := ir.NewConstruct(vec2i, e.Args[1])
	switch level := e.Args[2]; {
	case in.Fused:
		*e = *ir.NewCall(r.wrappers[in.Part].load, e.Pos, texel)
	case !in.PrefersSamples || level.Op != ir.Const || level.Values[0].I != 0:
	case isOwnTexelRead(e) || e.Args[0].Var.Name == tableName:
		*e = *r.sampleTexel(e.Args[0], texel, in)
	default:
		*e = *ir.NewCall(r.samplingLoad(e.Args[0]), e.Pos, texel)
	}
}

// samplingLoad returns the function that gives what a load from a texture would, by sampling it.
func (r *partRewriter) samplingLoad(texture *ir.Expr) *ir.Func {
	if f := r.loads[texture.Var]; f != nil {
		return f
	}
	in := r.inputs[texture.Var]
	pos := texture.Pos
	at := &ir.Var{Name: "at", Pos: pos, Type: vec2i}
	colour := r.sampleTexel(texture, ir.RefTo(at, pos), in)
	bounded := r.callSupport("bounded", colour, ir.RefTo(at, pos), sizeConstant(ir.U32, in.Width, in.Height))
	f := &ir.Func{Name: "load", Pos: pos, Params: []*ir.Var{at}, Result: vec4f, Body: []*ir.Stmt{ir.NewReturn(bounded)}}
	r.loads[texture.Var] = f
	return f
}

// sampleTexel returns a sample at the centre of a texel.
func (f *fuser) sampleTexel(texture, texel *ir.Expr, in Input) *ir.Expr {
	return f.sample(texture, f.callSupport("centre", texel, sizeConstant(ir.F32, in.Width, in.Height)))
}

var samplerType = &ir.Type{Kind: ir.Sampler, Name: "sampler", Bindable: true}

// sample returns a read through the NearestSampler.
func (f *fuser) sample(texture, uv *ir.Expr) *ir.Expr {
	sampler := f.resource("nearestSampler", samplerType, Origin{Part: NearestSampler})
	e := ir.NewBuiltin("textureSampleLevel", texture, sampler, uv, float(0, uv.Pos))
	e.Type = vec4f
	return e
}

// chosenTexel returns the column and the row of the texel that the NearestSampler would read from an input.
func (f *fuser) chosenTexel(uv *ir.Expr, in Input) *ir.Expr {
	at := &ir.Var{Name: "uv", Pos: uv.Pos, Type: vec2f}
	index := func(name string, origin Origin) *ir.Expr {
		return ir.NewSwizzle(f.sample(f.resource(name, floatTexture, origin), ir.RefTo(at, uv.Pos)), "x")
	}
	texel := ir.NewConstruct(vec2f, index("columns", Origin{Columns, in.Width}), index("rows", Origin{Rows, in.Height}))
	chosen := &ir.Func{Name: "chosenTexel", Pos: uv.Pos, Params: []*ir.Var{at}, Result: vec2i}
	chosen.Body = []*ir.Stmt{ir.NewReturn(ir.NewConstruct(vec2i, texel))}
	return ir.NewCall(chosen, uv.Pos, uv)
}

// resource returns a reference to a resource that no part has.
func (f *fuser) resource(name string, t *ir.Type, origin Origin) *ir.Expr {
	if f.added[origin] == nil {
		f.added[origin] = &ir.Var{Name: name, Pos: f.at, Type: t, Space: ir.Handle, Binding: len(f.origins)}
		f.origins = append(f.origins, origin)
	}
	return ir.RefTo(f.added[origin], f.at)
}
