package ir

import "github.com/weft/weft/internal/diag"

// The codes of the diagnostics that the shader stages report.
const (
	CodeSyntax      = "wgsl-syntax"
	CodeName        = "wgsl-name"        // a name is undefined, declared twice or defined by itself
	CodeType        = "wgsl-type"        // the text parses, but breaks a rule of the type system
	CodeInterface   = "wgsl-interface"   // an entry point or a binding is wrong
	CodeLimit       = "wgsl-limit"       // the input is past a stated limit
	CodeUnsupported = "wgsl-unsupported" // the shader is valid, but Weft cannot run it
	CodeEndless     = "wgsl-endless"     // a loop has no exit
	CodePortability = "wgsl-portability" // the shader runs on some graphics APIs only
)

// GeneratedFile is the name of the file in the positions of code that Weft supplies.
const GeneratedFile = "<weft>"

// File identifies a source file, in any shading language.
type File struct {
	Name string // as diagnostics give it
}

// Pos is a position in a source file. Generated code has the zero Pos, or that of the code that it stands for.
type Pos struct {
	File      *File
	Line, Col int32 // from 1; Col counts characters
}

// Span returns the position in the form that diagnostics use.
func (p Pos) Span() diag.Span {
	if p.File == nil {
		return diag.Span{}
	}
	return diag.Span{File: p.File.Name, Line: int(p.Line), Col: int(p.Col)}
}
