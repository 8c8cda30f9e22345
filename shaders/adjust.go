package shaders

import (
	_ "embed" // for go:embed
	"slices"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// JitterUniform is the field that Options.Jitter adds: an offset in pixels, then the same over the target's size.
const JitterUniform = ir.Generated + "jitter"

//go:embed adjust.wgsl
var adjustSource string

var adjustments = SupportLibrary(adjustSource)

// adjust applies the options that change what a draw computes, which are Premultiply, InvertAlpha and Jitter.
func (b *builder) adjust() {
	var copier ir.Copier
	support := func(name string) *ir.Func { return copier.Func(adjustments().Func(ir.Generated + name)) }
	fragment := b.shader.Main
	isFirst := func(io ir.IO) bool { return io.Located && io.Location == 0 }
	if b.opts.Premultiply {
		adjustResult(fragment, support("premultiply"), isFirst)
	}
	if b.opts.InvertAlpha {
		adjustResult(fragment, support("invert_alpha"), isFirst)
	}
	if !b.opts.Jitter {
		return
	}
	isPosition := func(io ir.IO) bool { return io.Builtin == "position" }
	if b.program.FullScreen {
		// The triangle is not moved, so that the program can still be fused or run as compute.
		adjustParams(fragment, support("jitter_uv"), func(io ir.IO) bool { return io.Located })
	} else {
		adjustResult(b.shader.Vertex, support("jitter_clip"), isPosition)
	}
	adjustParams(fragment, support("jitter_position"), isPosition)
	lookup := support("jitter_lookup")
	for _, f := range ir.Reachable(b.shader.Entries()...).Funcs {
		ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
			if e.Op == ir.Builtin && strings.HasPrefix(e.Name, "textureSample") && e.Args[2].Type == lookup.Result {
				e.Args[2] = ir.NewCall(lookup, e.Args[2].Pos, e.Args[2])
			}
			return true
		})
	}
}

// adjuster returns a function that applies change to the chosen part of a stage's input or output, which is
// all of it or one member. It returns nil if there is no such part.
func adjuster(t *ir.Type, io ir.IO, change *ir.Func, chosen func(ir.IO) bool) *ir.Func {
	if t == change.Result && chosen(io) {
		return change
	}
	if t == nil {
		return nil
	}
	i := slices.IndexFunc(t.Members, func(m ir.Member) bool { return m.Type == change.Result && chosen(m.IO) })
	if i < 0 {
		return nil
	}
	at := change.Pos
	given := &ir.Var{Name: "given", Pos: at, Type: t}
	changed := &ir.Var{Name: "changed", Pos: at, Type: t, Space: ir.Function, Writable: true}
	member := ir.NewField(ir.RefTo(changed, at), i)
	return &ir.Func{Name: change.Name + "_in", Pos: at, Params: []*ir.Var{given}, Result: t, Body: []*ir.Stmt{
		ir.NewDeclare(changed, ir.RefTo(given, at)),
		ir.NewAssign(member, ir.NewCall(change, at, member.Clone())),
		ir.NewReturn(ir.RefTo(changed, at)),
	}}
}

// adjustResult applies change to the chosen part of what an entry point returns.
func adjustResult(entry, change *ir.Func, chosen func(ir.IO) bool) {
	if f := adjuster(entry.Result, entry.ResultIO, change, chosen); f != nil {
		mapResult(entry, f)
	}
}

// adjustParams turns each chosen parameter into a let that holds the changed value of a new parameter.
func adjustParams(entry, change *ir.Func, chosen func(ir.IO) bool) {
	for i, p := range entry.Params {
		f := adjuster(p.Type, p.IO, change, chosen)
		if f == nil {
			continue
		}
		given := *p
		entry.Params[i] = &given
		p.IO = ir.IO{}
		entry.Body = slices.Insert(entry.Body, 0, ir.NewDeclare(p, ir.NewCall(f, p.Pos, ir.RefTo(&given, p.Pos))))
	}
}
