package glsl

import (
	"slices"

	"github.com/weft/weft/shaders/glsl/preprocess"
	"github.com/weft/weft/shaders/ir"
)

// jumps says which jumps are allowed in the statement that is being read.
type jumps struct{ canBreak, canContinue bool }

// nest opens the scope of a statement within another. The caller defers the function that it returns.
func (p *parser) nest(allowed jumps) func() {
	p.nesting++
	if p.nesting > ir.MaxNesting {
		p.failf(p.peek().Pos, ir.CodeLimit, "statements are nested more deeply than the limit of %d", ir.MaxNesting)
	}
	outer := p.jumps
	p.jumps = allowed
	closeScope := p.openScope()
	return func() {
		closeScope()
		p.jumps = outer
		p.nesting--
	}
}

// nested reads a statement or a block in a scope of its own, and emits what it holds.
func (p *parser) nested(allowed jumps) {
	defer p.nest(allowed)()
	if !p.accept("{") {
		p.statement()
		return
	}
	for !p.accept("}") {
		p.requireInsideBlock()
		p.statement()
	}
}

// requireInsideBlock reports a block of the author's that is still open at the end of the file.
func (p *parser) requireInsideBlock() {
	t := p.peek()
	if t.Kind == preprocess.End || preprocess.InHost(t.Pos) && !preprocess.InHost(p.current.Pos) {
		p.unexpected(`"}"`)
	}
}

func (p *parser) branch(allowed jumps) []*ir.Stmt { return p.capture(func() { p.nested(allowed) }) }

func (p *parser) statement() {
	at := p.peek().Pos
	switch {
	case p.at("{"):
		p.nested(p.jumps)
	case p.accept("if"):
		p.ifStmt(at)
	case p.accept("switch"):
		p.switchStmt(at)
	case p.accept("for"):
		p.forLoop(at)
	case p.accept("while"):
		p.whileLoop(at)
	case p.accept("do"):
		p.doLoop(at)
	case p.accept("return"):
		p.returnStmt(at)
	case p.accept("break"):
		p.jump(ir.Break, at, p.jumps.canBreak, "break must be in a loop or a switch")
	case p.accept("continue"):
		p.jump(ir.Continue, at, p.jumps.canContinue, "continue must be in a loop")
	case p.accept("discard"):
		p.noteEffect(true)
		p.jump(ir.Discard, at, p.stage == ir.Fragment, "discard works only in the fragment stage")
	default:
		p.simpleStatement()
	}
}

// simpleStatement reads a declaration, an expression or nothing, with its semicolon.
func (p *parser) simpleStatement() {
	if p.startsDeclaration() {
		p.declaration()
		return
	}
	if !p.at(";") {
		p.drop(p.expression())
	}
	p.expect(";")
}

func (p *parser) jump(kind ir.StmtKind, at ir.Pos, allowed bool, rule string) {
	if !allowed {
		p.fail(at, "%s", rule)
	}
	p.emit(&ir.Stmt{Kind: kind, Pos: at})
	p.expect(";")
}

func (p *parser) bracketed() *ir.Expr {
	p.expect("(")
	e := p.expression()
	p.expect(")")
	return e
}

func (p *parser) ifStmt(at ir.Pos) {
	s := &ir.Stmt{Kind: ir.If, Pos: at, X: p.convert(p.bracketed(), boolType)}
	s.Body = p.branch(p.jumps)
	if p.accept("else") {
		s.Else = p.branch(p.jumps)
	}
	p.emit(asAssignment(s))
}

var loopJumps = jumps{canBreak: true, canContinue: true}

// loopTest reads the condition at the top of a loop, which may declare a variable, and returns the statements that
// end the loop once it fails.
func (p *parser) loopTest() []*ir.Stmt {
	return p.capture(func() {
		var test *ir.Expr
		if p.startsDeclaration() {
			q := p.qualifiers()
			t := p.typeSpecifier()
			name := p.name()
			p.declareVariable(q, name, t)
			test = p.identifier(name)
		} else {
			test = p.expression()
		}
		exit := []*ir.Stmt{{Kind: ir.Break, Pos: test.Pos}}
		p.emit(&ir.Stmt{Kind: ir.If, Pos: test.Pos, X: p.convert(test, boolType), Else: exit})
	})
}

func (p *parser) forLoop(at ir.Pos) {
	defer p.openScope()()
	loop := &ir.Stmt{Kind: ir.Loop, Pos: at}
	p.expect("(")
	start := p.capture(p.simpleStatement)
	p.emit(start...)
	if !p.at(";") {
		loop.Body = p.loopTest()
	}
	hasPlainTest := len(loop.Body) == 1
	p.expect(";")
	if !p.at(")") {
		loop.Else = p.capture(func() { p.drop(p.expression()) })
	}
	p.expect(")")
	loop.Body = append(loop.Body, p.branch(loopJumps)...)
	if len(start) > 0 && hasPlainTest {
		if iterations := p.unrolled(start[len(start)-1], loop); iterations != nil {
			p.emit(iterations...)
			return
		}
	}
	p.emit(loop)
}

