package shaders

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

// maxBinding is the highest binding number that WebGPU allows.
const maxBinding = 999

var stageBits = map[ir.Stage]Stages{ir.Vertex: VertexStage, ir.Fragment: FragmentStage, ir.Compute: ComputeStage}

// usage is how a program uses its variables.
type usage struct {
	stages  map[*ir.Var]Stages
	sampled map[*ir.Var]bool // textures, and parameters that stand for them
}

// reflect fills in what the program binds, other than uniforms, and whether it discards.
func (b *builder) reflect(m *ir.Module, entries []*ir.Func) {
	use := usage{map[*ir.Var]Stages{}, map[*ir.Var]bool{}}
	for _, entry := range entries {
		b.trace(entry, entry.Stage, use, map[*ir.Func]bool{})
	}
	b.limitWorkgroupMemory(m)
	bound := slices.DeleteFunc(slices.Clone(m.Globals), func(v *ir.Var) bool { return !v.IsResource() })
	slices.SortStableFunc(bound, func(v, w *ir.Var) int { return v.Binding - w.Binding })
	for i, v := range bound {
		switch {
		case v.Group != 0:
			b.errorf(v.Pos, ir.CodeInterface, "%q is in @group(%d), but Weft binds only @group(0)", v.Name, v.Group)
		case v.Binding > maxBinding:
			b.errorf(v.Pos, ir.CodeLimit, "@binding(%d) is past the limit of %d", v.Binding, maxBinding)
		case i > 0 && bound[i-1].Group == 0 && bound[i-1].Binding == v.Binding:
			b.errorf(v.Pos, ir.CodeInterface, "%q and %q are both at @binding(%d)", bound[i-1].Name, v.Name, v.Binding)
		case v.Space == ir.Uniform && !b.merges(v):
			b.checkLayout(v.Type, v.Pos)
			fallthrough
		case v.Space != ir.Uniform:
			b.program.Resources = append(b.program.Resources, use.resource(v))
		}
	}
}

// maxWorkgroupMemory is the number of bytes of workgroup variables that every WebGPU device allows an entry point.
const maxWorkgroupMemory = 16 << 10

// limitWorkgroupMemory reports the variable at which those of the entry point, taken together, pass the limit.
// As in WebGPU, each counts as a multiple of 16 bytes.
func (b *builder) limitWorkgroupMemory(m *ir.Module) {
	var culprit *ir.Var
	total := 0
	for _, v := range m.Globals {
		if v.Space != ir.Workgroup {
			continue
		}
		total += ir.RoundUp(v.Type.Size, 16)
		if total > maxWorkgroupMemory && culprit == nil {
			culprit = v
		}
	}
	if culprit != nil {
		b.errorf(culprit.Pos, ir.CodeLimit, "the workgroup variables of %q take %d bytes, past the limit of %d KiB",
			b.main.Name, total, maxWorkgroupMemory>>10)
		b.hint("make them smaller, or keep one in a storage buffer")
	}
}

func (u usage) resource(v *ir.Var) Resource {
	r := Resource{Name: v.Name, Binding: v.Binding, Stages: u.stages[v], Sampled: u.sampled[v],
		Volume: v.Type.Kind == ir.Texture && v.Type.Count == 3, Format: v.Type.Format}
	switch {
	case v.Space != ir.Handle:
		r.Kind, r.Writes, r.Uniform, r.Size = StorageBuffer, v.Writable, v.Space == ir.Uniform, v.Type.Size
	case v.Type.Kind == ir.Sampler:
		r.Kind = Sampler
	case r.Format != "":
		r.Kind, r.Writes = StorageTexture, true
	}
	return r
}

// trace records what f, and all that it calls, does in one stage.
func (b *builder) trace(f *ir.Func, stage ir.Stage, use usage, seen map[*ir.Func]bool) {
	seen[f] = true
	ir.Walk(f.Body, func(s *ir.Stmt) {
		if s.Kind == ir.Discard {
			b.program.Discards = true
			b.needStage(ir.Fragment, stage, "discard", s.Pos)
		}
	})
	ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
		switch e.Op {
		case ir.Ref:
			if e.Var.IsResource() {
				use.stages[e.Var] |= stageBits[stage]
			} else if e.Var.Space == ir.Workgroup {
				b.needStage(ir.Compute, stage, e.Var.Name, e.Pos)
			}
		case ir.Builtin:
			switch {
			case needsNeighbours(e.Name):
				b.needStage(ir.Fragment, stage, e.Name, e.Pos)
			case strings.HasSuffix(e.Name, "Barrier"):
				b.needStage(ir.Compute, stage, "a barrier", e.Pos)
			case e.Name == "atomicCompareExchangeWeak":
				b.diags.Add(diag.Warningf(e.Pos.Span(), ir.CodePortability,
					"%s does not compile on Metal or Direct3D, so this shader runs only on Vulkan", e.Name))
				b.hint("use atomicExchange, atomicMin or atomicMax")
			}
			if i := slices.IndexFunc(e.Args, func(arg *ir.Expr) bool { return arg.Type.Kind == ir.Sampler }); i > 0 {
				use.sampled[e.Args[i-1].Var] = true
			}
		case ir.Call:
			if !seen[e.Func] {
				b.trace(e.Func, stage, use, seen)
			}
			for i, param := range e.Func.Params {
				if param.Type.Kind == ir.Texture && use.sampled[param] {
					use.sampled[e.Args[i].Var] = true
				}
			}
		}
		return true
	})
	// A sample mask can leave a pixel unwritten too.
	masks := func(m ir.Member) bool { return m.IO.Builtin == "sample_mask" }
	if f.Stage == ir.Fragment && f.Result != nil && slices.ContainsFunc(f.Result.Members, masks) {
		b.program.Discards = true
	}
}

func needsNeighbours(builtin string) bool {
	return builtin == "textureSample" || builtin == "textureSampleBias" ||
		strings.HasPrefix(builtin, "dpd") || strings.HasPrefix(builtin, "fwidth")
}

func (b *builder) needStage(needed, actual ir.Stage, what string, at ir.Pos) {
	if actual == needed {
		return
	}
	b.errorf(at, ir.CodeInterface, "%s works only in the %s stage, but the %s stage reaches it", what, needed, actual)
	if what == "textureSample" {
		b.hint("use textureSampleLevel")
	}
}
