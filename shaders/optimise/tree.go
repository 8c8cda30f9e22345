// Package optimise makes faster programs from built ones: Specialise folds in the values that are not
// moving, and Fuse joins passes and turns them into compute programs.
//
// Both take and give shaders.Programs. What they give has no places in the author's files, so a caller
// that meets an error with one goes back to the programs that it was made from, and reports theirs.
package optimise

import (
	"fmt"
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
	"github.com/weft/weft/shaders/wgsl/check"
)

// tree is a program's code, to be rewritten.
type tree struct {
	*ir.Module
	entries []*ir.Func // the fragment or compute stage, and then the author's vertex stage if there is one
	block   *ir.Var    // the uniforms; nil if there are none
}

func parse(code string) (*ir.Module, error) {
	file, faults := wgsl.Parse("<optimised>", code)
	if file == nil {
		return nil, faults
	}
	module, faults := check.Module(check.Input{File: file})
	return module, faults.Err()
}

func open(p *shaders.Program) (*tree, error) {
	module, err := parse(p.Code)
	if err != nil {
		return nil, err
	}
	t := &tree{Module: module, entries: []*ir.Func{function(module, p.Fragment+p.Compute)}}
	if p.Vertex != "" && !p.FullScreen {
		t.entries = append(t.entries, function(module, p.Vertex))
	}
	if p.Uniforms.Size > 0 {
		t.block = t.bound(p.Uniforms.Binding)
	}
	return t, nil
}

func function(m *ir.Module, name string) *ir.Func {
	return m.Funcs[slices.IndexFunc(m.Funcs, func(f *ir.Func) bool { return f.Name == name })]
}

// bound returns the resource at a binding.
func (t *tree) bound(binding int) *ir.Var {
	return t.Globals[slices.IndexFunc(t.Globals, func(v *ir.Var) bool { return v.IsResource() && v.Binding == binding })]
}

// reach returns the module of all that some functions use.
func reach(entries []*ir.Func) *ir.Module {
	m, seen := &ir.Module{}, map[*ir.Func]bool{}
	var visit func(*ir.Func)
	visit = func(f *ir.Func) {
		seen[f] = true
		ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
			if e.Op == ir.Call && !seen[e.Func] {
				visit(e.Func)
			} else if e.Op == ir.Ref && e.Var.Space != "" && e.Var.Space != ir.Function && !slices.Contains(m.Globals, e.Var) {
				m.Globals = append(m.Globals, e.Var)
			}
			return true
		})
		m.Funcs = append(m.Funcs, f)
	}
	for _, f := range entries {
		visit(f)
	}
	return m
}

// eachExpr calls visit for every expression of a module, operands first.
func eachExpr(m *ir.Module, visit func(*ir.Expr)) {
	var walk func(*ir.Expr)
	walk = func(e *ir.Expr) {
		if e != nil {
			for _, arg := range e.Args {
				walk(arg)
			}
			visit(e)
		}
	}
	for _, f := range m.Funcs {
		ir.Walk(f.Body, func(s *ir.Stmt) {
			walk(s.X)
			walk(s.Y)
		})
	}
}

// build sends a rewritten module through the front end, which checks, lowers and reflects it.
// Its one uniform variable keeps its layout; the caller says which fields that has.
func build(m *ir.Module) (*shaders.Program, error) {
	module, faults := shaders.Parse(shaders.Source{File: "<optimised>", Text: ir.Print(m).Code})
	var program *shaders.Program
	if module != nil {
		program, faults = module.Build(shaders.Options{})
	}
	if program == nil {
		return nil, fmt.Errorf("the optimised shader does not build: %w", faults)
	}
	program.Map, program.Uniforms.Fields = shaders.SourceMap{}, nil
	return program, nil
}

// eachWord calls visit with the byte offset and kind of each scalar of a type, in order.
func eachWord(t *ir.Type, at int, visit func(offset int, kind ir.Kind)) {
	switch t.Kind {
	case ir.Struct:
		for _, m := range t.Members {
			eachWord(m.Type, at+m.Offset, visit)
		}
	case ir.Vector, ir.Matrix, ir.Array:
		for i := range t.Count {
			eachWord(t.Elem, at+i*t.Stride(), visit)
		}
	default:
		visit(at, t.Kind)
	}
}

// fieldWords calls visit with the byte offset of each component of a field.
func fieldWords(f shaders.Field, visit func(offset int)) {
	for column := range f.Columns {
		for row := range f.Rows {
			visit(f.Offset + column*f.Stride + 4*row)
		}
	}
}
