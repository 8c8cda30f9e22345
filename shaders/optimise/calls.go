package optimise

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/shaders/wgsl/ir"
)

// maxVariants is how many copies of a function are made for different known numbers.
const maxVariants = 8

// specialiser copies functions, leaving out what known values rule out.
type specialiser struct {
	summaries
	floats   bool                    // known floats become constants
	fixed    map[*ir.Var]value       // the uniforms, and private variables that nothing changes
	sizes    map[*ir.Var][]ir.Number // of textures
	flat     map[*ir.Var][2]int      // the sizes of those with one level
	screen   screen                  // zero unless the program is a full-screen draw
	escaped  map[*ir.Var]bool        // variables that have pointers to them
	variants map[*ir.Func]map[string]*variant
}

// variant is a function as copied for one set of known arguments and private variables.
type variant struct {
	*ir.Func
	result value
	exit   env
}

func (b *body) call(e *ir.Expr, args []value) (*ir.Expr, value) {
	callee := b.variant(e.Func, args, b.env)
	for _, v := range b.of(e.Func).writes {
		b.set(v, callee.exit[v])
	}
	e.Func = callee.Func
	return e, callee.result
}

func (s *specialiser) variant(f *ir.Func, args []value, outer env) *variant {
	if s.variants[f] == nil {
		s.variants[f] = map[string]*variant{}
	}
	start := env{}
	for _, v := range s.of(f).privates {
		start[v] = outer[v]
	}
	key := s.key(f, args, start)
	if s.variants[f][key] == nil && len(s.variants[f]) >= maxVariants {
		args = slices.Clone(args)
		for i := range args {
			args[i] = value{handle: args[i].handle}
		}
		key = s.key(f, args, start)
	}
	if s.variants[f][key] == nil {
		s.variants[f][key] = s.copy(f, args, start)
	}
	return s.variants[f][key]
}

func (s *specialiser) key(f *ir.Func, args []value, start env) string {
	var key strings.Builder
	write := func(v value) {
		if key.WriteByte('|'); !v.empty() {
			fmt.Fprintf(&key, "%v%v%v%v%p", v.scalars, v.unknown, v.lines, v.rough, v.handle)
		}
	}
	for _, v := range args {
		write(v)
	}
	for _, v := range s.of(f).privates {
		write(start[v])
	}
	return key.String()
}

func (s *specialiser) copy(f *ir.Func, args []value, start env) *variant {
	b := body{specialiser: s, env: start, lets: map[*ir.Var]value{}, locals: map[*ir.Var]*ir.Var{}}
	copied := *f
	copied.Params = nil
	for i, p := range f.Params {
		copied.Params = append(copied.Params, b.declare(p, args[i]))
	}
	if copied.Body = b.block(f.Body); b.env != nil {
		b.leave(value{})
	}
	return &variant{Func: &copied, result: b.result, exit: b.exit}
}

// summary is what a function, with all that it calls, does beyond returning a value.
type summary struct {
	privates []*ir.Var // the private variables that it names
	writes   []*ir.Var // those that it assigns to
	acts     bool      // it discards, waits at a barrier, or stores anywhere but its own and private variables
}

// summaries remembers the summary of each function asked about.
type summaries map[*ir.Func]*summary

func (s summaries) of(f *ir.Func) *summary {
	if s[f] != nil {
		return s[f]
	}
	sum := &summary{}
	add := func(list *[]*ir.Var, v *ir.Var) {
		if v != nil && v.Space == ir.Private && !slices.Contains(*list, v) {
			*list = append(*list, v)
		}
	}
	s.assigned(f.Body, func(v *ir.Var) { add(&sum.writes, v) })
	ir.Walk(f.Body, func(stmt *ir.Stmt) { sum.acts = sum.acts || acts(stmt) })
	ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
		add(&sum.privates, e.Var)
		if sum.acts = sum.acts || isAction(e); e.Op == ir.Call {
			sum.acts = sum.acts || s.of(e.Func).acts
			for _, v := range s.of(e.Func).privates {
				add(&sum.privates, v)
			}
		}
		return true
	})
	s[f] = sum
	return sum
}

// acts reports whether a statement itself does something that no variable of ours tracks.
func acts(s *ir.Stmt) bool {
	if s.Kind != ir.Assign {
		return s.Kind == ir.Discard
	}
	root := s.X.Root().Var
	return root == nil || root.Space != ir.Function && root.Space != ir.Private
}

// isAction reports whether an expression, apart from its operands, is a built-in function with an effect.
func isAction(e *ir.Expr) bool {
	return e.Op == ir.Builtin && (&ir.Expr{Op: e.Op, Name: e.Name, Type: e.Type}).HasEffects()
}

// assigned calls found for each variable that statements, or the functions that they call, assign to by name.
func (s summaries) assigned(stmts []*ir.Stmt, found func(*ir.Var)) {
	ir.Walk(stmts, func(stmt *ir.Stmt) {
		if stmt.Kind == ir.Assign && stmt.X.Root().Var != nil {
			found(stmt.X.Root().Var)
		}
	})
	ir.WalkExprs(stmts, func(e *ir.Expr) bool {
		if e.Op == ir.Call {
			for _, v := range s.of(e.Func).writes {
				found(v)
			}
		}
		return true
	})
}

// pure reports whether leaving e out would change nothing but the loss of its value.
func (s summaries) pure(e *ir.Expr) bool {
	pure := true
	e.Walk(func(e *ir.Expr) bool {
		pure = pure && !isAction(e) && (e.Op != ir.Call || !s.of(e.Func).acts && len(s.of(e.Func).writes) == 0)
		return pure
	})
	return pure
}
