package ir

import (
	"slices"
	"strings"
)

// Walk calls visit for each statement of body, outer ones first.
func Walk(body []*Stmt, visit func(*Stmt)) {
	for _, s := range body {
		visit(s)
		Walk(s.Body, visit)
		Walk(s.Else, visit)
		for _, c := range s.Cases {
			Walk(c.Body, visit)
		}
	}
}

// WalkExprs applies Expr.Walk to each expression of body.
func WalkExprs(body []*Stmt, visit func(*Expr) bool) {
	Walk(body, func(s *Stmt) {
		s.X.Walk(visit)
		s.Y.Walk(visit)
	})
}

// Walk calls visit for e, which may be nil, and then walks its operands if visit returned true.
func (e *Expr) Walk(visit func(*Expr) bool) {
	if e != nil && visit(e) {
		for _, arg := range e.Args {
			arg.Walk(visit)
		}
	}
}

// WalkIndices applies Walk to each index on the way from e to its Root.
func (e *Expr) WalkIndices(visit func(*Expr) bool) {
	for ; e.IsAccess(); e = e.Args[0] {
		if e.Op == Index {
			e.Args[1].Walk(visit)
		}
	}
}

// HasEffects reports whether evaluating e may have side effects. Any call to a declared function is taken to.
func (e *Expr) HasEffects() bool {
	return e.Op == Call || e.IsImpureBuiltin() || slices.ContainsFunc(e.Args, (*Expr).HasEffects)
}

// IsImpureBuiltin reports whether e calls a built-in function that has side effects: a store, a barrier or an atomic.
func (e *Expr) IsImpureBuiltin() bool {
	return e.Op == Builtin && (e.Type == nil || e.Name == "workgroupUniformLoad" || strings.HasPrefix(e.Name, "atomic"))
}

// IsDerivative reports whether e compares a value with that of neighbouring pixels.
func (e *Expr) IsDerivative() bool {
	return e.Op == Builtin && (strings.HasPrefix(e.Name, "dpd") || strings.HasPrefix(e.Name, "fwidth"))
}

// HasImplicitLevel reports whether e samples a texture at a level of detail that follows from derivatives.
func (e *Expr) HasImplicitLevel() bool {
	return e.Op == Builtin &&
		(e.Name == "textureSample" || e.Name == "textureSampleBias" || e.Name == "textureSampleCompare")
}

// WalkPostOrder calls visit for every expression of a module, after it has done so for the operands.
func (m *Module) WalkPostOrder(visit func(*Expr)) {
	for _, f := range m.Funcs {
		Walk(f.Body, func(s *Stmt) {
			s.X.walkPostOrder(visit)
			s.Y.walkPostOrder(visit)
		})
	}
}

func (e *Expr) walkPostOrder(visit func(*Expr)) {
	if e == nil {
		return
	}
	for _, arg := range e.Args {
		arg.walkPostOrder(visit)
	}
	visit(e)
}

// Exits is a set of ways in which control can leave statements without leaving their function.
type Exits uint8

// The exits.
const (
	ByEnd Exits = 1 << iota
	ByBreak
	ByContinue
)

// ExitsOf returns the ways out of body.
func ExitsOf(body ...*Stmt) Exits {
	exits := ByEnd
	for _, s := range body {
		exits = exits&^ByEnd | s.exits()
		if exits&ByEnd == 0 {
			break
		}
	}
	return exits
}

func (s *Stmt) exits() Exits {
	switch s.Kind {
	case Return, Discard:
		return 0
	case Break:
		return ByBreak
	case Continue:
		return ByContinue
	case If:
		return ExitsOf(s.Body...) | ExitsOf(s.Else...)
	case Loop:
		if s.X == nil && ExitsOf(s.Body...)&ByBreak == 0 {
			return 0
		}
	case Switch:
		var exits Exits
		for _, c := range s.Cases {
			exits |= ExitsOf(c.Body...)
		}
		if exits&ByBreak != 0 {
			exits = exits&^ByBreak | ByEnd
		}
		return exits
	}
	return ByEnd
}
