package lower

import (
	_ "embed"
	"slices"
	"strconv"
	"sync"

	"github.com/weft/weft/shaders/wgsl"
	"github.com/weft/weft/shaders/wgsl/check"
	"github.com/weft/weft/shaders/wgsl/ir"
)

//go:embed builtins.wgsl
var standInSource string

var standInFile = sync.OnceValue(func() *wgsl.File {
	file, _ := wgsl.Parse("<weft>", standInSource)
	return file
})

func (r *rewriter) builtin(e *ir.Expr) *ir.Expr {
	switch e.Name {
	case "textureLoad":
		// The bundled compiler takes only a signed level.
		if level := e.Args[2]; level.Type.Kind == ir.U32 {
			e.Args[2] = &ir.Expr{Op: ir.Construct, Type: ir.ScalarOf(ir.I32), Pos: level.Pos, Args: []*ir.Expr{level}}
		}
	case "quantizeToF16":
		return r.standIn(e, e.Name+strconv.Itoa(e.Type.Width()))
	case "dot4U8Packed", "dot4I8Packed", "pack4xU8", "pack4xI8", "pack4xU8Clamp", "pack4xI8Clamp",
		"unpack4xU8", "unpack4xI8", "textureSampleBaseClampToEdge":
		return r.standIn(e, e.Name)
	}
	if len(e.Args) > 0 && e.Args[0].Type.Kind == ir.Pointer {
		r.calls++ // an atomic operation
	}
	return e
}

// standIn turns e into a call to a function of builtins.wgsl.
func (l *lowerer) standIn(e *ir.Expr, name string) *ir.Expr {
	if l.standIns == nil {
		module, _ := check.Module(check.Input{File: standInFile()})
		for _, f := range module.Funcs {
			put(&l.standIns, f.Name, f)
		}
	}
	e.Op, e.Name, e.Func = ir.Call, "", l.standIns[ir.Generated+name]
	l.function(e.Func)
	return e
}

func builtinCall(name string, args ...*ir.Expr) *ir.Expr {
	return &ir.Expr{Op: ir.Builtin, Type: args[0].Type, Pos: args[0].Pos, Name: name, Args: args}
}

// saturateConversion clamps a float before it becomes an integer. WGSL says that u32(-1.0) is 0,
// and the bundled compiler leaves it to the driver.
func saturateConversion(e *ir.Expr) {
	if len(e.Args) != 1 || e.Type.Width() == 0 || !e.Type.Leaf().IsInt() || e.Args[0].Type.Leaf() != ir.F32 {
		return
	}
	x := e.Args[0]
	low, high := ir.IntRange(e.Type.Leaf())
	within := func(bound *ir.Expr) bool {
		return bound.Op == ir.Const && !slices.ContainsFunc(bound.Values, func(n ir.Number) bool { return n.F < low || n.F > high })
	}
	if x.Op == ir.Builtin && x.Name == "clamp" && within(x.Args[1]) && within(x.Args[2]) {
		return
	}
	e.Args[0] = builtinCall("clamp", x, ir.Splat(x.Type, ir.Number{F: low}, x.Pos), ir.Splat(x.Type, ir.Number{F: high}, x.Pos))
}

func isSignedRemainder(op string, t *ir.Type) bool { return op == "%" && t.Leaf() == ir.I32 }

// remainder spells out a signed %, which Vulkan leaves undefined for a negative operand.
// Any other operation is returned as it is.
func (l *lowerer) remainder(e *ir.Expr) *ir.Expr {
	if !isSignedRemainder(e.Name, e.Type) {
		return e
	}
	for i, arg := range e.Args {
		if arg.Type != e.Type {
			e.Args[i] = &ir.Expr{Op: ir.Construct, Type: e.Type, Pos: arg.Pos, Args: []*ir.Expr{arg}}
		}
	}
	return l.standIn(e, "remainder"+strconv.Itoa(e.Type.Scalars))
}

// safeOperand returns the right operand of op in a form for which every driver gives WGSL's result.
func (r *rewriter) safeOperand(op string, right *ir.Expr) *ir.Expr {
	switch {
	case op == "<<" || op == ">>":
		return wrapShift(right)
	case (op == "/" || op == "%") && right.Type.Leaf().IsInt():
		return r.safeDivisor(right)
	}
	return right
}

// wrapShift takes the bits to shift by modulo 32, as WGSL does. Vulkan leaves a longer shift undefined.
func wrapShift(bits *ir.Expr) *ir.Expr {
	const most = 31
	short := func(e *ir.Expr) bool {
		return e.Op == ir.Const && !slices.ContainsFunc(e.Values, func(n ir.Number) bool { return n.I > most })
	}
	if short(bits) || bits.Op == ir.Binary && bits.Name == "&" && short(bits.Args[1]) {
		return bits
	}
	wrapped := &ir.Expr{Op: ir.Binary, Type: bits.Type, Pos: bits.Pos, Name: "&", Args: []*ir.Expr{bits, ir.Splat(bits.Type, ir.Number{I: most}, bits.Pos)}}
	if wrapped.Foldable() {
		_ = wrapped.Fold() // & always has a value
	}
	return wrapped
}

// safeDivisor puts 1 in place of an integer divisor of 0.
// WGSL says that x / 0 is x and x % 0 is 0, and the bundled compiler leaves both to the driver.
func (r *rewriter) safeDivisor(d *ir.Expr) *ir.Expr {
	one := ir.Splat(d.Type, ir.Number{I: 1}, d.Pos)
	switch {
	case d.Op == ir.Const:
		for i, n := range d.Values {
			if n.I != 0 {
				one.Values[i] = n
			}
		}
		return one
	case d.Type.Leaf() == ir.U32:
		return builtinCall("max", d, one)
	}
	d = r.hold(d)
	isZero := &ir.Expr{Op: ir.Binary, Type: d.Type.WithLeaf(ir.Bool), Pos: d.Pos, Name: "==",
		Args: []*ir.Expr{d.Clone(), zero(d.Type, d.Pos)}}
	return builtinCall("select", d, one, isZero)
}
