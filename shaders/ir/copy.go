package ir

import "slices"

// Copier makes deep copies of functions, together with the functions and variables that they use.
// It copies each of those once, so the copies refer to each other as the originals do. Types and the
// values of constants are immutable, and are shared. The zero Copier is ready for use.
type Copier struct {
	funcs map[*Func]*Func
	vars  map[*Var]*Var
	arena Arena
	local bool // the functions that are called and the global variables are shared, and not copied

	module Module
}

// Clone returns a copy of f that has variables of its own, and names the same functions and global variables.
func (f *Func) Clone() *Func {
	c := Copier{local: true}
	return c.Func(f)
}

// Module returns the functions and the global variables that have been copied so far.
func (c *Copier) Module() Module { return c.module }

// Func returns the copy of f, which may be nil.
func (c *Copier) Func(f *Func) *Func {
	if f == nil || c.funcs[f] != nil {
		return c.funcs[f]
	}
	copied := *f
	copied.Params = make([]*Var, len(f.Params))
	for i, param := range f.Params {
		copied.Params[i] = c.Var(param)
	}
	copied.Body = c.block(f.Body)
	if c.funcs == nil {
		c.funcs = map[*Func]*Func{}
	}
	c.funcs[f] = &copied
	c.module.Funcs = append(c.module.Funcs, &copied)
	return &copied
}

// Var returns the copy of v, which may be nil.
func (c *Copier) Var(v *Var) *Var {
	if v == nil || c.local && v.IsGlobal() {
		return v
	}
	if known := c.vars[v]; known != nil {
		return known
	}
	copied := *v
	copied.Init = c.expr(v.Init)
	if c.vars == nil {
		c.vars = map[*Var]*Var{}
	}
	c.vars[v] = &copied
	if v.IsGlobal() {
		c.module.Globals = append(c.module.Globals, &copied)
	}
	return &copied
}

func (c *Copier) block(body []*Stmt) []*Stmt {
	if len(body) == 0 {
		return nil
	}
	stmts := make([]Stmt, len(body))
	copies := make([]*Stmt, len(body))
	for i, s := range body {
		stmts[i] = Stmt{
			Kind: s.Kind, Pos: s.Pos, Op: s.Op, Var: c.Var(s.Var), X: c.expr(s.X), Y: c.expr(s.Y),
			Body: c.block(s.Body), Else: c.block(s.Else), Cases: slices.Clone(s.Cases),
		}
		for j, clause := range s.Cases {
			stmts[i].Cases[j].Body = c.block(clause.Body)
		}
		copies[i] = &stmts[i]
	}
	return copies
}

func (c *Copier) expr(e *Expr) *Expr {
	if e == nil {
		return nil
	}
	copied := c.arena.Copy(e)
	switch {
	case e.Op == Ref:
		copied.Var = c.Var(e.Var)
	case e.Op == Call && !c.local:
		copied.Func = c.Func(e.Func)
	}
	for i, arg := range e.Args {
		copied.Args[i] = c.expr(arg)
	}
	return copied
}

// Clone returns a deep copy of e that names the same variables and functions.
func (e *Expr) Clone() *Expr {
	copied := *e
	copied.Args = make([]*Expr, len(e.Args))
	for i, arg := range e.Args {
		copied.Args[i] = arg.Clone()
	}
	return &copied
}

// Arena allocates expressions in batches, which is faster than one at a time. The zero Arena is ready for use.
type Arena struct {
	exprs []Expr
	args  []*Expr
}

// arenaBatch is the number of expressions, or of operands, that an Arena allocates at once.
const arenaBatch = 32

// New returns a pointer to a copy of e.
func (a *Arena) New(e Expr) *Expr {
	if len(a.exprs) == 0 {
		a.exprs = make([]Expr, arenaBatch)
	}
	allocated := &a.exprs[0]
	a.exprs = a.exprs[1:]
	*allocated = e
	return allocated
}

// Copy returns a shallow copy of e that has its own list of operands.
func (a *Arena) Copy(e *Expr) *Expr {
	copied := a.New(*e)
	if n := len(e.Args); n > 0 {
		if len(a.args) < n {
			a.args = make([]*Expr, max(n, arenaBatch))
		}
		copied.Args = a.args[:n:n]
		a.args = a.args[n:]
		copy(copied.Args, e.Args)
	}
	return copied
}
