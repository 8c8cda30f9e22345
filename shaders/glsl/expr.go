package glsl

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/shaders/glsl/preprocess"
	"github.com/weft/weft/shaders/ir"
)

// descend counts one more level of an expression or a type. The caller defers the function that it returns,
// which also takes back the levels that rise has counted since.
func (p *parser) descend(at ir.Pos) func() {
	height := p.height
	p.rise(at)
	return func() { p.height = height }
}

// rise counts one more operator above an operand.
func (p *parser) rise(at ir.Pos) {
	p.height++
	if p.height > ir.MaxExprHeight {
		p.tooHigh(at)
	}
}

// limitHeight reports an expression, which may be nil, if it is higher than it may be. Brackets on the left let a chain
// of operators grow without nesting, so rise does not see all of it.
func (p *parser) limitHeight(e *ir.Expr, room int) {
	if e == nil {
		return
	}
	if room == 0 {
		p.tooHigh(e.Pos)
	}
	for _, arg := range e.Args {
		p.limitHeight(arg, room-1)
	}
}

func (p *parser) tooHigh(at ir.Pos) {
	p.failf(at, ir.CodeLimit, "this has more nested or chained operators than the limit of %d", ir.MaxExprHeight)
}

// expression reads expressions with commas between them, and returns the last.
func (p *parser) expression() *ir.Expr {
	e := p.assignment()
	for p.accept(",") {
		p.drop(e)
		e = p.assignment()
	}
	return e
}

func (p *parser) assignment() *ir.Expr {
	target := p.conditional()
	op, assigns := strings.CutSuffix(p.peek().Text, "=")
	if !assigns {
		return target
	}
	at := p.take().Pos
	defer p.descend(at)()
	value := p.after(func() { p.fixIndices(target) }, p.assignment)
	if op != "" {
		value = p.operator(p.fixIndices(target).Clone(), op, value, at)
	}
	p.requireValue(target.Type, at)
	return p.assign(target, value)
}

func (p *parser) conditional() *ir.Expr {
	test := p.binary(1)
	if !p.at("?") {
		return test
	}
	at := p.take().Pos
	defer p.descend(at)()
	test = p.convert(test, boolType)
	yes, beforeYes := p.isolated(p.expression)
	p.expect(":")
	no, beforeNo := p.isolated(p.assignment)
	t := yes.Type
	if converts(t, no.Type) {
		t = no.Type
	}
	yes = p.convert(yes, t)
	no = p.convert(no, t)
	plain := len(beforeYes)+len(beforeNo) == 0
	if e := extreme(test, yes, no); e != nil && plain {
		return e
	}
	switch {
	case test.Op == ir.Const && test.Values[0] == ir.Truth(true):
		p.emit(beforeYes...)
		return yes
	case test.Op == ir.Const:
		p.emit(beforeNo...)
		return no
	case t.Width() > 0 && plain && isCheap(yes) && isCheap(no):
		e := builtinExpr("select", t, no, yes, test)
		e.Pos = test.Pos
		return e
	}
	result := yes
	if t != voidType {
		p.requireValue(t, at)
		result = p.variable(t, nil, test.Pos)
		beforeYes = append(beforeYes, ir.NewAssign(result.Clone(), yes))
		beforeNo = append(beforeNo, ir.NewAssign(result.Clone(), no))
	}
	p.emit(&ir.Stmt{Kind: ir.If, Pos: at, X: test, Body: beforeYes, Else: beforeNo})
	return result
}

// isCheap reports whether e is worth evaluating even where its value may not be needed, which saves a branch.
func isCheap(e *ir.Expr) bool {
	budget := 24
	e.Walk(func(e *ir.Expr) bool {
		budget--
		if e.Op == ir.Call || e.Type.Kind == ir.Texture {
			budget = -1
		}
		return budget >= 0
	})
	return budget >= 0
}

// binary reads the operators that bind at least so tightly.
func (p *parser) binary(least int) *ir.Expr {
	left := p.unary()
	height := p.height
	for preprocess.Precedence(p.peek().Text) >= least {
		op := p.take()
		p.rise(op.Pos)
		right := func() *ir.Expr { return p.binary(preprocess.Precedence(op.Text) + 1) }
		if ir.IsLogical(op.Text) {
			left = p.logical(left, op, right)
			continue
		}
		operand := p.after(func() { left = p.evaluateCalls(left) }, right)
		left = p.operator(left, op.Text, operand, op.Pos)
	}
	p.height = height
	return left
}

