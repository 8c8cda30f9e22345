package printer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/shaders/glsl"
	"github.com/weft/weft/shaders/ir"
)

func call(name string, args ...string) string { return name + "(" + strings.Join(args, ", ") + ")" }

func literal(n ir.Number, kind ir.Kind) string {
	if kind == ir.I32 && n.I == math.MinInt32 { // Its magnitude is not an int.
		return "(-2147483647 - 1)"
	}
	return glsl.Literal(n, kind)
}

// Float returns a number as a GLSL expression, which can be the operand of any operator.
func Float(x float64) string {
	if math.IsNaN(x) {
		x = 0
	}
	text := literal(ir.Number{F: min(max(x, -math.MaxFloat32), math.MaxFloat32)}, ir.F32)
	if text[0] == '-' {
		return "(" + text + ")"
	}
	return text
}

func (p *printer) constant(t *ir.Type, values []ir.Number) string {
	if t.IsScalar() {
		return literal(values[0], t.Kind)
	}
	var parts []string
	for _, m := range t.Members {
		parts = append(parts, p.constant(m.Type, values[m.First:]))
	}
	for i := range t.Count {
		parts = append(parts, p.constant(t.Elem, values[i*t.Elem.Scalars:]))
	}
	if t.Kind == ir.Vector && len(slices.Compact(slices.Clone(parts))) == 1 {
		parts = parts[:1]
	}
	return call(p.typeName(t), parts...)
}

func (p *printer) zero(t *ir.Type) string { return p.constant(t, make([]ir.Number, t.Scalars)) }

// initial returns the first value of a variable, which is zero if it has no initialiser.
func (p *printer) initial(t *ir.Type, value *ir.Expr) string {
	if value == nil {
		return p.zero(t)
	}
	return p.expr(value)
}

// operand returns e in a form that any operator can be applied to.
func (p *printer) operand(e *ir.Expr) string {
	text := p.expr(e)
	if e.Op == ir.Unary || e.Op == ir.Binary || strings.HasPrefix(text, "-") {
		return "(" + text + ")"
	}
	return text
}

func (p *printer) expr(e *ir.Expr) string {
	switch e.Op {
	case ir.Const:
		return p.constant(e.Type, e.Values)
	case ir.Ref:
		return p.vars[e.Var]
	case ir.Deref, ir.AddressOf:
		return p.expr(e.Args[0])
	case ir.Index:
		return p.operand(e.Args[0]) + "[" + p.expr(e.Args[1]) + "]"
	case ir.Field:
		return p.operand(e.Args[0]) + "." + memberName(e.Args[0].Type, int(e.Member))
	case ir.Swizzle:
		return p.operand(e.Args[0]) + "." + e.Name
	}
	if len(e.Args) == 1 && e.Op == ir.Construct && isSizeQuery(e.Args[0]) && e.Type.Leaf() != ir.U32 {
		return call(p.typeName(e.Type), p.size(e.Args[0])) // GLSL 1.20 has no unsigned integers to go through.
	}
	args, before := p.operands(e)
	text := p.operation(e, args)
	if before != nil {
		return call("", append(before, text)...)
	}
	return text
}

// operands returns the operands of e. The IR evaluates them in order, and GLSL need not. So if one has side effects,
// those before it are assigned to temporaries first, and before holds those assignments.
func (p *printer) operands(e *ir.Expr) (args, before []string) {
	last := 0
	for i := 1; i < len(e.Args) && !ir.IsLogical(e.Name); i++ {
		if p.hasEffects(e.Args[i]) {
			last = i
		}
	}
	for i, arg := range e.Args {
		switch {
		case i < last && arg.Op != ir.Const && arg.Type.Constructible:
			name := p.Name("earlier")
			p.temporaries = append(p.temporaries, fmt.Sprintf("    %s %s;\n", p.typeName(arg.Type), name))
			before = append(before, name+" = "+p.expr(arg))
			args = append(args, name)
		case e.Op == ir.Unary || e.Op == ir.Binary:
			args = append(args, p.operand(arg))
		default:
			args = append(args, p.expr(arg))
		}
	}
	return args, before
}

func (p *printer) operation(e *ir.Expr, args []string) string {
	switch e.Op {
	case ir.Unary:
		if e.Name == "!" && e.Type.Kind == ir.Vector {
			return call("not", args...)
		}
		return e.Name + args[0]
	case ir.Binary:
		return p.binary(e, args)
	case ir.Construct:
		if len(args) == 0 {
			return p.zero(e.Type)
		}
		return call(p.typeName(e.Type), args...)
	case ir.Bitcast:
		return call(p.bitcast(e.Args[0].Type, e.Type), args...)
	case ir.Call:
		var passed []string
		for i, arg := range e.Args {
			if arg.Type.Kind != ir.Sampler {
				passed = append(passed, args[i])
			}
		}
		return call(p.funcs[e.Func], passed...)
	}
	if strings.HasPrefix(e.Name, "texture") {
		return p.textureFunction(e, args)
	}
	return p.builtin(e, args)
}

func (p *printer) binary(e *ir.Expr, args []string) string {
	switch kind := e.Args[0].Type.Leaf(); {
	case ir.IsComparison(e.Name) && e.Type.Kind == ir.Vector:
		return call(glsl.FunctionFor(e.Name), args...)
	case e.Name == "%" && kind == ir.F32:
		return p.helper("remainder", e, args)
	case e.Name == "&" && kind == ir.Bool:
		return p.helper("both", e, args)
	case e.Name == "|" && kind == ir.Bool:
		return p.helper("either", e, args)
	}
	return args[0] + " " + e.Name + " " + args[1]
}

// bitcast returns the function that keeps the bits of a value while it changes its type.
func (p *printer) bitcast(from, to *ir.Type) string {
	switch [2]ir.Kind{from.Leaf(), to.Leaf()} {
	case [2]ir.Kind{ir.F32, ir.I32}:
		return "floatBitsToInt"
	case [2]ir.Kind{ir.F32, ir.U32}:
		return "floatBitsToUint"
	case [2]ir.Kind{ir.I32, ir.F32}:
		return "intBitsToFloat"
	case [2]ir.Kind{ir.U32, ir.F32}:
		return "uintBitsToFloat"
	}
	return p.typeName(to)
}
