package check

import (
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

// expr checks an expression that must give a value. The result is the caller's to modify.
func (c *checker) expr(e *wgsl.Expr) *ir.Expr {
	switch e.Kind {
	case wgsl.Ident:
		return c.ident(e)
	case wgsl.Unary:
		return c.unary(e, c.expr(e.Args[0]))
	case wgsl.Binary:
		if ir.IsLogical(e.Text) {
			return c.logical(e)
		}
		return c.binary(e.Text, e.Pos, c.expr(e.Args[0]), c.expr(e.Args[1]))
	case wgsl.Index:
		return c.index(e)
	case wgsl.Member:
		return c.member(e)
	case wgsl.Call:
		call := c.call(e)
		if call.Type == nil {
			c.fail(e.Pos, "%s returns no value", e.Args[0].Text)
		}
		return call
	}
	kind, n, err := literal(e)
	n, fits := ir.Convert(n, kind, kind)
	if err != nil || !fits {
		c.fail(e.Pos, "%.40s is too large for its type", e.Text)
	}
	return c.node(ir.Expr{Op: ir.Const, Type: ir.ScalarOf(kind), Pos: e.Pos, Values: []ir.Number{n}})
}

func literal(e *wgsl.Expr) (kind ir.Kind, n ir.Number, err error) {
	text := e.Text
	last := e.Text[len(e.Text)-1]
	switch {
	case e.Kind == wgsl.Bool:
		return ir.Bool, ir.Truth(text == "true"), nil
	case e.Kind == wgsl.Int:
		switch last {
		case 'i':
			kind = ir.I32
		case 'u':
			kind = ir.U32
		default:
			kind = ir.AbstractInt
		}
		n.I, err = strconv.ParseInt(strings.TrimRight(text, "iu"), 0, 64)
		return kind, n, err
	case len(text) > 2 && text[1]|0x20 == 'x' && !strings.ContainsAny(text, "pP"):
		kind = ir.AbstractFloat
		text = strings.TrimSuffix(text, "h") + "p0"
	case last == 'f' || last == 'h':
		kind = ir.F32
		text = text[:len(text)-1]
	default:
		kind = ir.AbstractFloat
	}
	n.F, err = strconv.ParseFloat(text, 64)
	return kind, n, err
}

func (c *checker) condition(e *wgsl.Expr) *ir.Expr {
	x := c.expr(e)
	if x.Type.Kind != ir.Bool {
		c.fail(x.Pos, "expected bool, found %s", x.Type)
	}
	return x
}

// fold returns e, evaluated if it is constant.
func (c *checker) fold(e ir.Expr) *ir.Expr {
	n := c.node(e)
	if !n.Foldable() {
		return n
	}
	c.countWork(n)
	err := n.ConstantError()
	if err == nil {
		err = n.Fold()
	}
	if err != nil {
		if c.skipped == 0 {
			c.fail(n.Pos, "this constant expression has no value: %v", err)
		}
		return ir.Splat(n.Type, ir.Number{}, n.Pos)
	}
	return n
}

// countWork adds the scalars of e to the work done, and stops at the limit.
// Without that limit, a short text could name a large constant many times.
func (c *checker) countWork(e *ir.Expr) {
	c.constWork += e.Type.Scalars
	if c.constWork > ir.MaxConstWork {
		const message = "constants and local variables are read past the limit of %d numbers"
		c.stopf(e.Pos, ir.CodeLimit, message, ir.MaxConstWork)
	}
}

func (c *checker) ident(e *wgsl.Expr) *ir.Expr {
	s := c.lookup(e)
	switch {
	case s == nil && namedTypes[e.Text] == nil && builtins[e.Text] == nil:
		c.undefined(e)
	case s == nil || s.fn != nil || s.typ != nil:
		c.fail(e.Pos, "%q is a function or a type, not a value", e.Text)
	case s.variable != nil:
		if t := s.variable.Type; t.Kind >= ir.Texture && !t.Bindable {
			c.stop(diag.Errorf(e.Pos.Span(), ir.CodeUnsupported, "%q is a %s, which Weft cannot bind", e.Text, t).
				WithHint("use a 2D texture, and make a storage texture write-only"))
		}
		n := c.node(ir.Expr{Op: ir.Ref, Type: s.variable.Type, Pos: e.Pos, Var: s.variable})
		if s.scope > 0 {
			c.countWork(n) // lowering may find that it is constant
		}
		return n
	case s.value != nil && s.value.Op != ir.Const: // a define that is read at run time
		n := s.value.Clone()
		n.Pos = e.Pos
		return n
	case s.value != nil:
		n := c.node(ir.Expr{Op: ir.Const, Type: s.value.Type, Pos: e.Pos, Name: e.Text, Values: s.value.Values})
		c.countWork(n)
		return n
	}
	c.stop(diag.Errorf(e.Pos.Span(), ir.CodeName, "the override %q has no value", e.Text).
		WithHint("give it a default, or a parameter that defines it"))
	return nil
}

func (c *checker) unary(e *wgsl.Expr, x *ir.Expr) *ir.Expr {
	var ok bool
	leaf := x.Type.Leaf()
	switch e.Text {
	case "*":
		if x.Type.Kind != ir.Pointer {
			c.fail(e.Pos, "expected a pointer after *, found %s", x.Type)
		}
		return c.pointee(x)
	case "&":
		space, writable := x.Place()
		if space == "" || space == ir.Handle || x.Op == ir.Swizzle {
			c.fail(e.Pos, "this has no address: & needs a var, or an element or member of one")
		}
		pointer := ir.PointerTo(x.Type, space, writable)
		return c.node(ir.Expr{Op: ir.AddressOf, Type: pointer, Pos: e.Pos, Args: []*ir.Expr{x}})
	case "-":
		ok = leaf.IsFloat() || leaf == ir.I32 || leaf == ir.AbstractInt
	case "!":
		ok = leaf == ir.Bool
	default:
		ok = leaf.IsInt()
	}
	if !ok || x.Type.Kind > ir.Matrix {
		c.fail(e.Pos, "%s cannot be applied to %s", e.Text, x.Type)
	}
	return c.fold(ir.Expr{Op: ir.Unary, Type: x.Type, Pos: e.Pos, Name: e.Text, Args: []*ir.Expr{x}})
}

// pointee returns what x points to, or x if it is not a pointer.
func (c *checker) pointee(x *ir.Expr) *ir.Expr {
	if x.Type.Kind != ir.Pointer {
		return x
	}
	return c.node(ir.Expr{Op: ir.Deref, Type: x.Type.Elem, Pos: x.Pos, Args: []*ir.Expr{x}})
}

func (c *checker) logical(e *wgsl.Expr) *ir.Expr {
	left := c.condition(e.Args[0])
	skipped := c.skipped
	if left.Op == ir.Const && left.Values[0] == ir.Truth(e.Text == "||") {
		c.skipped++
	}
	right := c.condition(e.Args[1])
	c.skipped = skipped
	return c.fold(ir.Expr{Op: ir.Binary, Type: left.Type, Pos: left.Pos, Name: e.Text, Args: []*ir.Expr{left, right}})
}

func (c *checker) binary(op string, at ir.Pos, left, right *ir.Expr) *ir.Expr {
	var result *ir.Type
	if ir.IsShift(op) {
		if width := left.Type.Width(); width > 0 && left.Type.Leaf().IsInt() {
			right = c.convert(right, ir.VectorOf(ir.U32, width))
			if right.Op != ir.Const {
				left = c.concrete(left)
			}
			result = left.Type
		}
	} else if kind, ok := commonLeaf(left, right); ok && left.Type.Kind <= ir.Matrix && right.Type.Kind <= ir.Matrix {
		result = binaryType(op, kind, left.Type.WithLeaf(kind), right.Type.WithLeaf(kind))
		if result != nil {
			left, right = c.toLeaf(left, kind), c.toLeaf(right, kind)
		}
	}
	if result == nil {
		c.fail(at, "%s cannot be applied to %s and %s", op, left.Type, right.Type)
	}
	return c.fold(ir.Expr{Op: ir.Binary, Type: result, Pos: left.Pos, Name: op, Args: []*ir.Expr{left, right}})
}

// binaryType returns the type of an operation's result, or nil if op does not apply.
// The operands are scalars, vectors or matrices of one kind of scalar.
func binaryType(op string, kind ir.Kind, left, right *ir.Type) *ir.Type {
	switch {
	case left.Kind == ir.Matrix || right.Kind == ir.Matrix:
		return matrixType(op, left, right)
	case ir.IsComparison(op):
		if left == right && (kind != ir.Bool || op == "==" || op == "!=") {
			return left.WithLeaf(ir.Bool)
		}
	case op == "&" || op == "|" || op == "^":
		if left == right && (kind.IsInt() || kind == ir.Bool && op != "^") {
			return left
		}
	case kind == ir.Bool:
	case left == right || right.IsScalar():
		return left
	case left.IsScalar():
		return right
	}
	return nil
}

func matrixType(op string, left, right *ir.Type) *ir.Type {
	switch {
	case (op == "+" || op == "-") && left == right:
		return left
	case op != "*":
	case left.IsScalar():
		return right
	case right.IsScalar():
		return left
	case right.Kind == ir.Vector && left.Count == right.Count:
		return left.Elem
	case right.Kind == ir.Vector || left.Count != right.Elem.Count:
	case left.Kind == ir.Vector:
		return ir.VectorOf(left.Leaf(), right.Count)
	default:
		return ir.MatrixOf(left.Leaf(), right.Count, left.Elem.Count)
	}
	return nil
}

func (c *checker) index(e *wgsl.Expr) *ir.Expr {
	base := c.pointee(c.expr(e.Args[0]))
	i := c.concrete(c.expr(e.Args[1]))
	count := int64(base.Type.Count)
	switch {
	case !base.Type.IsSequence():
		c.fail(e.Pos, "%s cannot be indexed", base.Type)
	case !i.Type.Kind.IsInt():
		c.fail(i.Pos, "an index must be an integer, not %s", i.Type)
	case i.Op != ir.Const:
		base = c.concrete(base)
	case c.skipped == 0 && (i.Values[0].I < 0 || count > 0 && i.Values[0].I >= count):
		c.fail(i.Pos, "index %d is outside %s", i.Values[0].I, base.Type)
	}
	return c.fold(ir.Expr{Op: ir.Index, Type: base.Type.Elem, Pos: base.Pos, Args: []*ir.Expr{base, i}})
}

func (c *checker) member(e *wgsl.Expr) *ir.Expr {
	base := c.pointee(c.expr(e.Args[0]))
	n := ir.Expr{Pos: base.Pos, Args: []*ir.Expr{base}}
	if letters := swizzle(e.Text, base.Type); letters != "" {
		n.Op = ir.Swizzle
		n.Type = ir.VectorOf(base.Type.Leaf(), len(letters))
		n.Name = letters
		return c.fold(n)
	}
	for i := range base.Type.Members {
		if m := &base.Type.Members[i]; m.Name == e.Text {
			n.Op = ir.Field
			n.Type = m.Type
			n.Member = int32(i)
			return c.fold(n)
		}
	}
	var names []string
	for _, m := range base.Type.Members {
		names = append(names, m.Name)
	}
	c.unknownName(diag.Errorf(e.Pos.Span(), ir.CodeName, "%s has no member %q", base.Type, e.Text), e.Text, names)
	return nil
}

// swizzle returns name spelled in xyzw, or "" if it does not pick components of t.
func swizzle(name string, t *ir.Type) string {
	switch {
	case t.Kind != ir.Vector || len(name) > 4:
		return ""
	case strings.Trim(name, "xyzw"[:t.Count]) == "":
		return name
	case strings.Trim(name, "rgba"[:t.Count]) == "":
		return strings.Map(func(r rune) rune { return rune("xyzw"[strings.IndexRune("rgba", r)]) }, name)
	}
	return ""
}
