package ir

import (
	"math"
	"slices"
	"strconv"
)

func (p *printer) expr(e *Expr) {
	if e.Op != Binary && e.Op != Const && !e.IsAccess() {
		p.mark(e.Pos)
	}
	switch e.Op {
	case Const:
		p.constant(e.Type, e.Values)
	case Ref:
		p.write(p.vars[e.Var])
	case Unary:
		p.prefixed(e.Name, e.Args[0])
	case Deref:
		p.prefixed("*", e.Args[0])
	case AddressOf:
		p.prefixed("&", e.Args[0])
	case Binary:
		p.binary(e)
	case Index:
		p.prefixed("", e.Args[0])
		p.optional("[", e.Args[1])
		p.write("]")
	case Field:
		p.prefixed("", e.Args[0])
		p.write(".", memberName(e.Args[0].Type.Members[e.Member].Name))
	case Swizzle:
		p.prefixed("", e.Args[0])
		p.write(".", e.Name)
	case Construct:
		p.call(p.typeName(e.Type), e.Args)
	case Bitcast:
		p.call("bitcast<"+e.Type.Name+">", e.Args)
	case Builtin:
		p.call(e.Name, e.Args)
	case Call:
		p.call(p.funcs[e.Func], e.Args)
	}
}

func (p *printer) bracketed(e *Expr, needed bool) {
	if !needed {
		p.expr(e)
		return
	}
	p.optional("(", e)
	p.write(")")
}

// prefixed prints the operand of a prefix or postfix operator.
func (p *printer) prefixed(op string, e *Expr) {
	p.write(op)
	p.bracketed(e, e.Op == Unary || e.Op == Binary || e.Op == Deref || e.Op == AddressOf || e.Op == Const && op != "")
}

// precedence returns how tightly e binds: 3 for an operand, 2 for a product, 1 for a sum, and otherwise 0.
func precedence(e *Expr) int {
	if e.Op != Binary {
		return 3
	}
	switch e.Name {
	case "*", "/", "%":
		return 2
	case "+", "-":
		return 1
	}
	return 0
}

// binary prints an operation. WGSL defines precedence only for arithmetic within arithmetic or within a comparison,
// so any other operand that is itself an operation gets brackets.
func (p *printer) binary(e *Expr) {
	left, right := 3, 3 // the least levels that go without brackets
	if level := precedence(e); level > 0 {
		left, right = level, level+1
	} else if IsComparison(e.Name) {
		left, right = 1, 1
	}
	p.bracketed(e.Args[0], precedence(e.Args[0]) < left)
	p.write(" ", e.Name, " ")
	p.bracketed(e.Args[1], precedence(e.Args[1]) < right)
}

func (p *printer) call(name string, args []*Expr) {
	p.write(name, "(")
	for i, arg := range args {
		p.comma(i)
		// A bare < would open a template list if a > came in a later argument.
		p.bracketed(arg, arg.Op == Binary && arg.Name == "<" && i < len(args)-1)
	}
	p.write(")")
}

// IsZero reports whether every scalar of a constant is zero.
func IsZero(values []Number) bool {
	return !slices.ContainsFunc(values, func(n Number) bool { return n != Number{} })
}

// constant prints a value. It gives every component of a vector, even if all are zero, because the bundled
// compiler loses the device on vec4f(vec3f(), 1).
func (p *printer) constant(t *Type, values []Number) {
	if t.IsScalar() {
		p.number(values[0], t.Kind)
		return
	}
	p.write(p.typeName(t), "(")
	if !t.IsAggregate() || !IsZero(values) {
		for i, m := range t.Members {
			p.comma(i)
			p.constant(m.Type, values[m.First:][:m.Type.Scalars])
		}
		for i := range t.Count {
			p.comma(i)
			p.constant(t.Elem, values[i*t.Elem.Scalars:][:t.Elem.Scalars])
		}
	}
	p.write(")")
}

func (p *printer) number(n Number, kind Kind) {
	switch {
	case kind == Bool:
		p.out = strconv.AppendBool(p.out, n.I != 0)
	case kind == F32:
		p.out = append(strconv.AppendFloat(p.out, n.F, 'g', -1, 32), 'f')
	case kind == U32:
		p.out = append(strconv.AppendInt(p.out, n.I, 10), 'u')
	case n.I == math.MinInt32: // its magnitude is not an i32
		p.write("i32(-2147483648)")
	default:
		p.out = append(strconv.AppendInt(p.out, n.I, 10), 'i')
	}
}
