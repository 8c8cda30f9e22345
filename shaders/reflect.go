package shaders

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

var stageBits = map[ir.Stage]Stages{ir.Vertex: VertexStage, ir.Fragment: FragmentStage, ir.Compute: ComputeStage}

// usage records how the entry points use the resources.
type usage struct {
	*builder
	stages  map[*ir.Var]Stages
	sampled map[*ir.Var]bool // textures, and parameters that are given them

	stage   ir.Stage // of the entry point that is being visited
	visited map[*ir.Func]bool
}

// reflect fills in what the program binds and whether it discards.
// It reports the operations that the stage which reaches them cannot do.
func (b *builder) reflect() {
	u := usage{builder: b, stages: map[*ir.Var]Stages{}, sampled: map[*ir.Var]bool{}}
	for _, entry := range b.shader.Entries() {
		u.stage = entry.Stage
		u.visited = map[*ir.Func]bool{}
		u.function(entry)
	}
	for _, v := range resources(&b.shader.Module) {
		if v == b.shader.Uniforms {
			b.program.Uniforms.Binding = v.Binding
			b.program.Uniforms.Size = ir.RoundUp(v.Type.Size, 16)
		} else {
			b.program.Resources = append(b.program.Resources, u.resource(v))
		}
	}
	main := b.shader.Main
	b.program.Workgroup = main.Workgroup
	// A sample mask can leave a pixel unwritten, as a discard does.
	isMask := func(m ir.Member) bool { return m.IO.Builtin == "sample_mask" }
	if main.Stage == ir.Fragment && main.Result != nil && slices.ContainsFunc(main.Result.Members, isMask) {
		b.program.Discards = true
	}
}

func (u *usage) resource(v *ir.Var) Resource {
	r := Resource{
		Name: v.Name, Binding: v.Binding, Stages: u.stages[v], Sampled: u.sampled[v],
		Volume: v.Type.Kind == ir.Texture && v.Type.Count == 3, Format: v.Type.Format,
		TextureType: textureType(v.Type), Compares: v.Type.IsComparison(),
	}
	switch {
	case v.Space != ir.Handle:
		r.Kind = StorageBuffer
		r.Writes = v.Writable
		r.Uniform = v.Space == ir.Uniform
		r.Size = v.Type.Size
	case v.Type.Kind == ir.Sampler:
		r.Kind = Sampler
	case r.Format != "":
		r.Kind = StorageTexture
		r.Writes = true
	}
	return r
}

// function records what f, and all that it calls, does in the current stage.
func (u *usage) function(f *ir.Func) {
	u.visited[f] = true
	ir.Walk(f.Body, func(s *ir.Stmt) {
		if s.Kind == ir.Discard {
			u.program.Discards = true
			u.needStage(ir.Fragment, "discard", s.Pos)
		}
	})
	ir.WalkExprs(f.Body, u.expr)
}

func (u *usage) expr(e *ir.Expr) bool {
	switch {
	case e.Op == ir.Ref && e.Var.IsResource():
		u.stages[e.Var] |= stageBits[u.stage]
	case e.Op == ir.Ref && e.Var.Space == ir.Workgroup:
		u.needStage(ir.Compute, e.Var.Name, e.Pos)
	case e.Op == ir.Builtin:
		u.builtin(e)
	case e.Op == ir.Call:
		if !u.visited[e.Func] {
			u.function(e.Func)
		}
		for i, param := range e.Func.Params {
			if param.Type.Kind == ir.Texture && u.sampled[param] {
				u.sampled[e.Args[i].Var] = true
			}
		}
	}
	return true
}

func (u *usage) builtin(e *ir.Expr) {
	switch {
	case e.IsDerivative() || e.HasImplicitLevel():
		u.needStage(ir.Fragment, e.Name, e.Pos)
	case strings.HasSuffix(e.Name, "Barrier"):
		u.needStage(ir.Compute, "a barrier", e.Pos)
	case e.Name == "atomicCompareExchangeWeak":
		u.diags.Add(diag.Warningf(e.Pos.Span(), ir.CodePortability,
			"%s does not compile on Metal or Direct3D, so this shader runs only on Vulkan", e.Name))
		u.hint("use atomicExchange, atomicMin or atomicMax")
	}
	if i := slices.IndexFunc(e.Args, func(arg *ir.Expr) bool { return arg.Type.Kind == ir.Sampler }); i > 0 {
		u.sampled[e.Args[i-1].Var] = true
	}
}

// needStage reports an operation or a variable if the current stage is not the one that it needs.
func (u *usage) needStage(needed ir.Stage, what string, at ir.Pos) {
	if u.stage == needed {
		return
	}
	u.errorf(at, ir.CodeInterface, "%s works only in the %s stage, but the %s stage reaches it", what, needed, u.stage)
	if what == "textureSample" {
		u.hint("use textureSampleLevel")
	}
}
