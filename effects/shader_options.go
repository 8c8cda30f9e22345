package effects

import (
	"slices"

	"github.com/weft/weft/shaders"
)

// ShaderOptions returns the options with which the pass's source file is built into a program.
// value gives the current value of each parameter that is a define.
func (d *Definition) ShaderOptions(pass *Pass, value func(*Param) Value) shaders.Options {
	opts := shaders.Options{Layout: d.Programs[pass.Program].Layout, EntryPoint: pass.EntryPoint}
	opts.VertexEntryPoint = pass.VertexEntryPoint
	opts.DepthOnly = pass.isDepthOnly()
	opts.Buffers = d.bufferNames(pass)
	opts.VertexBuffers = pass.VertexBuffers != nil
	opts.Premultiply = pass.StraightAlpha
	opts.Defines = slices.Clone(pass.Defines)
	for i := range d.Params {
		p := &d.Params[i]
		isOverridden := slices.ContainsFunc(pass.Defines, func(own shaders.Define) bool { return own.Name == p.Define })
		if p.Define != "" && !isOverridden {
			opts.Defines = append(opts.Defines, NewDefine(p.Define, value(p)))
		}
	}
	return opts
}

// NewDefine returns the shader constant for a number or a boolean. A whole number is an integer.
func NewDefine(name string, v Value) shaders.Define {
	define := shaders.Define{Name: name, Type: shaders.F32, Value: v.Num}
	if v.Kind == BoolKind {
		define.Type = shaders.Bool
	} else if v.Num == float64(int32(v.Num)) {
		define.Type = shaders.I32
	}
	return define
}
