package author

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/glsl/printer"
)

// addPrintedGLSL adds a WGSL program as GLSL, for Noisemaker's WebGL2 back end, unless its author has written that.
func (p *packer) addPrintedGLSL(name string, pass *effects.Pass, module *shaders.Module, opts shaders.Options) {
	stem := "glsl/" + name
	if p.contents[stem+".glsl"] != nil || p.contents[stem+".frag"] != nil {
		return
	}
	// The host supplies each define as a macro. The WGSL is built as if it were a uniform, so that every branch stays.
	var macros []string
	for i, define := range opts.Defines {
		sets := func(param effects.Param) bool { return param.Define == define.Name }
		if !slices.ContainsFunc(p.Definition.Params, sets) {
			continue
		}
		opts.Defines[i].Variable = true
		if program, _ := module.Build(opts); program != nil {
			macros = append(macros, define.Name)
			continue
		}
		opts.Defines[i].Variable = false
		warning := diag.Warningf(pass.Span, codeNotPortable,
			"on WebGL2, the define %s keeps its default, because the shader needs it as a constant", define.Name)
		p.findings.Add(warning.WithHint("use it only where a variable could stand"))
	}
	program, _ := module.Build(opts) // It has just built with these options, or with none of them changed.
	vertex, fragment, err := printer.WebGL(program, macros)
	switch {
	case err != nil:
		p.findings.Add(diag.Warningf(pass.Span, codeNotPortable, "Noisemaker can run this only on WebGPU: %v", err))
	case vertex == "":
		p.contents[stem+".glsl"] = []byte(fragment)
	default:
		p.contents[stem+".vert"] = []byte(vertex)
		p.contents[stem+".frag"] = []byte(fragment)
	}
}
