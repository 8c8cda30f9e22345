// Package ir is the typed intermediate representation of a shader, with its constant evaluator and its printer.
// Every front end produces it, and every later stage works on it. Its types and operations mean what WGSL's do.
//
// Every name is resolved to a pointer, so code can move between scopes and modules without capturing a variable:
// the printer makes the names unique. Constants are evaluated, and stand where they are used. There are no bare
// blocks, and there is one form of loop. No Expr or Stmt has two parents, so whoever owns a function may rewrite
// it in place. A stage that does not own one takes a copy with a Copier.
package ir

import "slices"

// Module is a set of variables and functions. A function comes after those that it calls.
type Module struct {
	Globals []*Var
	Funcs   []*Func
}

// Func returns the module's function of that name, which must exist.
func (m *Module) Func(name string) *Func {
	return m.Funcs[slices.IndexFunc(m.Funcs, func(f *Func) bool { return f.Name == name })]
}

// Var is a variable, a let or a parameter.
type Var struct {
	Name     string
	Pos      Pos
	Type     *Type
	Space    Space // "" for a let or a parameter, which has no address
	Writable bool
	Init     *Expr // the constant that a Private variable starts as; may be nil
	IO       IO    // of an entry point's parameter

	Group, Binding int // of a resource
}

// IsGlobal reports whether v is declared outside any function.
func (v *Var) IsGlobal() bool { return v.Space != "" && v.Space != Function }

// IsResource reports whether v is bound from outside the shader.
func (v *Var) IsResource() bool { return v.Space == Uniform || v.Space == Storage || v.Space == Handle }

// IO says how a value enters or leaves a shader stage. The zero IO says that it does not.
type IO struct {
	Builtin     string
	Located     bool // it has a Location
	Location    int
	Interpolate string // the arguments of @interpolate
	Invariant   bool
}

// Stage is the attribute that makes a function an entry point.
type Stage string

// The stages.
const (
	Vertex   Stage = "vertex"
	Fragment Stage = "fragment"
	Compute  Stage = "compute"
)

// Func is a function.
type Func struct {
	Name      string
	Pos       Pos
	Params    []*Var
	Result    *Type // nil if it returns nothing
	ResultIO  IO
	Body      []*Stmt
	Stage     Stage // "" unless it is an entry point
	Workgroup [3]int
	// Unguarded is set if the function's language leaves open what WGSL defines for the operators and conversions of
	// integers: division by zero, shifts by 32 bits or more, and floats that are out of range.
	Unguarded bool
}

// Op says which form an Expr has.
type Op uint8

// The forms of expression.
const (
	Const     Op = iota // Values; Name is that of the const it came from, if any
	Ref                 // Var
	Unary               // Name Args[0]
	Binary              // Args[0] Name Args[1]
	Deref               // *Args[0]
	AddressOf           // &Args[0]
	Index               // Args[0][Args[1]]
	Field               // Args[0].Type.Members[Member] of Args[0]
	Swizzle             // Args[0].Name, spelled in xyzw
	Construct           // Type(Args...)
	Bitcast             // bitcast<Type>(Args[0])
	Builtin             // Name(Args...)
	Call                // Func(Args...)
)

// Expr is an expression. Only a Const can have an abstract type, and none in a checked statement does.
type Expr struct {
	Op     Op
	Member int32
	Type   *Type // nil for a call that returns nothing
	Pos    Pos
	Name   string
	Args   []*Expr
	Var    *Var
	Func   *Func
	Values []Number // every scalar in order; shared, so never modified
}

// StmtKind says which form a Stmt has.
type StmtKind uint8

// The forms of statement.
const (
	Declare StmtKind = iota // let or var Var = X
	Assign                  // X Op= Y
	Eval                    // X, for its effects
	If                      // if X { Body } else { Else }
	Switch                  // switch X { Cases }
	Loop                    // loop { Body continuing { Else break if X } }
	Return                  // return X
	Break
	Continue
	Discard
)

// Stmt is a statement. Parts that it does not have are nil.
type Stmt struct {
	Kind       StmtKind
	Pos        Pos
	Var        *Var
	Op         string
	X, Y       *Expr
	Body, Else []*Stmt
	Cases      []Case
}

// Case is one clause of a switch.
type Case struct {
	Values  []Number
	Default bool
	Body    []*Stmt
}

// CaseFor returns the clause of a switch that runs for a value of its selector.
func (s *Stmt) CaseFor(selector Number) Case {
	i := slices.IndexFunc(s.Cases, func(c Case) bool { return slices.Contains(c.Values, selector) })
	if i < 0 {
		i = slices.IndexFunc(s.Cases, func(c Case) bool { return c.Default })
	}
	return s.Cases[i]
}

// IsAccess reports whether e is a part of Args[0].
func (e *Expr) IsAccess() bool { return e.Op == Index || e.Op == Field || e.Op == Swizzle }

// Root returns the whole of which e is a member, element or component, at any depth. Otherwise it returns e.
func (e *Expr) Root() *Expr {
	for e.IsAccess() {
		e = e.Args[0]
	}
	return e
}

// Place returns the address space of the memory that e names, or "" if e is only a value.
func (e *Expr) Place() (space Space, writable bool) {
	root := e.Root()
	switch root.Op {
	case Ref:
		return root.Var.Space, root.Var.Writable
	case Deref:
		return root.Args[0].Type.Space, root.Args[0].Type.Writable
	}
	return "", false
}

// Component returns the index of the component that a Swizzle's letter picks.
func Component(letter byte) int { return (int(letter) - 'x') & 3 }
