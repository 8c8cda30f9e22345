package wgsl

import (
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// block reads statements in braces. Attributes on statements only filter warnings, so they are dropped.
func (p *parser) block() []*Stmt {
	body := p.openBlock("}")
	p.expect("}")
	return body
}

// openBlock reads a brace and then statements, up to the closing brace or the words that may end this kind of block.
func (p *parser) openBlock(ending ...string) []*Stmt {
	p.attrs()
	open := p.pos()
	p.expect("{")
	var body []*Stmt
	for !p.is("}") && !p.startsWith(ending) {
		if p.peek().kind == tEnd {
			p.fail(open, ir.CodeSyntax, "this brace is never closed")
		}
		if !p.accept(";") {
			body = append(body, p.statement())
		}
	}
	return body
}

func (p *parser) startsWith(words []string) bool {
	for i, word := range words {
		if p.tokens[p.at+i].text != word {
			return false
		}
	}
	return true
}

func (p *parser) statement() *Stmt {
	p.nesting++
	if p.nesting > ir.MaxNesting {
		const message = "statements are nested, or else-ifs chained, past the limit of %d levels"
		p.fail(p.pos(), ir.CodeLimit, message, ir.MaxNesting)
	}
	p.attrs()
	s := &Stmt{Pos: p.pos()}
	switch {
	case p.is("{"):
		s.Kind = Block
		s.Body = p.block()
	case p.accept("if"):
		p.ifStmt(s)
	case p.accept("switch"):
		p.switchStmt(s)
	case p.accept("loop"):
		p.loopStmt(s)
	case p.accept("for"):
		p.forStmt(s)
	case p.accept("while"):
		s.Kind = For
		s.X = p.expr()
		s.Body = p.block()
	default:
		p.jumpOrSimple(s)
		p.expect(";")
	}
	p.nesting--
	return s
}

func (p *parser) jumpOrSimple(s *Stmt) {
	switch {
	case p.accept("return"):
		s.Kind = Return
		if !p.is(";") {
			s.X = p.expr()
		}
	case p.accept("break"):
		s.Kind = Break
	case p.accept("continue"):
		s.Kind = Continue
	case p.accept("discard"):
		s.Kind = Discard
	default:
		p.simple(s)
	}
}

// simple reads into s a statement that may also stand in the head of a for loop.
func (p *parser) simple(s *Stmt) *Stmt {
	s.Decl = p.localDecl()
	if s.Decl != nil {
		s.Kind = Declare
		return s
	}
	s.Kind = Assign
	if p.accept("_") {
		p.expect("=")
		s.Y = p.expr()
		return s
	}
	if t := p.peek(); t.kind == tDirective || t.kind == tWord && isKeyword(t.text) {
		p.expected("a statement")
	}
	s.X = p.unary()
	op := p.peek().text
	switch op {
	case "++", "--":
		s.Op = p.take().Text[:1]
	case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=":
		p.at++
		s.Op = strings.TrimSuffix(op, "=")
		s.Y = p.expr()
	default:
		if s.X.Kind != Call {
			p.expected("an assignment or a call")
		}
		s.Kind = CallStmt
	}
	return s
}

func (p *parser) ifStmt(s *Stmt) {
	s.Kind = If
	s.X = p.expr()
	s.Body = p.block()
	switch {
	case !p.accept("else"):
	case p.is("if"):
		s.Else = []*Stmt{p.statement()}
	default:
		s.Else = p.block()
	}
}

func (p *parser) switchStmt(s *Stmt) {
	s.Kind = Switch
	s.X = p.expr()
	p.attrs()
	p.expect("{")
	for !p.accept("}") {
		c := Case{Pos: p.pos()}
		switch {
		case p.accept("default"):
			c.Default = true
		case p.accept("case"):
			p.selectors(&c)
		default:
			p.expected(`"case" or "default"`)
		}
		p.accept(":")
		c.Body = p.block()
		s.Cases = append(s.Cases, c)
	}
}

func (p *parser) selectors(c *Case) {
	for {
		if p.accept("default") {
			c.Default = true
		} else {
			c.Values = append(c.Values, p.expr())
		}
		if !p.accept(",") || p.is(":") || p.is("{") {
			return
		}
	}
}

func (p *parser) loopStmt(s *Stmt) {
	s.Kind = Loop
	s.Body = p.openBlock("continuing")
	if p.accept("continuing") {
		s.Else = p.openBlock("break", "if")
		if p.accept("break") {
			p.expect("if")
			s.X = p.expr()
			p.expect(";")
		}
		p.expect("}")
	}
	p.expect("}")
}

func (p *parser) forStmt(s *Stmt) {
	s.Kind = For
	p.expect("(")
	if !p.is(";") {
		s.Init = p.simple(&Stmt{Pos: p.pos()})
	}
	p.expect(";")
	if !p.is(";") {
		s.X = p.expr()
	}
	p.expect(";")
	if !p.is(")") {
		s.Else = []*Stmt{p.simple(&Stmt{Pos: p.pos()})}
	}
	p.expect(")")
	s.Body = p.block()
}
