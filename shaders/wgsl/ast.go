// Package wgsl reads WGSL text into a syntax tree. Package check turns that tree into the typed
// one of package ir, which package lower rewrites for the bundled compiler.
package wgsl

import (
	"slices"

	"github.com/weft/weft/internal/diag"
)

// The codes of the front end's diagnostics.
const (
	CodeSyntax      = "wgsl-syntax"
	CodeName        = "wgsl-name"        // a name is undefined, declared twice or defined by itself
	CodeType        = "wgsl-type"        // well-formed text that means nothing
	CodeInterface   = "wgsl-interface"   // entry points and bindings
	CodeLimit       = "wgsl-limit"       // input past a stated limit
	CodeUnsupported = "wgsl-unsupported" // valid WGSL that Weft cannot run
)

// Pos is the place of a token. The zero Pos is that of generated code.
type Pos struct {
	File      *File
	Line, Col int32 // from 1; Col counts characters
}

// Span returns the place as diagnostics give it.
func (p Pos) Span() diag.Span {
	if p.File == nil {
		return diag.Span{}
	}
	return diag.Span{File: p.File.Name, Line: int(p.Line), Col: int(p.Col)}
}

// File is one parsed source. Nothing modifies it after Parse.
type File struct {
	Name     string
	Includes []Name // from #include lines
	Enables  []Name // from enable directives
	Decls    []*Decl
	words    []string
}

// Mentions reports whether name appears in the file outside comments.
func (f *File) Mentions(name string) bool { return slices.Contains(f.words, name) }

// Name is a word and its place.
type Name struct {
	Text string
	Pos  Pos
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
	Pos    Pos // of the operator or member name where there is one, else of the first token
	Text   string
	Args   []*Expr
}

// Start returns the place of the expression's leftmost operand.
func (e *Expr) Start() Pos {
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
	Pos        Pos
	Decl       *Decl
	Op         string
	X, Y       *Expr
	Init       *Stmt
	Body, Else []*Stmt
	Cases      []Case
}

// Case is one clause of a switch.
type Case struct {
	Pos     Pos
	Values  []*Expr
	Default bool
	Body    []*Stmt
}
