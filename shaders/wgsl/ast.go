// Package wgsl reads WGSL text into a syntax tree. Package check turns that tree into the IR.
package wgsl

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// File is one parsed source. Nothing modifies it after Parse.
type File struct {
	ir.File
	Includes []Include
	Enables  []Name // from enable directives
	Decls    []*Decl
	words    []string
}

// Mentions reports whether name appears in the file outside comments.
func (f *File) Mentions(name string) bool { return slices.Contains(f.words, name) }

// Pos returns the position of a line and column in the file.
func (f *File) Pos(line, col int32) ir.Pos { return ir.Pos{File: &f.File, Line: line, Col: col} }

// Name is a word and its place.
type Name struct {
	Text string
	Pos  ir.Pos
}

// Attr is an attribute, such as @binding(0).
type Attr struct {
	Name
	Args []*Expr
}

// DeclKind says what a Decl declares.
type DeclKind uint8

// The kinds of declaration.
const (
	Const DeclKind = iota
	Override
	Var
	Let
	Alias
	Struct
	Func
	Field  // a struct's member or a function's parameter
	Assert // const_assert, which has no name
)

// Decl is a declaration, at module scope or inside a function.
type Decl struct {
	Kind        DeclKind
	Name        Name
	Attrs       []Attr
	Template    []*Expr // a Var's address space and access mode
	Type        *Expr   // the declared type, or a Func's result; may be nil
	Value       *Expr   // the initialiser or asserted condition; may be nil
	Fields      []*Decl // a Struct's members or a Func's parameters
	ResultAttrs []Attr
	Body        []*Stmt
	Comment     string // the text of the line comment that follows a struct's member
}

// ExprKind says which form an Expr has.
type ExprKind uint8

// The forms of expression. A type is written as an Ident.
const (
	Ident  ExprKind = iota // Text<Args...>
	Int                    // Text, with its suffix
	Float                  // Text, with its suffix
	Bool                   // Text
	Unary                  // Text Args[0]
	Binary                 // Args[0] Text Args[1]
	Call                   // Args[0](Args[1:]...)
	Index                  // Args[0][Args[1]]
	Member                 // Args[0].Text
)

// Expr is an expression or a type.
type Expr struct {
	Kind   ExprKind
	height int32
	Pos    ir.Pos // of the operator or member name where there is one, else of the first token
	Text   string
	Args   []*Expr
}

// Start returns the place of the expression's leftmost operand.
func (e *Expr) Start() ir.Pos {
	for e.Kind == Binary || e.Kind == Index || e.Kind == Member {
		e = e.Args[0]
	}
	return e.Pos
}

// StmtKind says which form a Stmt has.
type StmtKind uint8

// The forms of statement.
const (
	Block    StmtKind = iota // { Body }
	Declare                  // Decl
	Assign                   // X Op= Y; X is nil for _, and Y is nil for ++ and --
	CallStmt                 // X
	If                       // if X { Body } else { Else }
	Switch                   // switch X { Cases }
	Loop                     // loop { Body continuing { Else break if X } }
	For                      // for (Init; X; Else) { Body }, and so also while
	Return                   // return X
	Break
	Continue
	Discard
)

// Stmt is a statement. Parts that the source omits are nil.
type Stmt struct {
	Kind       StmtKind
	Pos        ir.Pos
	Decl       *Decl
	Op         string
	X, Y       *Expr
	Init       *Stmt
	Body, Else []*Stmt
	Cases      []Case
}

// Case is one clause of a switch.
type Case struct {
	Pos     ir.Pos
	Values  []*Expr
	Default bool
	Body    []*Stmt
}
