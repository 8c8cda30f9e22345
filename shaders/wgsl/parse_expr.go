package wgsl

import "github.com/weft/weft/shaders/ir"

// precedence is 0 for a token that is not a binary operator. WGSL demands brackets where
// bitwise and logical operators mix; without them they bind as in C.
func precedence(t *token) int {
	if t.kind != tPunct {
		return 0
	}
	switch t.text {
	case "||":
		return 1
	case "&&":
		return 2
	case "|":
		return 3
	case "^":
		return 4
	case "&":
		return 5
	case "==", "!=":
		return 6
	case "<", ">", "<=", ">=":
		return 7
	case "<<", ">>":
		return 8
	case "+", "-":
		return 9
	case "*", "/", "%":
		return 10
	}
	return 0
}

func (p *parser) node(kind ExprKind, n Name, args ...*Expr) *Expr {
	if len(p.exprs) == 0 {
		p.exprs = make([]Expr, 64)
	}
	e := &p.exprs[0]
	p.exprs = p.exprs[1:]
	e.Kind = kind
	e.Pos = n.Pos
	e.Text = n.Text
	e.Args = args
	for _, arg := range args {
		e.height = max(e.height, arg.height+1)
	}
	if e.height > ir.MaxExprHeight {
		p.tooDeep(n.Pos)
	}
	return e
}

func (p *parser) tooDeep(at ir.Pos) {
	p.fail(at, ir.CodeLimit, "this expression is nested or chained past the limit of %d levels", ir.MaxExprHeight)
}

func (p *parser) expr() *Expr { return p.binary(1) }

func (p *parser) binary(weakest int) *Expr {
	left := p.unary()
	for level := precedence(p.peek()); level >= weakest; level = precedence(p.peek()) {
		left = p.node(Binary, p.take(), left, p.binary(level+1))
	}
	return left
}

func (p *parser) unary() *Expr {
	p.exprDepth++
	if p.exprDepth > ir.MaxExprHeight {
		p.tooDeep(p.pos())
	}
	var e *Expr
	switch p.peek().text {
	case "-", "!", "~", "*", "&":
		e = p.node(Unary, p.take(), p.unary())
	default:
		e = p.postfix(p.primary())
	}
	p.exprDepth--
	return e
}

func (p *parser) postfix(e *Expr) *Expr {
	for {
		switch {
		case p.accept("."):
			e = p.node(Member, p.name("a member's name"), e)
		case p.is("["):
			e = p.node(Index, p.take(), e, p.expr())
			p.expect("]")
		default:
			return e
		}
	}
}

func (p *parser) primary() *Expr {
	t := p.peek()
	switch {
	case t.kind == tInt:
		return p.node(Int, p.take())
	case t.kind == tFloat:
		return p.node(Float, p.take())
	case t.text == "true" || t.text == "false":
		return p.node(Bool, p.take())
	case p.accept("("):
		e := p.expr()
		p.expect(")")
		return e
	}
	e := p.node(Ident, p.name("an expression"), p.template()...)
	if p.accept("(") {
		return p.node(Call, Name{Pos: e.Pos}, p.exprList(append(make([]*Expr, 0, 4), e), ")")...)
	}
	return e
}

func (p *parser) typeName() *Expr { return p.node(Ident, p.name("a type"), p.template()...) }

func (p *parser) template() []*Expr {
	if p.peek().kind != tOpen {
		return nil
	}
	p.at++
	return p.exprList(nil, ">")
}

func (p *parser) exprList(list []*Expr, end string) []*Expr {
	p.list(end, func() { list = append(list, p.expr()) })
	return list
}
