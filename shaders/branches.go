package shaders

import (
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// dependencies records where the values in a module come from. It ignores the order of statements, and takes each
// variable as a whole, so it finds every real dependency and some false ones.
type dependencies struct {
	assigned map[*ir.Var][]*ir.Expr // what is stored through a pointer is under nil
	returned map[*ir.Func][]*ir.Expr
	pointed  map[*ir.Var]bool // the variables whose address is taken
	pending  []*ir.Expr       // values on which a branch depends, and whose sources have not been followed
}

// branchesOnUniforms reports whether the condition of a branch or a loop may depend on a uniform. An index into a
// variable counts as a condition, because a driver may turn it into branches. What is read from a texture does not
// count, since a driver cannot work it out from the uniforms.
func branchesOnUniforms(m *ir.Module) (found bool) {
	d := dependencies{
		assigned: map[*ir.Var][]*ir.Expr{}, returned: map[*ir.Func][]*ir.Expr{}, pointed: map[*ir.Var]bool{},
	}
	for _, f := range m.Funcs {
		ir.Walk(f.Body, func(s *ir.Stmt) { d.addStatement(f, s) })
	}
	m.WalkPostOrder(d.addExpr)
	for len(d.pending) > 0 && !found {
		last := len(d.pending) - 1
		value := d.pending[last]
		d.pending = d.pending[:last]
		value.Walk(func(e *ir.Expr) bool {
			found = found || e.Op == ir.Ref && e.Var.Space == ir.Uniform
			d.follow(e)
			return e.Op != ir.Builtin || !strings.HasPrefix(e.Name, "texture")
		})
	}
	return found
}

func (d *dependencies) addStatement(f *ir.Func, s *ir.Stmt) {
	switch s.Kind {
	case ir.Declare:
		d.assigned[s.Var] = append(d.assigned[s.Var], s.X)
	case ir.Assign:
		target := s.X.Root().Var
		d.assigned[target] = append(d.assigned[target], s.Y)
	case ir.Return:
		d.returned[f] = append(d.returned[f], s.X)
	case ir.If, ir.Switch, ir.Loop:
		d.pending = append(d.pending, s.X)
	}
}

func (d *dependencies) addExpr(e *ir.Expr) {
	switch e.Op {
	case ir.Call:
		for i, param := range e.Func.Params {
			d.assigned[param] = append(d.assigned[param], e.Args[i])
		}
	case ir.AddressOf:
		d.pointed[e.Args[0].Root().Var] = true
	case ir.Index:
		if space, _ := e.Place(); space != ir.Uniform && space != ir.Storage {
			d.pending = append(d.pending, e.Args[1])
		}
	}
}

// follow queues the sources of a variable or of a call's result, unless that has been done.
func (d *dependencies) follow(e *ir.Expr) {
	switch e.Op {
	case ir.Call:
		d.pending = append(d.pending, d.returned[e.Func]...)
		delete(d.returned, e.Func)
	case ir.Ref:
		d.followVariable(e.Var)
		if d.pointed[e.Var] {
			d.followVariable(nil)
		}
	}
}

func (d *dependencies) followVariable(v *ir.Var) {
	d.pending = append(d.pending, d.assigned[v]...)
	delete(d.assigned, v)
}
