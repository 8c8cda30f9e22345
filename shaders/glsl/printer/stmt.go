package printer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

func (p *printer) line(format string, args ...any) {
	p.body.WriteString(strings.Repeat("    ", p.indent))
	fmt.Fprintf(&p.body, format, args...)
	p.body.WriteByte('\n')
}

// block writes statements one level further in.
func (p *printer) block(body []*ir.Stmt) {
	p.indent++
	for _, s := range body {
		p.statement(s)
	}
	p.indent--
}

func (p *printer) statement(s *ir.Stmt) {
	switch s.Kind {
	case ir.Declare:
		value := p.initial(s.Var.Type, s.X)
		if p.vars[s.Var] != "" { // The loop around it has declared it.
			p.line("%s = %s;", p.vars[s.Var], value)
			return
		}
		p.vars[s.Var] = p.localName(s.Var.Name)
		p.line("%s %s = %s;", p.typeName(s.Var.Type), p.vars[s.Var], value)
	case ir.Assign:
		p.line("%s;", p.assignment(s))
	case ir.Eval:
		p.line("%s;", p.expr(s.X))
	case ir.If:
		p.ifStmt(s, "if")
	case ir.Switch:
		p.switchStmt(s)
	case ir.Loop:
		p.loop(s)
	case ir.Return:
		if s.X == nil {
			p.line("return;")
		} else {
			p.line("return %s;", p.expr(s.X))
		}
	case ir.Break:
		p.line("break;")
	case ir.Continue:
		p.line("continue;")
	case ir.Discard:
		p.line("discard;")
	}
}

func (p *printer) assignment(s *ir.Stmt) string {
	if s.Op == "%" || s.Op != "" && s.X.Type.Leaf() == ir.Bool {
		return p.expr(s.X) + " = " + p.expr(ir.NewBinary(s.X, s.Op, s.Y))
	}
	return p.expr(s.X) + " " + s.Op + "= " + p.expr(s.Y)
}

func (p *printer) ifStmt(s *ir.Stmt, keyword string) {
	p.line("%s (%s) {", keyword, p.expr(s.X))
	p.block(s.Body)
	if len(s.Else) == 1 && s.Else[0].Kind == ir.If {
		p.ifStmt(s.Else[0], "} else if")
		return
	}
	if len(s.Else) > 0 {
		p.line("} else {")
		p.block(s.Else)
	}
	p.line("}")
}

func (p *printer) switchStmt(s *ir.Stmt) {
	p.line("switch (%s) {", p.expr(s.X))
	for _, c := range s.Cases {
		for _, n := range c.Values {
			p.line("case %s:", literal(n, s.X.Type.Kind))
		}
		if c.Default {
			p.line("default:")
		}
		p.line("{")
		p.block(c.Body)
		p.line("} break;")
	}
	p.line("}")
}

// loop writes a for loop, which drivers unroll best, if the continuing block can be its third clause.
func (p *printer) loop(s *ir.Stmt) {
	body := s.Body
	declared := map[*ir.Var]bool{}
	for _, inner := range body {
		if inner.Kind == ir.Declare {
			declared[inner.Var] = true
		}
	}
	var carried []*ir.Var // those of the body's variables that the continuing block uses
	find := func(e *ir.Expr) bool {
		if declared[e.Var] && !slices.Contains(carried, e.Var) {
			carried = append(carried, e.Var)
		}
		return true
	}
	ir.WalkExprs(s.Else, find)
	s.X.Walk(find)
	for _, v := range carried {
		p.vars[v] = p.localName(v.Name)
		p.line("%s %s;", p.typeName(v.Type), p.vars[v])
	}
	if s.X != nil || slices.ContainsFunc(s.Else, func(step *ir.Stmt) bool { return step.Kind != ir.Assign }) {
		p.loopWithFlag(s)
		return
	}
	test := ""
	if len(body) > 0 && isLoopTest(body[0]) {
		test = p.expr(body[0].X)
		body = body[1:]
	}
	steps := make([]string, len(s.Else))
	for i, step := range s.Else {
		steps[i] = p.assignment(step)
	}
	p.line("for (; %s; %s) {", test, strings.Join(steps, ", "))
	p.block(body)
	p.line("}")
}

func isLoopTest(s *ir.Stmt) bool {
	return s.Kind == ir.If && len(s.Body) == 0 && len(s.Else) == 1 && s.Else[0].Kind == ir.Break
}

// loopWithFlag writes a loop that starts each iteration but the first with its continuing block.
func (p *printer) loopWithFlag(s *ir.Stmt) {
	again := p.localName("again")
	p.line("for (bool %s = false; ; %[1]s = true) {", again)
	p.indent++
	p.line("if (%s) {", again)
	p.block(s.Else)
	if s.X != nil {
		p.line("    if (%s) break;", p.expr(s.X))
	}
	p.line("}")
	p.indent--
	p.block(s.Body)
	p.line("}")
}