// logical reads the right operand of && or ||, which runs only if the left one does not decide the result.
func (p *parser) logical(left *ir.Expr, op token, read func() *ir.Expr) *ir.Expr {
	left = p.convert(left, boolType)
	right, before := p.isolated(read)
	right = p.convert(right, boolType)
	switch {
	case left.Op == ir.Const && left.Values[0] == ir.Truth(op.Text == "||"):
		return left
	case left.Op == ir.Const:
		p.emit(before...)
		return right
	case len(before) == 0:
		return binaryExpr(left, op.Text, right)
	}
	result := p.variable(boolType, left, left.Pos)
	test := result.Clone()
	if op.Text == "||" {
		test = not(test)
	}
	p.emit(&ir.Stmt{Kind: ir.If, Pos: op.Pos, X: test, Body: append(before, ir.NewAssign(result.Clone(), right))})
	if right.Op == ir.Const && right.Values[0] == ir.Truth(op.Text == "||") {
		return right.Clone() // A constant lets lowering remove the branch that this rules out.
	}
	return result
}

func (p *parser) unary() *ir.Expr {
	op := p.peek()
	switch op.Text {
	case "+", "-", "!", "~", "++", "--":
	default:
		return p.postfix()
	}
	p.take()
	defer p.descend(op.Pos)()
	e := p.unary()
	if len(op.Text) == 2 {
		return p.assign(p.fixIndices(e), p.step(e.Clone(), op))
	}
	return p.prefixOperator(op, e)
}

// step returns the value that ++ or -- stores.
func (p *parser) step(old *ir.Expr, op token) *ir.Expr {
	return p.operator(old, op.Text[:1], integer(1, op.Pos), op.Pos)
}

func (p *parser) postfix() *ir.Expr {
	defer p.descend(p.peek().Pos)()
	e := p.primary()
	for {
		op := p.peek()
		switch op.Text {
		case "[":
			p.take()
			index := p.after(func() { e = p.evaluateCalls(e) }, p.expression)
			p.expect("]")
			e = p.index(e, index)
		case ".":
			p.take()
			e = p.selection(e)
		case "++", "--":
			p.take()
			old := p.temporary(p.fixIndices(e).Clone())
			p.store(e, p.step(old.Clone(), op))
			e = old
		default:
			return p.load(e)
		}
		p.rise(op.Pos)
	}
}

func (p *parser) index(base, index *ir.Expr) *ir.Expr {
	switch {
	case !base.Type.IsSequence():
		p.fail(index.Pos, "%s cannot be indexed", TypeName(p.declaredType(base)))
	case !index.Type.Kind.IsInt():
		p.fail(index.Pos, "an index must be an integer, not %s", TypeName(index.Type))
	case index.Op != ir.Const:
	case index.Values[0].I < 0 || index.Values[0].I >= int64(base.Type.Count):
		p.fail(index.Pos, "the index %d is outside %s", index.Values[0].I, TypeName(p.declaredType(base)))
	case base.Type.Kind == ir.Vector:
		return p.partOf(base, swizzle(base, components[index.Values[0].I:][:1]), 0)
	}
	if base.Op == ir.Swizzle {
		// The IR cannot assign to a part of a swizzle, so the index is translated into one of the whole vector.
		order := assemble(base.Type.WithLeaf(ir.I32), func(i int) *ir.Expr {
			return integer(ir.Component(base.Name[i]), base.Pos)
		})
		return ir.NewIndex(base.Args[0], ir.NewIndex(order, index))
	}
	return p.partOf(base, folded(ir.NewIndex(base, index)), 0)
}

