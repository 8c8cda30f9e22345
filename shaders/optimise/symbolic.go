package optimise

import (
	"maps"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// executor runs a shader symbolically, and gives each expression its terms. Each call gets a copy of its function, so
// that an expression is met only once. What a loop or a switch assigns to is unknown before its body and after it.
type executor struct {
	termGraph
	summaries
	singleLevel map[*ir.Var][2]int
	sizes       map[*ir.Var][]ir.Number
	escaped     map[*ir.Var]bool
	lets        map[*ir.Var][]*term // and the parameters, the uniforms and the private variables that nothing changes
	originals   map[*ir.Expr]*ir.Func

	state state

	// evaluated, if set, is called for each expression after its operands. terms may be nil. keys lists the keys that
	// were computed meanwhile.
	evaluated func(e *ir.Expr, terms, keys []*term)
	// stored, if set, is called for each assignment to an element of a buffer.
	stored func(s *ir.Stmt, index *term)
	keyLog []*term
}

// state is what the vars hold at one point of a function.
type state struct {
	vars     map[*ir.Var][]*term
	returned *term
	result   []*term
}

func (s state) clone() state {
	s.vars = maps.Clone(s.vars)
	return s
}

func (s state) hasReturned() bool { return s.returned.bounds.low == 1 }

// maxExecutedSize is the Analysis.Size of the largest shader that is run symbolically.
const maxExecutedSize = 40_000

// newExecutor returns an executor for a shader that s has made.
func newExecutor(s *specialiser, shader *ir.Shader, maxEntries float64) *executor {
	x := &executor{
		termGraph: termGraph{maxEntries: maxEntries, byName: map[string]*term{}},
		summaries: summaries{}, singleLevel: s.singleLevel, sizes: s.sizes,
		lets: map[*ir.Var][]*term{}, originals: map[*ir.Expr]*ir.Func{},
	}
	module := ir.Reachable(shader.Main)
	x.escaped = addressTaken(module)
	x.state.vars = map[*ir.Var][]*term{}
	for _, v := range module.Globals {
		switch {
		case v == shader.Uniforms:
			x.lets[v] = x.uniforms(v, s.fixed[v])
		case v.Space == ir.Private && v.Init != nil:
			x.state.vars[v] = x.expr(v.Init)
		case v.Space == ir.Private:
			x.state.vars[v] = x.zero(v.Type, v.Pos)
		}
	}
	return x
}

// uniforms returns the terms of the uniform block. They stay uniforms even if their values are known, so that a driver
// rounds the arithmetic on them as it did.
func (x *executor) uniforms(block *ir.Var, known value) []*term {
	const most = 16 * maxScalars
	if block.Type.Scalars > most {
		return nil
	}
	terms := make([]*term, block.Type.Scalars)
	for i := range terms {
		e := scalarAt(ir.RefTo(block, block.Pos), i)
		bounds := rangeOf(e.Type.Kind)
		if known.has(i) {
			bounds = exactly(known.scalars[i])
		}
		terms[i] = x.leaf(e, bounds)
	}
	return terms
}

// fragmentInputs returns the terms of a fragment stage's parameters. A derivative may run it just past the edge.
func (x *executor) fragmentInputs(entry *ir.Func, size [2]int) [][]*term {
	args := make([][]*term, len(entry.Params))
	for i, param := range entry.Params {
		eachIO(param.IO, param.Type, func(io ir.IO, t *ir.Type) {
			terms := x.unknowns(t)
			for axis, pixels := range size {
				switch n := float64(pixels); {
				case io.Located: // the triangle's uv
					terms[axis].bounds = interval{low: -1 / n, high: 1 + 1/n}
				case io.Builtin == "position":
					terms[axis].bounds = interval{low: 0.5, high: n + 0.5}
				}
			}
			args[i] = append(args[i], terms...)
		})
	}
	return args
}

func (x *executor) zero(t *ir.Type, at ir.Pos) (terms []*term) {
	if t.Scalars <= maxScalars {
		eachScalar(t, 0, func(_ int, kind ir.Kind) { terms = append(terms, x.constant(kind, ir.Number{}, at)) })
	}
	return terms
}

// function runs the body of f, and returns its result.
func (x *executor) function(f *ir.Func, args [][]*term) []*term {
	for i, param := range f.Params {
		x.lets[param] = args[i]
	}
	caller := x.state
	x.state = state{vars: map[*ir.Var][]*term{}, returned: x.constant(ir.Bool, ir.Truth(false), f.Pos)}
	for _, v := range x.of(f).privates {
		x.state.vars[v] = caller.vars[v]
	}
	x.block(f.Body)
	callee := x.state
	x.state = caller
	for _, v := range x.of(f).writes {
		x.set(v, callee.vars[v], f.Pos)
	}
	return callee.result
}

// isFalse reports whether a condition, which may be nil, never holds.
func (t *term) isFalse() bool { return t == nil || t.bounds.high == 0 }

// set gives a var new terms. A private one outlasts its function, so it keeps the old ones if that has returned.
func (x *executor) set(v *ir.Var, terms []*term, at ir.Pos) {
	if v.Space == ir.Private && !x.state.returned.isFalse() {
		terms = x.choices(terms, x.state.vars[v], x.state.returned, at)
	}
	x.state.vars[v] = terms
}

func (x *executor) choices(whenFalse, whenTrue []*term, condition *term, at ir.Pos) []*term {
	if whenFalse == nil || whenTrue == nil {
		return nil
	}
	terms := make([]*term, len(whenTrue))
	for i := range terms {
		terms[i] = x.choice(whenFalse[i], whenTrue[i], condition, at)
	}
	return terms
}

func (x *executor) block(stmts []*ir.Stmt) {
	for _, s := range stmts {
		if x.state.hasReturned() {
			return
		}
		x.stmt(s)
	}
}

func (x *executor) stmt(s *ir.Stmt) {
	switch s.Kind {
	case ir.Declare:
		x.declare(s)
	case ir.Assign:
		x.assign(s)
	case ir.Eval:
		x.expr(s.X)
	case ir.If:
		x.branch(x.expr(s.X)[0], s.Pos, func() { x.block(s.Body) }, func() { x.block(s.Else) })
	case ir.Return:
		result := x.expr(s.X)
		if !x.state.returned.isFalse() {
			result = x.choices(result, x.state.result, x.state.returned, s.Pos)
		}
		x.state.result = result
		x.state.returned = x.constant(ir.Bool, ir.Truth(true), s.Pos)
	case ir.Loop:
		x.loop(s)
	case ir.Switch:
		x.compound(s)
	}
}

func (x *executor) declare(s *ir.Stmt) {
	switch {
	case s.Var.Space == "":
		x.lets[s.Var] = x.expr(s.X)
	case s.X == nil:
		x.state.vars[s.Var] = x.zero(s.Var.Type, s.Pos)
	default:
		terms := x.expr(s.X)
		x.state.vars[s.Var] = terms
	}
}

func (x *executor) assign(s *ir.Stmt) {
	var index *term
	s.X.WalkIndices(func(e *ir.Expr) bool {
		index = x.expr(e)[0]
		return false
	})
	root := s.X.Root().Var
	if root == nil {
		x.expr(s.X.Root())
	}
	first, fixed := firstScalar(s.X)
	before := x.state.vars[root]
	terms := x.expr(s.Y)
	switch {
	case root != nil && root.Space == ir.Storage && x.stored != nil:
		x.stored(s, index)
	case !isTracked(root):
	case s.X.Op == ir.Ref && s.Op == "":
		x.set(root, terms, s.Pos)
	case !fixed || before == nil || terms == nil || !x.pure(s.Y), s.Op != "" && s.X.Type.Width()*s.Y.Type.Width() == 0:
		x.set(root, nil, s.Pos)
	default:
		if s.Op != "" {
			operation := &ir.Expr{Op: ir.Binary, Name: s.Op, Type: s.X.Type, Pos: s.Pos}
			terms = x.eachComponent(operation, [][]*term{before[first : first+s.X.Type.Scalars], terms})
		}
		after := slices.Clone(before)
		copy(after[first:], terms)
		x.set(root, after, s.Pos)
	}
}

// branch runs both sides of a condition, unless that is known, and merges what they leave.
func (x *executor) branch(condition *term, at ir.Pos, whenTrue, whenFalse func()) {
	switch {
	case condition.isFalse():
		whenFalse()
		return
	case condition.bounds.isPoint():
		whenTrue()
		return
	}
	before := x.state.clone()
	whenTrue()
	taken := x.state
	x.state = before
	whenFalse()
	other := x.state

	for v := range taken.vars {
		terms, declared := other.vars[v]
		switch isLocal := v.Space == ir.Function; {
		case !declared || slices.Equal(terms, taken.vars[v]) || isLocal && taken.hasReturned():
		case isLocal && other.hasReturned():
			other.vars[v] = taken.vars[v]
		default:
			other.vars[v] = x.choices(terms, taken.vars[v], condition, at)
		}
	}
	switch {
	case other.returned.isFalse():
		x.state.result = taken.result
	case !taken.returned.isFalse():
		x.state.result = x.choices(other.result, taken.result, condition, at)
	}
	x.state.returned = x.choice(other.returned, taken.returned, condition, at)
}
