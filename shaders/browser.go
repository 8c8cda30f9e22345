package shaders

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

// ForBrowser returns the author's text of a program that builds, as Noisemaker can run it in a browser. The text is
// flattened, follows a browser's rules, and declares the constants. It reports false if the author's text
// cannot serve, and Program.Rewritten must be used.
func (m *Module) ForBrowser(opts Options, constants []Define) (string, bool) {
	program, _ := m.Build(opts)
	if m.glsl != nil || len(opts.Layout) == 0 && !program.hasPlainUniforms() {
		return "", false
	}
	text := m.Flatten(opts)
	file, _ := wgsl.Parse(ir.GeneratedFile, text) // Its parts have been parsed.
	if file == nil || wgsl.DeclaresReserved(text) || !hasPlainDeclarations(file) {
		return "", false
	}
	isConstant := func(d *wgsl.Decl) bool {
		return slices.ContainsFunc(constants, func(c Define) bool { return c.Name == d.Name.Text })
	}
	if slices.ContainsFunc(file.Decls, isConstant) {
		return "", false // It is an override, which a second declaration cannot set.
	}
	var out strings.Builder
	out.WriteString(wgsl.ForBrowser(text))
	for _, d := range constants {
		value := strconv.FormatFloat(d.Value, 'g', -1, 64)
		if d.Type == Bool {
			value = strconv.FormatBool(d.Value != 0)
		}
		fmt.Fprintf(&out, "\nconst %s: %s = %s;\n", d.Name, ir.ScalarOf(scalarKinds[d.Type]), value)
	}
	return out.String(), true
}

// hasPlainUniforms reports whether Noisemaker finds the place of each uniform from the text. It takes variables of
// single values, and one struct that has no nested values or follows its own ways of packing.
func (p *Program) hasPlainUniforms() bool {
	if p.shader.Uniforms == nil {
		return true
	}
	structs := 0
	for _, v := range p.shader.Uniforms.Type.Members {
		if v.Type.Kind != ir.Struct {
			continue
		}
		structs++
		isOdd := func(m ir.Member) bool {
			return m.Name != packedMember && (m.Type.Width() == 0 || m.Align > m.Type.Align || m.Size > m.Type.Size)
		}
		if structs > 1 || !namesUniforms(v.Type.Name) || slices.ContainsFunc(v.Type.Members, isOdd) {
			return false
		}
	}
	return !slices.ContainsFunc(p.Uniforms.Fields, func(f Field) bool { return isPadding(f.Name) })
}

// namesUniforms reports whether Noisemaker takes a struct of that name for the uniforms.
func namesUniforms(name string) bool {
	endsName := func(word string) bool { return strings.HasSuffix(strings.ToLower(name), word) }
	return slices.ContainsFunc([]string{"uniforms", "params", "config", "settings"}, endsName)
}

// hasPlainDeclarations reports whether Noisemaker, which searches the text, finds the bindings and the uniforms.
func hasPlainDeclarations(file *wgsl.File) bool {
	structs := 0
	for _, d := range file.Decls {
		if d.Kind == wgsl.Struct && namesUniforms(d.Name.Text) {
			structs++
		}
		if d.Kind == wgsl.Alias || d.Kind == wgsl.Var && len(d.Attrs) > 0 && d.Attrs[0].Text != "group" {
			return false
		}
	}
	return structs <= 1 && len(file.Enables) == 0
}

// IsVariable reports whether a field is a uniform variable of its own, and not a part of a struct.
func (p *Program) IsVariable(f Field) bool {
	return slices.ContainsFunc(p.shader.Uniforms.Type.Members, func(v ir.Member) bool {
		return v.Offset == f.Offset && v.Type.Kind != ir.Struct
	})
}
