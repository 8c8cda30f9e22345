package check

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

// call checks a call to a function, a built-in or a type's constructor.
func (c *checker) call(e *wgsl.Expr) *ir.Expr {
	callee := e.Args[0]
	s := c.lookup(callee)
	n := ir.Expr{Op: ir.Construct, Pos: e.Pos, Args: make([]*ir.Expr, len(e.Args)-1)}
	for i, arg := range e.Args[1:] {
		n.Args[i] = c.expr(arg)
	}
	switch {
	case s != nil && s.fn != nil:
		c.userCall(&n, s.fn)
	case s != nil && s.typ == nil:
		c.fail(e.Pos, "%q is not a function", callee.Text)
	case s != nil:
		c.construct(&n, s.typ)
	case callee.Text == "bitcast":
		c.bitcast(&n, callee)
	case builtins[callee.Text] != nil:
		c.templateArgs(callee, 0, 0)
		n.Op = ir.Builtin
		n.Name = callee.Text
		c.builtin(&n, builtins[callee.Text])
	default:
		c.construct(&n, c.constructed(callee, n.Args))
	}
	return c.fold(n)
}

func (c *checker) arity(n *ir.Expr, name string, least, most int) {
	if len(n.Args) < least || len(n.Args) > most {
		d := diag.Errorf(n.Pos.Span(), ir.CodeType, "%s takes %s, not %d", name, arguments(least, most), len(n.Args))
		c.stop(d.WithHint(arityHint(n)))
	}
}

// mismatch reports that name has no form that takes n's arguments.
func (c *checker) mismatch(n *ir.Expr, name string) {
	types := make([]string, min(len(n.Args), 16))
	for i := range types {
		types[i] = n.Args[i].Type.String()
	}
	d := diag.Errorf(n.Pos.Span(), ir.CodeType, "%s cannot take (%s)", name, strings.Join(types, ", "))
	c.stop(d.WithHint(mismatchHint(n)))
}

func (c *checker) userCall(n *ir.Expr, f *ir.Func) {
	if f.Stage != "" {
		c.fail(n.Pos, "%q is an entry point, so it cannot be called", f.Name)
	}
	c.arity(n, f.Name, len(f.Params), len(f.Params))
	for i, p := range f.Params {
		n.Args[i] = c.convert(n.Args[i], p.Type)
	}
	n.Op = ir.Call
	n.Func = f
	n.Type = f.Result
}

func (c *checker) bitcast(n *ir.Expr, callee *wgsl.Expr) {
	c.templateArgs(callee, 1, 1)
	c.arity(n, "bitcast", 1, 1)
	n.Op = ir.Bitcast
	n.Type = c.typ(callee.Args[0])
	from, to := n.Args[0].Type, n.Type
	// An f16 is held as an f32, so a vector of them is recognised by having two components for each 32-bit word.
	halves := func(t, words *ir.Type) bool { return c.f16 && t.Leaf() == ir.F32 && t.Width() == 2*words.Width() }
	if !numbers(from) || !numbers(to) || from.Width() != to.Width() && !halves(from, to) && !halves(to, from) {
		c.mismatch(n, "bitcast<"+to.String()+">")
	}
}

// constructed returns the predeclared type that callee names, with what it leaves out taken from args.
func (c *checker) constructed(callee *wgsl.Expr, args []*ir.Expr) *ir.Type {
	t := namedTypes[callee.Text]
	switch {
	case len(callee.Args) > 0:
	case callee.Text == "array" && len(args) > 0 && args[0].Type.Constructible:
		elem := args[0].Type
		if kind, _ := commonLeaf(args...); kind != elem.Leaf() {
			elem = elem.WithLeaf(kind)
		}
		return c.limitType(ir.ArrayOf(elem, len(args)), callee.Pos)
	case t == nil || !t.Leaf().IsAbstract():
	case len(args) == 0:
		return t
	default:
		kind, _ := commonLeaf(args...)
		if kind > ir.F32 || t.Kind == ir.Matrix && kind != ir.F32 {
			return t
		}
		return t.WithLeaf(kind)
	}
	return c.typ(callee)
}

func (c *checker) construct(n *ir.Expr, t *ir.Type) {
	n.Type = c.copyable(t, n.Pos)
	switch {
	case len(n.Args) == 0:
	case t.Kind == ir.Struct:
		c.arity(n, t.Name, len(t.Members), len(t.Members))
		for i, m := range t.Members {
			n.Args[i] = c.convert(n.Args[i], m.Type)
		}
	case t.Kind == ir.Array:
		c.arity(n, t.String(), t.Count, t.Count)
		for i, arg := range n.Args {
			n.Args[i] = c.convert(arg, t.Elem)
		}
	case len(n.Args) == 1 && t.Width() > 0 && n.Args[0].Type.Width() == t.Width():
		// A conversion, which takes any kind of scalar.
	case !composes(t, n.Args):
		c.mismatch(n, t.Name)
	default:
		for i, arg := range n.Args {
			n.Args[i] = c.toLeaf(arg, t.Leaf())
		}
	}
}

// composes reports whether args have shapes that make up the scalar, vector or matrix t.
func composes(t *ir.Type, args []*ir.Expr) bool {
	first := args[0].Type
	if t.Kind == ir.Matrix {
		if first.Kind == ir.Matrix {
			return len(args) == 1 && first.WithLeaf(t.Leaf()) == t
		}
		return (first.IsScalar() || first.Width() == t.Elem.Count) && len(args)*first.Width() == t.Scalars &&
			!slices.ContainsFunc(args, func(arg *ir.Expr) bool { return arg.Type.Width() != first.Width() })
	}
	total := 0
	for _, arg := range args {
		if arg.Type.Width() == 0 {
			return false
		}
		total += arg.Type.Width()
	}
	return total == t.Scalars || total == 1
}
