package shaders

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
	"github.com/weft/weft/shaders/wgsl/check"
)

// checked is what the front end makes of a module for one set of defines. It is never modified:
// each program that is built from it starts with a copy of the functions that it uses.
type checked struct {
	defines       []Define
	included      []string // the entry points that only an include could declare
	vertexBuffers bool     // the option of that name, which only GLSL depends on

	module *ir.Module          // nil if there are errors
	packed map[string][]Packed // the values that assignments name, by uniform variable
	top    ir.Pos              // where errors of the shader as a whole are reported
	diags  diag.List
}

// check returns the module's IR for the defines in opts. The caller holds m.mu.
func (m *Module) check(opts Options) *checked {
	if m.glsl != nil {
		return m.checkGLSL(opts)
	}
	// The main file is always checked in full, so all of its entry points can share one result.
	included := slices.DeleteFunc([]string{opts.EntryPoint, opts.VertexEntryPoint}, func(entry string) bool {
		return entry == "" || slices.ContainsFunc(m.file.Decls, func(d *wgsl.Decl) bool { return d.Name.Text == entry })
	})
	matches := func(c *checked) bool {
		return slices.Equal(c.included, included) && slices.Equal(c.defines, opts.Defines)
	}
	return m.checks.get(keptChecks, matches, func() *checked {
		c := &checked{defines: slices.Clone(opts.Defines), included: included, top: m.file.Pos(1, 1)}
		input := check.Input{File: m.file, Includes: m.includes, EntryPoints: included, Defines: c.defineValues()}
		input.IncludeFor = includeFor
		if len(c.diags) == 0 {
			c.module, c.diags = check.Module(input)
		}
		if c.module != nil {
			c.packed = assignedNames(c.module)
		}
		return c
	})
}

var scalarKinds = [...]ir.Kind{F32: ir.F32, I32: ir.I32, U32: ir.U32, Bool: ir.Bool}

// defineValues returns the defines as expressions, and reports those that do not fit their types.
func (c *checked) defineValues() map[string]*ir.Expr {
	values := make(map[string]*ir.Expr, len(c.defines))
	for i, d := range c.defines {
		kind := scalarKinds[d.Type]
		n, fits := ir.Convert(ir.Number{F: d.Value}, ir.AbstractFloat, kind)
		if !fits || math.IsNaN(d.Value) || kind.IsInt() && float64(n.I) != d.Value {
			c.diags.Add(diag.Errorf(c.top.Span(), ir.CodeType,
				"the define %s is %v, which does not fit in %s", d.Name, d.Value, ir.ScalarOf(kind)))
		}
		values[d.Name] = ir.Splat(ir.ScalarOf(kind), n, c.top)
		if d.Variable {
			float := ir.ScalarOf(ir.F32)
			uniform := &ir.Var{Name: d.Name, Pos: c.top, Type: float, Space: ir.Uniform, Binding: maxBinding - 1 - i}
			values[d.Name] = ir.NewConstruct(ir.ScalarOf(kind), ir.RefTo(uniform, c.top))
		}
	}
	return values
}
