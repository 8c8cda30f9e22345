package dsl

import (
	"math"
	"strconv"
	"strings"
)

// expression reads a value. It works out arithmetic at once, so the syntax tree holds only the result.
func (p *parser) expression() *expression {
	return p.binary("+", "-", func() *expression { return p.binary("*", "/", p.unary) })
}

// binary reads operands that are joined by two left-associative operators of the same precedence.
func (p *parser) binary(op1, op2 string, operand func() *expression) *expression {
	left := operand()
	for !p.panicMode && (p.tok.is(op1) || p.tok.is(op2)) {
		op := p.advance().text
		a := p.numeric(left)
		b := p.numeric(operand())
		left = &expression{kind: numberExpr, at: left.at}
		switch op {
		case "+":
			left.num = a + b
		case "-":
			left.num = a - b
		case "*":
			left.num = a * b
		default:
			left.num = a / b
		}
	}
	return left
}

func (p *parser) numeric(e *expression) float64 {
	if e.kind != numberExpr {
		const hint = "write the result as a number"
		p.abort(e.at, codeSyntax, hint, "arithmetic takes only numbers and Math.PI, not %s", e)
	}
	return e.num
}

func (p *parser) unary() *expression {
	defer p.nest()()
	at := p.tok.at
	switch {
	case p.accept("+"):
		return p.unary()
	case p.accept("-"):
		return &expression{kind: numberExpr, at: at, num: -p.numeric(p.unary())}
	}
	e := &expression{kind: badExpr, at: at, scope: p.scope}
	if p.panicMode {
		return e
	}
	return p.atom(e)
}

func (p *parser) atom(e *expression) *expression {
	switch t := p.tok; {
	case t.kind == numberToken:
		e.kind = numberExpr
		e.num, _ = strconv.ParseFloat(p.advance().text, 64) // too many digits give infinity
	case t.kind == stringToken:
		e.kind = stringExpr
		e.text = p.advance().text
	case t.kind == colorToken:
		e.kind = colorExpr
		e.text = p.advance().text
	case t.kind == nameToken && p.lookahead.is("("):
		e.kind = chainExpr
		e.calls = p.chain()
	case t.kind == nameToken:
		p.path(e)
	case p.accept("["):
		p.array(e)
	case p.accept("("):
		if !p.accept(")") {
			e = p.expression()
			p.expect(")")
		} else if !p.tok.is("=>") {
			p.unexpected(`"=>"`)
		}
	default:
		p.unexpected("a value")
	}
	if p.accept("=>") {
		return p.arrow(e.at)
	}
	return e
}

func (p *parser) array(e *expression) {
	e.kind = arrayExpr
	if p.accept("]") {
		return
	}
	for more := true; more; more = p.accept(",") {
		e.items = append(e.items, p.expression())
	}
	p.expect("]")
}

// path reads a name, or several names with dots between them, into e.
func (p *parser) path(e *expression) {
	parts := []string{p.advance().text}
	for p.accept(".") {
		parts = append(parts, p.name("a name").text)
	}
	e.kind = nameExpr
	e.text = strings.Join(parts, ".")
	if _, _, ok := splitSurface(e.text); ok {
		e.kind = surfaceExpr
	}
	switch {
	case p.tok.is("("):
		p.abort(e.at, codeSyntax, "to name a namespace, write from(namespace, effect())", "%s cannot be called", e)
	case e.text == "Math.PI":
		e.kind = numberExpr
		e.num = math.Pi
	case e.text == "true":
		e.kind = boolExpr
		e.num = 1
	case e.text == "false":
		e.kind = boolExpr
	}
}

// arrow refuses an arrow function, and skips its body, which is JavaScript.
func (p *parser) arrow(at position) *expression {
	p.errorf(at, codeUnsupported, "to move a value in time, use osc()", "an arrow function cannot run")
	for p.tok.kind != endToken && !p.tok.startsLine && !p.tok.is(",") && !p.tok.is(")") && !p.tok.is(";") {
		p.skipBalanced()
	}
	return &expression{kind: badExpr, at: at}
}
