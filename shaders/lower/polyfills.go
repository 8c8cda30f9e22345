package lower

import (
	"strconv"

	"github.com/weft/weft/shaders/ir"
)

// builtin replaces a call to a built-in function that the bundled compiler lacks or gets wrong.
func (r *rewriter) builtin(e *ir.Expr) *ir.Expr {
	switch e.Name {
	case "textureLoad":
		// The bundled compiler takes only a signed level.
		convertArgument(e, len(e.Args)-1, ir.I32)
	case "textureSampleLevel":
		// It takes the level as a float, even for a depth texture.
		level := 3
		if e.Args[0].Type.IsArrayed() {
			level++
		}
		convertArgument(e, level, ir.F32)
	case "quantizeToF16":
		return r.polyfill(e, e.Name+strconv.Itoa(e.Type.Width()))
	case "unpack2x16float":
		return r.polyfill(e, "unpackHalves2")
	case "dot4U8Packed", "dot4I8Packed", "pack4xU8", "pack4xI8", "pack4xU8Clamp", "pack4xI8Clamp",
		"unpack4xU8", "unpack4xI8", "textureSampleBaseClampToEdge":
		return r.polyfill(e, e.Name)
	case "textureBarrier":
		// Storage textures are write-only here, so there are no reads to order. The invocations must still meet.
		e.Name = "storageBarrier"
	case "workgroupUniformLoad":
		if e.Args[0].Type.Elem.Kind == ir.Atomic {
			return r.uniformAtomicLoad(e)
		}
	case "extractBits", "insertBits":
		r.clampBitField(e)
	case "clamp":
		return orderedClamp(e)
	case "firstLeadingBit":
		return unsignedLeadingBit(e)
	}
	return e
}

// polyfill turns e into a call to the function of that name among the polyfills.
func (l *lowerer) polyfill(e *ir.Expr, name string) *ir.Expr {
	f := l.copier.Func(l.polyfills.Func(ir.Generated + name))
	l.function(f, false)
	return ir.NewCall(f, e.Pos, e.Args...)
}

// uniformAtomicLoad expands workgroupUniformLoad of an atomic into a load between two barriers.
func (r *rewriter) uniformAtomicLoad(e *ir.Expr) *ir.Expr {
	barrier := func() {
		r.emit(&ir.Stmt{Kind: ir.Eval, Pos: e.Pos, X: &ir.Expr{Op: ir.Builtin, Pos: e.Pos, Name: "workgroupBarrier"}})
	}
	e.Name = "atomicLoad"
	e.Args[0] = r.spill(e.Args[0])
	barrier()
	value := r.temporary(e, "")
	barrier()
	return value
}

// halfBitcast expands a bitcast to or from a vector of f16 values, which are held as f32, into packing or unpacking.
// It returns any other bitcast as it is.
func (r *rewriter) halfBitcast(e *ir.Expr) *ir.Expr {
	from, to := e.Args[0].Type, e.Type
	switch {
	case from.Scalars > to.Scalars:
		e.Args = []*ir.Expr{r.polyfill(e, "packHalves"+strconv.Itoa(from.Scalars))}
	case from.Scalars < to.Scalars:
		e.Type = from.WithLeaf(ir.U32)
		return r.polyfill(&ir.Expr{Pos: e.Pos, Args: []*ir.Expr{e}}, "unpackHalves"+strconv.Itoa(to.Scalars))
	}
	return e
}

// convertArgument converts a scalar argument of a call, unless it is of that kind already.
func convertArgument(call *ir.Expr, index int, kind ir.Kind) {
	if arg := call.Args[index]; arg.Type.Kind != kind {
		call.Args[index] = folded(ir.NewConstruct(ir.ScalarOf(kind), arg))
	}
}
