package shaders

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

// Uniform is a uniform as a GLSL file declares it.
type Uniform struct {
	Name    string
	Type    string    // as GLSL spells it; of an array, that of its elements
	Length  int       // of an array, and otherwise 0
	Default []float64 // the scalars of its initialiser, or nil
	Comment string    // the text of the comments that follow its name on the same line
	Span    diag.Span
}

// DeclaredUniforms lists the uniforms that the author's files of a GLSL source declare.
func DeclaredUniforms(src Source) ([]Uniform, diag.List) {
	return nil, diag.List{diag.Errorf(diag.Span{File: src.File}, ir.CodeUnsupported, "GLSL cannot be read yet")}
}
