package glsl

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// OpenGL's compilers unroll a short loop whose counter indexes an array, which then lives in registers. The bundled
// compiler clamps each index, and that hides the pattern from the driver. So the front end unrolls such loops itself.

const (
	maxUnrolledIterations = 32
	maxUnrolledSize       = 8192 // operations in all the iterations together
)

// unrolled returns the statements that do what a for loop does, given the statement that sets its counter.
// The loop's first statement is its test. It returns nil if the loop is to stay one.
func (p *parser) unrolled(start, loop *ir.Stmt) (iterations []*ir.Stmt) {
	counter := start.Var
	value := start.X
	if start.Kind == ir.Assign {
		counter = start.X.Var
		value = start.Y
	}
	if counter == nil || counter.Space != ir.Function || value == nil || value.Op != ir.Const {
		return nil
	}
	body := loop.Body[1:]
	size, suits := suitsUnrolling(body, counter)
	if !suits {
		return nil
	}
	values := counterValues(counter, value, loop)
	if values == nil || size*len(values) > maxUnrolledSize {
		return nil
	}
	p.spend(size*len(values), loop.Pos)
	breaks := ir.ExitsOf(body...)&ir.ByBreak != 0
	count := func(value *ir.Expr) *ir.Stmt { return ir.NewAssign(ir.RefTo(counter, loop.Pos), value) }
	last := len(values) - 1
	for _, value := range values[:last] {
		if breaks {
			iterations = append(iterations, count(value.Clone()))
		}
		s := substitution{constants: map[*ir.Var]*ir.Expr{counter: value}, vars: map[*ir.Var]*ir.Var{}}
		iterations = append(iterations, s.block(body)...)
		for original, copied := range s.vars {
			p.assigned[copied] = p.assigned[original]
		}
	}
	iterations = append(iterations, count(values[last]))
	if !breaks {
		return iterations
	}
	// A break leaves a switch as it would have left the loop.
	only := []ir.Case{{Default: true, Body: iterations}}
	return []*ir.Stmt{{Kind: ir.Switch, Pos: loop.Pos, X: integer(0, loop.Pos), Cases: only}}
}

// suitsUnrolling reports whether a loop's body indexes a variable by the counter, and neither changes the counter nor
// continues. It also returns the body's size.
func suitsUnrolling(body []*ir.Stmt, counter *ir.Var) (size int, suits bool) {
	ir.WalkExprs(body, func(e *ir.Expr) bool {
		size++
		if space, _ := e.Place(); e.Op == ir.Index && space != ir.Uniform {
			e.Args[1].Walk(func(index *ir.Expr) bool {
				suits = suits || index.Var == counter
				return true
			})
		}
		return true
	})
	ir.Walk(body, func(s *ir.Stmt) {
		size++
		suits = suits && (s.Kind != ir.Assign || s.X.Root().Var != counter)
	})
	return size, suits && ir.ExitsOf(body...)&^ir.ByBreak == ir.ByEnd
}

// counterValues returns the counter's value in each iteration of a loop, and then its last. It returns nil if those
// are not constants, or are too many.
func counterValues(counter *ir.Var, first *ir.Expr, loop *ir.Stmt) (values []*ir.Expr) {
	s := substitution{constants: map[*ir.Var]*ir.Expr{counter: first}, folds: true}
	for len(values) <= maxUnrolledIterations {
		values = append(values, s.constants[counter])
		test := s.expr(loop.Body[0].X)
		if test.Op != ir.Const {
			return nil
		}
		if ir.IsZero(test.Values) {
			return values
		}
		for _, step := range loop.Else {
			switch {
			case step.Kind == ir.Declare && step.X != nil:
				s.constants[step.Var] = s.expr(step.X)
			case step.Kind == ir.Assign && step.X.Var == counter:
				s.constants[counter] = s.expr(step.Y)
			default:
				return nil
			}
		}
		if s.constants[counter].Op != ir.Const {
			return nil
		}
	}
	return nil
}

// substitution copies code, with constants in the place of some variables, and with new variables for those that the
// code declares.
type substitution struct {
	constants map[*ir.Var]*ir.Expr
	vars      map[*ir.Var]*ir.Var
	folds     bool
}

func (s *substitution) block(body []*ir.Stmt) (copies []*ir.Stmt) {
	for _, original := range body {
		stmt := *original
		if stmt.Var != nil {
			stmt.Var = new(*original.Var)
			s.vars[original.Var] = stmt.Var
		}
		stmt.Body = s.block(stmt.Body)
		stmt.Else = s.block(stmt.Else)
		stmt.X = s.expr(stmt.X)
		stmt.Y = s.expr(stmt.Y)
		stmt.Cases = slices.Clone(stmt.Cases)
		for i := range stmt.Cases {
			stmt.Cases[i].Body = s.block(stmt.Cases[i].Body)
		}
		copies = append(copies, &stmt)
	}
	return copies
}

func (s *substitution) expr(original *ir.Expr) *ir.Expr {
	if original == nil {
		return nil
	}
	if constant := s.constants[original.Var]; constant != nil && constant.Op == ir.Const {
		return constant.Clone()
	}
	e := *original
	if copied := s.vars[e.Var]; copied != nil {
		e.Var = copied
	}
	e.Args = make([]*ir.Expr, len(original.Args))
	for i, arg := range original.Args {
		e.Args[i] = s.expr(arg)
	}
	if s.folds {
		return folded(&e)
	}
	return &e
}
