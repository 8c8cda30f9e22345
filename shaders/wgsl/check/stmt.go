package check

import (
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

// function is the state of checking one body.
type function struct {
	*ir.Func
	locals   map[string]*symbol
	shadowed []binding // for each declaration in an open scope, the symbol that it shadows
	scope    int
	jumps    jumps
	faulty   bool // a statement was left out for an error
}

type binding struct {
	name   string
	symbol *symbol
}

// jumps says which jumps are allowed in the statement that is being checked.
type jumps struct{ canBreak, canContinue, inContinuing bool }

func (c *checker) bind(s *symbol) {
	name := s.decl.Name
	outer := c.fn.locals[name.Text]
	if outer != nil && outer.scope == c.fn.scope {
		c.redeclared(name, outer.decl.Name.Pos)
	}
	s.scope = c.fn.scope
	c.fn.shadowed = append(c.fn.shadowed, binding{name.Text, outer})
	c.fn.locals[name.Text] = s
}

// scoped runs f in a new scope.
func (c *checker) scoped(allowed jumps, f func()) {
	fn := c.fn
	mark := len(c.fn.shadowed)
	outer := c.fn.jumps
	fn.scope++
	fn.jumps = allowed
	c.try(f)
	for i := len(fn.shadowed) - 1; i >= mark; i-- {
		if b := fn.shadowed[i]; b.symbol == nil {
			delete(fn.locals, b.name)
		} else {
			fn.locals[b.name] = b.symbol
		}
	}
	fn.scope--
	fn.jumps = outer
	fn.shadowed = fn.shadowed[:mark]
}

// try runs f. After an error in it, checking goes on with whatever follows.
func (c *checker) try(f func()) {
	if !c.attempt(f) {
		c.fn.faulty = true
	}
}

// block checks body in a scope of its own, and appends it to out.
func (c *checker) block(out []*ir.Stmt, body []*wgsl.Stmt, allowed jumps) []*ir.Stmt {
	if len(body) > 0 {
		c.scoped(allowed, func() { out = c.statements(out, body) })
	}
	return out
}

func (c *checker) statements(out []*ir.Stmt, body []*wgsl.Stmt) []*ir.Stmt {
	for _, s := range body {
		c.try(func() { out = c.statement(out, s) })
	}
	return out
}

func (c *checker) statement(out []*ir.Stmt, s *wgsl.Stmt) []*ir.Stmt {
	switch s.Kind {
	case wgsl.Block:
		return c.block(out, s.Body, c.fn.jumps)
	case wgsl.Declare:
		return c.local(out, s)
	case wgsl.For:
		return c.forLoop(out, s)
	}
	n := &ir.Stmt{Pos: s.Pos}
	switch s.Kind {
	case wgsl.Assign:
		c.assign(n, s)
	case wgsl.CallStmt:
		n.Kind = ir.Eval
		n.X = c.call(s.X)
		if !n.X.HasEffects() {
			c.fail(s.Pos, "the result of %s is not used", s.X.Args[0].Text)
		}
	case wgsl.If:
		c.try(func() { n.X = c.condition(s.X) })
		n.Kind = ir.If
		n.Body = c.block(nil, s.Body, c.fn.jumps)
		n.Else = c.block(nil, s.Else, c.fn.jumps)
	case wgsl.Switch:
		c.switchStmt(n, s)
	case wgsl.Loop:
		c.loop(n, s)
	case wgsl.Return:
		c.returnStmt(n, s)
	case wgsl.Break:
		n.Kind = ir.Break
		if !c.fn.jumps.canBreak {
			c.fail(s.Pos, "break must be in the body of a loop or switch")
		}
	case wgsl.Continue:
		n.Kind = ir.Continue
		if !c.fn.jumps.canContinue {
			c.fail(s.Pos, "continue must be in the body of a loop")
		}
	default:
		n.Kind = ir.Discard
	}
	return append(out, n)
}

func (c *checker) local(out []*ir.Stmt, s *wgsl.Stmt) []*ir.Stmt {
	d := s.Decl
	if d.Kind == wgsl.Assert {
		c.assertion(d)
		return out
	}
	// The name comes into scope after its initialiser, even a faulty one.
	sym := &symbol{decl: d, state: broken}
	defer c.bind(sym)
	if d.Kind == wgsl.Const {
		sym.value = c.constant(c.initialiser(d))
		sym.state = resolved
		return out
	}
	v, value := c.variable(d)
	if d.Kind == wgsl.Var {
		v.Space = ir.Function
		v.Writable = true
		if len(d.Template) > 0 {
			c.word(d.Template[0], "function")
		}
	}
	if d.Kind == wgsl.Var || v.Type.Kind < ir.Pointer {
		c.copyable(v.Type, v.Pos)
	}
	sym.variable = v
	sym.state = resolved
	return append(out, &ir.Stmt{Kind: ir.Declare, Pos: s.Pos, Var: v, X: value})
}

func (c *checker) assign(n *ir.Stmt, s *wgsl.Stmt) {
	if s.X == nil {
		n.Kind = ir.Eval
		n.X = c.concrete(c.expr(s.Y))
		return
	}
	n.Kind = ir.Assign
	n.Op = s.Op
	n.X = c.expr(s.X)
	c.assignable(n.X)
	switch {
	case s.Y != nil:
		n.Y = c.expr(s.Y)
	case n.X.Type.Kind.IsInt():
		n.Y = ir.Splat(n.X.Type, ir.Number{I: 1}, s.Pos)
	default:
		c.fail(s.Pos, "%s%[1]s needs an integer, not %s", s.Op, n.X.Type)
	}
	if s.Op == "" {
		n.Y = c.convert(n.Y, n.X.Type)
		return
	}
	n.Y = c.convert(c.binary(s.Op, s.Pos, n.X, n.Y), n.X.Type).Args[1]
}

func (c *checker) assignable(x *ir.Expr) {
	if _, ok := x.Place(); !ok {
		d := diag.Errorf(x.Pos.Span(), ir.CodeType, "this cannot be assigned to")
		if root := x.Root(); root.Op == ir.Ref && root.Var.Space == "" {
			d = d.WithHint(root.Var.Name + " is a let or a parameter; use a var")
		} else if root.Op == ir.Ref {
			d = d.WithHint(root.Var.Name + " is read-only")
		}
		c.stop(d)
	}
	c.copyable(x.Type, x.Pos)
	if x.IsAccess() && x.Args[0].Op == ir.Swizzle {
		c.stopf(x.Pos, ir.CodeUnsupported, "a part of a swizzle cannot be assigned to")
	}
	repeats := func(letter rune) bool { return strings.Count(x.Name, string(letter)) > 1 }
	if x.Op == ir.Swizzle && strings.ContainsFunc(x.Name, repeats) {
		c.fail(x.Pos, "this assigns to one component twice")
	}
}

func (c *checker) returnStmt(n *ir.Stmt, s *wgsl.Stmt) {
	n.Kind = ir.Return
	switch {
	case c.fn.jumps.inContinuing:
		c.fail(s.Pos, "return is not allowed in a continuing block")
	case s.X == nil && c.fn.Result != nil:
		c.fail(s.Pos, "%q must return %s", c.fn.Name, c.fn.Result)
	case s.X != nil && c.fn.Result == nil:
		c.fail(s.Pos, "%q is not declared to return a value", c.fn.Name)
	case s.X != nil:
		n.X = c.convert(c.expr(s.X), c.fn.Result)
	}
}

func (c *checker) switchStmt(n *ir.Stmt, s *wgsl.Stmt) {
	values := []*ir.Expr{c.expr(s.X)}
	for _, clause := range s.Cases {
		for _, v := range clause.Values {
			values = append(values, c.constant(c.expr(v)))
		}
	}
	kind, _ := commonLeaf(values...)
	if !values[0].Type.Kind.IsInt() {
		c.fail(values[0].Pos, "a switch needs an integer, not %s", values[0].Type)
	}
	t := ir.ScalarOf(ir.I32)
	if kind == ir.U32 {
		t = ir.ScalarOf(kind)
	}
	n.Kind = ir.Switch
	n.X = c.convert(values[0], t)
	values = values[1:]
	seen := map[ir.Number]bool{}
	defaults := 0
	allowed := c.fn.jumps
	allowed.canBreak = true
	for _, clause := range s.Cases {
		checked := ir.Case{Default: clause.Default, Body: c.block(nil, clause.Body, allowed)}
		for _, v := range values[:len(clause.Values)] {
			number := c.convert(v, t).Values[0]
			if seen[number] {
				c.fail(v.Pos, "this switch already has a case for %d", number.I)
			}
			seen[number] = true
			checked.Values = append(checked.Values, number)
		}
		values = values[len(clause.Values):]
		if clause.Default {
			defaults++
		}
		n.Cases = append(n.Cases, checked)
	}
	if defaults != 1 {
		c.fail(s.Pos, "a switch needs exactly one default")
	}
}

func (c *checker) loopJumps() jumps { return jumps{true, true, c.fn.jumps.inContinuing} }

func (c *checker) loop(n *ir.Stmt, s *wgsl.Stmt) {
	n.Kind = ir.Loop
	c.scoped(c.loopJumps(), func() {
		n.Body = c.statements(nil, s.Body)
		c.scoped(jumps{inContinuing: true}, func() {
			n.Else = c.statements(nil, s.Else)
			if s.X != nil {
				n.X = c.condition(s.X)
			}
		})
		c.checkBypass(n)
	})
}

// checkBypass refuses a loop whose continuing block uses a variable that a continue can jump over.
func (c *checker) checkBypass(loop *ir.Stmt) {
	bypassed := map[*ir.Var]bool{}
	jumped := false
	for _, s := range loop.Body {
		if jumped && s.Kind == ir.Declare {
			bypassed[s.Var] = true
		}
		jumped = jumped || ir.ExitsOf(s)&ir.ByContinue != 0
	}
	visit := func(e *ir.Expr) bool {
		if bypassed[e.Var] {
			c.fail(e.Pos, "a continue jumps over the declaration of %q", e.Var.Name)
		}
		return true
	}
	ir.WalkExprs(loop.Else, visit)
	loop.X.Walk(visit)
}

// forLoop appends the initialiser of a for loop, if it has one, and then a loop that starts with the test.
// A while loop is a for loop with only a test.
func (c *checker) forLoop(out []*ir.Stmt, s *wgsl.Stmt) []*ir.Stmt {
	n := &ir.Stmt{Kind: ir.Loop, Pos: s.Pos}
	c.scoped(c.fn.jumps, func() {
		if s.Init != nil {
			out = c.statement(out, s.Init)
		}
		if s.X != nil {
			exit := []*ir.Stmt{{Kind: ir.Break, Pos: s.Pos}}
			n.Body = []*ir.Stmt{{Kind: ir.If, Pos: s.Pos, X: c.condition(s.X), Else: exit}}
		}
		n.Else = c.statements(nil, s.Else)
		n.Body = c.block(n.Body, s.Body, c.loopJumps())
	})
	return append(out, n)
}