// selection reads what follows a dot.
func (p *parser) selection(base *ir.Expr) *ir.Expr {
	name := p.name()
	t := base.Type
	if name.Text == "length" && t.IsSequence() && p.accept("(") {
		p.expect(")")
		return integer(t.Count, base.Pos)
	}
	if t.Kind == ir.Struct {
		i := slices.IndexFunc(t.Members, func(m ir.Member) bool { return m.Name == name.Text })
		if i < 0 {
			var names []string
			for _, m := range t.Members {
				names = append(names, m.Name)
			}
			p.undefined(name, "member of "+t.Name, names)
		}
		return p.partOf(base, folded(ir.NewField(base, i)), i)
	}
	base = p.load(base)
	for _, set := range []string{components, "rgba", "stpq"} {
		if len(name.Text) <= 4 && strings.Trim(name.Text, set[:t.Width()]) == "" {
			letters := strings.Map(func(r rune) rune { return rune(components[strings.IndexRune(set, r)]) }, name.Text)
			return swizzle(base, letters)
		}
	}
	p.fail(name.Pos, "%s has no component %q", TypeName(base.Type), name.Text)
	return nil
}

func (p *parser) primary() *ir.Expr {
	t := p.peek()
	switch {
	case p.accept("("):
		e := p.expression()
		p.expect(")")
		return e
	case t.Kind == preprocess.Number:
		return p.number(p.take())
	case p.accept("true"), p.accept("false"):
		return ir.Splat(boolType, ir.Truth(t.Text == "true"), t.Pos)
	case t.Kind != preprocess.Word || slices.Contains(keywords, t.Text):
		p.unexpected("a value")
	case p.typeNamed(t.Text) != nil && p.functions[t.Text] == nil:
		return p.construct(p.typeSpecifier(), p.arguments(), t.Pos)
	case p.ahead(1).Text == "(":
		return p.call(p.take(), p.arguments())
	}
	return p.identifier(p.take())
}

func (p *parser) identifier(name token) *ir.Expr {
	s := p.lookup(name.Text)
	if s == nil || s.value == nil {
		if e := p.implicitVariable(name); e != nil {
			return e
		}
		p.undefined(name, "variable", p.visibleNames())
	}
	if s.value.Op == ir.Const {
		p.spend(s.typ.Scalars, name.Pos)
	}
	e := s.value.Clone()
	e.Walk(func(e *ir.Expr) bool {
		e.Pos = name.Pos
		return true
	})
	return p.storedAs(e, s.typ)
}

func (p *parser) number(t token) *ir.Expr {
	text := strings.ToLower(t.Text)
	isHex := strings.HasPrefix(text, "0x")
	if !isHex && strings.ContainsAny(text, ".ef") {
		x, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSuffix(text, "lf"), "f"), 32)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			p.failf(t.Pos, ir.CodeSyntax, "%q is not a number", t.Text)
		}
		return float(min(x, math.MaxFloat32), t.Pos)
	}
	digits, unsigned := strings.CutSuffix(text, "u")
	n, err := strconv.ParseUint(digits, 0, 64)
	switch {
	case errors.Is(err, strconv.ErrRange) || n > math.MaxUint32:
		p.fail(t.Pos, "%s does not fit in 32 bits", t.Text)
	case err != nil:
		p.failf(t.Pos, ir.CodeSyntax, "%q is not a number", t.Text)
	case unsigned:
		return ir.Splat(uintType, ir.Number{I: int64(n)}, t.Pos)
	}
	return integer(int(int32(n)), t.Pos)
}

// arguments reads the arguments of a call or a constructor, in their brackets.
func (p *parser) arguments() []*ir.Expr {
	p.expect("(")
	if p.accept(")") {
		return nil
	}
	if p.accept("void") {
		p.expect(")")
		return nil
	}
	return p.list(")", func(int) *ir.Expr { return p.assignment() })
}

// list reads expressions with commas between them, and the bracket that ends them. They are evaluated in order.
func (p *parser) list(closer string, read func(i int) *ir.Expr) (items []*ir.Expr) {
	evaluated := 0
	evaluateEarlier := func() {
		for ; evaluated < len(items); evaluated++ {
			origin := p.fixIndices(items[evaluated])
			items[evaluated] = p.temporary(origin.Clone())
			p.origins[items[evaluated]] = origin
		}
	}
	for more := true; more; more = p.accept(",") && (closer != "}" || !p.at(closer)) {
		item := p.after(evaluateEarlier, func() *ir.Expr { return read(len(items)) })
		items = append(items, item)
	}
	p.expect(closer)
	return items
}