func (p *parser) whileLoop(at ir.Pos) {
	defer p.openScope()()
	p.expect("(")
	test := p.loopTest()
	p.expect(")")
	p.emit(&ir.Stmt{Kind: ir.Loop, Pos: at, Body: append(test, p.branch(loopJumps)...)})
}

func (p *parser) doLoop(at ir.Pos) {
	loop := &ir.Stmt{Kind: ir.Loop, Pos: at, Body: p.branch(loopJumps)}
	p.expect("while")
	test, before := p.isolated(p.bracketed)
	p.expect(";")
	loop.Else = before
	loop.X = not(p.convert(test, boolType))
	p.emit(loop)
}

func (p *parser) returnStmt(at ir.Pos) {
	value := &ir.Expr{Op: ir.Construct, Type: voidType, Pos: at}
	if !p.at(";") {
		value = p.expression()
	}
	p.expect(";")
	p.emit(p.current.leave(p.convert(value, p.current.result)))
}

func (p *parser) switchStmt(at ir.Pos) {
	s := &ir.Stmt{Kind: ir.Switch, Pos: at, X: p.bracketed()}
	if !s.X.Type.Kind.IsInt() {
		p.fail(s.X.Pos, "a switch needs an integer, not %s", TypeName(s.X.Type))
	}
	defer p.nest(jumps{canBreak: true, canContinue: p.jumps.canContinue})()
	p.expect("{")
	seen := map[ir.Number]bool{}
	for !p.accept("}") {
		clause := p.labels(s.X.Type, seen)
		clause.Body = p.capture(func() {
			for !p.at("case") && !p.at("default") && !p.at("}") {
				p.requireInsideBlock()
				p.statement()
			}
		})
		s.Cases = append(s.Cases, clause)
	}
	for i := range s.Cases {
		s.Cases[i].Body = p.hoistDeclarations(s.Cases[i].Body)
	}
	fallsThrough := func(c ir.Case) bool { return ir.ExitsOf(c.Body...)&ir.ByEnd != 0 }
	clauses := len(s.Cases)
	if !seen[defaultLabel] {
		s.Cases = append(s.Cases, ir.Case{Default: true})
	}
	if clauses > 0 && slices.ContainsFunc(s.Cases[:clauses-1], fallsThrough) {
		p.emitFallingThrough(s)
	} else {
		p.emit(s)
	}
}

// defaultLabel stands for the default among the values of a switch. No integer is equal to it.
var defaultLabel = ir.Number{F: 1}

// labels reads the labels of one clause of a switch, and adds them to those that have been seen.
func (p *parser) labels(selector *ir.Type, seen map[ir.Number]bool) (clause ir.Case) {
	if !p.at("case") && !p.at("default") {
		p.unexpected(`"case"`)
	}
	for p.at("case") || p.at("default") {
		keyword := p.take()
		label := defaultLabel
		if keyword.Text == "case" {
			label, _ = ir.Convert(ir.Number{I: int64(p.constantInteger(-1 << 31))}, ir.AbstractInt, selector.Kind)
			clause.Values = append(clause.Values, label)
		} else {
			clause.Default = true
		}
		if seen[label] {
			p.fail(keyword.Pos, "this switch already has that label")
		}
		seen[label] = true
		p.expect(":")
	}
	return clause
}

// hoistDeclarations emits the variables of a clause ahead of its switch, because later clauses may use them.
func (p *parser) hoistDeclarations(body []*ir.Stmt) (rest []*ir.Stmt) {
	for _, s := range body {
		if s.Kind != ir.Declare || s.Var.Space == "" {
			rest = append(rest, s)
			continue
		}
		p.assigned[s.Var] = true
		p.emit(ir.NewDeclare(s.Var, nil))
		if s.X != nil {
			rest = append(rest, ir.NewAssign(ir.RefTo(s.Var, s.Pos), s.X))
		}
	}
	return rest
}

// emitFallingThrough emits a switch in which control runs from one clause into the next, as the IR's never does.
// One switch finds the first clause to run. The clauses then follow each other in a second, which a break leaves.
func (p *parser) emitFallingThrough(s *ir.Stmt) {
	first := p.variable(intType, nil, s.Pos)
	var clauses []*ir.Stmt
	for i, c := range s.Cases {
		reached := ir.NewBinary(first.Clone(), "<=", integer(i, s.Pos))
		clauses = append(clauses, &ir.Stmt{Kind: ir.If, Pos: s.Pos, X: reached, Body: c.Body})
		s.Cases[i].Body = []*ir.Stmt{ir.NewAssign(first.Clone(), integer(i, s.Pos))}
	}
	p.emit(s, &ir.Stmt{Kind: ir.Switch, Pos: s.Pos, X: first, Cases: []ir.Case{{Default: true, Body: clauses}}})
}
