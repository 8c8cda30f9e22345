package shaders

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
	"github.com/weft/weft/shaders/wgsl/check"
)

// JitterUniform is the field that Options.Jitter adds: an offset in pixels, then the same over the target's size.
const JitterUniform = ir.Generated + "jitter"

//go:embed adjust.wgsl
var adjustSource string

var adjustFile = sync.OnceValue(func() *wgsl.File {
	file, _ := wgsl.Parse(generatedFile, adjustSource)
	return file
})

// adjust applies the options that change what a draw computes.
func (b *builder) adjust(m *ir.Module) {
	if !b.opts.Jitter && !b.opts.InvertAlpha {
		return
	}
	own, _ := check.Module(check.Input{File: adjustFile()})
	named := func(name string) *ir.Func {
		return own.Funcs[slices.IndexFunc(own.Funcs, func(f *ir.Func) bool { return f.Name == ir.Generated+name })]
	}
	if b.opts.InvertAlpha {
		adjustResult(b.main, named("invert_alpha"), func(io ir.IO) bool { return io.Located && io.Location == 0 })
	}
	if !b.opts.Jitter {
		return
	}
	isPosition := func(io ir.IO) bool { return io.Builtin == "position" }
	if b.program.FullScreen { // the triangle stays put, so the program can still be fused or run as compute
		adjustParams(b.main, named("jitter_uv"), func(io ir.IO) bool { return io.Located })
	} else {
		adjustResult(b.vertex, named("jitter_clip"), isPosition)
	}
	adjustParams(b.main, named("jitter_position"), isPosition)
	lookup := named("jitter_lookup")
	for _, f := range m.Funcs {
		ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
			if e.Op == ir.Builtin && strings.HasPrefix(e.Name, "textureSample") && e.Args[2].Type == lookup.Result {
				e.Args[2] = callOf(lookup, e.Args[2])
			}
			return true
		})
	}
}

func callOf(f *ir.Func, arg *ir.Expr) *ir.Expr {
	return &ir.Expr{Op: ir.Call, Type: f.Result, Pos: arg.Pos, Func: f, Args: []*ir.Expr{arg}}
}

// adjuster returns a function that applies change to the chosen part of a stage's input or output:
// all of it, or a member. It is nil if there is no such part.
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
	member := func() *ir.Expr {
		return &ir.Expr{Op: ir.Field, Type: change.Result, Pos: at, Member: int32(i), Args: []*ir.Expr{ir.RefTo(changed, at)}}
	}
	return &ir.Func{Name: change.Name + "_in", Pos: at, Params: []*ir.Var{given}, Result: t, Body: []*ir.Stmt{
		{Kind: ir.Declare, Pos: at, Var: changed, X: ir.RefTo(given, at)},
		{Kind: ir.Assign, Pos: at, X: member(), Y: callOf(change, member())},
		{Kind: ir.Return, Pos: at, X: ir.RefTo(changed, at)},
	}}
}

func adjustResult(entry, change *ir.Func, chosen func(ir.IO) bool) {
	f := adjuster(entry.Result, entry.ResultIO, change, chosen)
	ir.Walk(entry.Body, func(s *ir.Stmt) {
		if f != nil && s.Kind == ir.Return {
			s.X = callOf(f, s.X)
		}
	})
}

// adjustParams turns each chosen parameter into a let that holds the changed value of a new one.
func adjustParams(entry, change *ir.Func, chosen func(ir.IO) bool) {
	for i, p := range entry.Params {
		if f := adjuster(p.Type, p.IO, change, chosen); f != nil {
			given := *p
			entry.Params[i], p.IO = &given, ir.IO{}
			entry.Body = slices.Insert(entry.Body, 0, &ir.Stmt{Kind: ir.Declare, Pos: p.Pos, Var: p, X: callOf(f, ir.RefTo(&given, p.Pos))})
		}
	}
}
