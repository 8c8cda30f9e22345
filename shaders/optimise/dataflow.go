package optimise

import (
	"maps"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// rate says how often a value changes. That of an operation is the highest of its operands'.
type rate uint8

const (
	constant rate = iota // it is the same for every pixel of every frame
	perPixel             // it is the same for one pixel in every frame
	perFrame
)

// node is one value in the data-flow graph of a shader. A nil node is a constant that costs nothing.
type node struct {
	index  int // among the graph's nodes; its inputs come before it
	inputs []*node
	rate   rate
	cost   float64
	// expr, if set, is the expression that computes the value. It is pure, and runs at most once for a pixel.
	expr *ir.Expr
}

func (n *node) moves() bool { return n != nil && n.rate == perFrame }

// maxNodes is the size of graph from which calls are no longer followed.
const maxNodes = 20_000

// dataflow builds the data-flow graph of a fragment stage that has no effect but its result.
//
// A call that takes moving values gets a copy of its function, so that each expression in it runs once. Loops and
// switches are regions: each is one node, whatever it contains.
//
// A value under a moving condition need not move itself. It is then speculated: computed whether or not it is needed.
type dataflow struct {
	summaries
	costs        *analyser
	uniforms     *ir.Var
	dynamicWords []bool
	sizes        map[*ir.Var][]ir.Number // of the textures whose sizes never change
	escaped      map[*ir.Var]bool        // a pointer may change these variables at any time, so they count as moving

	nodes   []*node
	moving  *node // stands for every input of the shader that changes between frames
	result  *node
	nodeOf  map[*ir.Expr]*node
	regions map[*ir.Stmt]*node
	// stored holds, for each declaration and assignment outside the regions, the new value of the variable.
	// For a return, it holds what decides whether that runs.
	stored   map[*ir.Stmt]*node
	followed map[*ir.Expr]bool // the calls that have copies of their functions

	holds        map[*ir.Var]*node
	declaredWith map[*ir.Var]*node // the control under which a local variable was declared
	control      *node             // what decides whether the present statement runs
	// These describe the returns of the present function so far.
	results, exits []*node
}

// newDataflow returns the graph of a shader, in which it replaces the functions of some calls by copies.
// Of the resources, only those in still are the same in every frame.
func newDataflow(
	shader *ir.Shader, dynamicWords []bool, still map[*ir.Var]bool, sizes map[*ir.Var][]ir.Number,
) *dataflow {
	d := &dataflow{
		summaries: summaries{}, costs: analyse(shader.Main), uniforms: shader.Uniforms, dynamicWords: dynamicWords,
		escaped: addressTaken(&shader.Module), nodeOf: map[*ir.Expr]*node{}, regions: map[*ir.Stmt]*node{},
		stored: map[*ir.Stmt]*node{}, followed: map[*ir.Expr]bool{},
		holds: map[*ir.Var]*node{}, declaredWith: map[*ir.Var]*node{}, sizes: sizes,
	}
	d.moving = d.join(0)
	d.moving.rate = perFrame
	pixel := d.join(0)
	pixel.rate = perPixel
	for _, v := range ir.Reachable(shader.Main).Globals {
		if d.escaped[v] || v.IsResource() && !still[v] {
			d.holds[v] = d.moving
		}
	}
	var args []*node
	for _, param := range shader.Main.Params {
		arg := pixel
		eachIO(param.IO, param.Type, func(io ir.IO, _ *ir.Type) {
			if !io.Located && io.Builtin != "position" {
				arg = d.moving
			}
		})
		args = append(args, arg)
	}
	d.result = d.function(shader.Main, args)
	return d
}

// join returns a new node for a value that is computed from others.
func (d *dataflow) join(cost float64, inputs ...*node) *node {
	n := &node{index: len(d.nodes)}
	for _, input := range inputs {
		if input != nil {
			n.inputs = append(n.inputs, input)
			n.rate = max(n.rate, input.rate)
		}
	}
	if n.rate != constant { // A driver may well work a constant out only once.
		n.cost = cost
	}
	d.nodes = append(d.nodes, n)
	return n
}

// function follows one call of f, and returns its result.
func (d *dataflow) function(f *ir.Func, args []*node) *node {
	control, results, exits := d.control, d.results, d.exits
	d.results = nil
	d.exits = nil
	for i, param := range f.Params {
		d.holds[param] = args[i]
	}
	d.block(f.Body)
	result := d.join(0, append(d.results, d.exits...)...)
	d.control, d.results, d.exits = control, results, exits
	return result
}

func (d *dataflow) block(stmts []*ir.Stmt) {
	for _, s := range stmts {
		outer := d.control
		exits := len(d.exits)
		d.stmt(s)
		d.control = outer
		if len(d.exits) > exits {
			d.control = d.join(0, d.exits[exits:]...) // What follows runs only if the statement did not return.
		}
	}
}

func (d *dataflow) stmt(s *ir.Stmt) {
	switch s.Kind {
	case ir.Declare:
		d.declaredWith[s.Var] = d.control
		d.store(s, s.Var, d.expr(s.X))
	case ir.Assign:
		d.assign(s)
	case ir.Eval:
		d.expr(s.X)
	case ir.If:
		condition := d.join(0, d.expr(s.X), d.control)
		d.control = condition
		d.block(s.Body)
		d.control = condition
		d.block(s.Else)
	case ir.Return:
		d.results = append(d.results, d.expr(s.X))
		d.exits = append(d.exits, d.control)
		d.stored[s] = d.control
	default:
		d.region(s)
	}
}

func (d *dataflow) assign(s *ir.Stmt) {
	v := s.X.Root().Var
	if v == nil || s.X.HasEffects() {
		d.region(s)
		return
	}
	replaces := s.X.Op == ir.Ref && s.Op == "" && d.declaredWith[v] == d.control
	if replaces {
		d.store(s, v, d.expr(s.Y))
		return
	}
	before := d.whole(s.X)
	value := d.expr(s.Y)
	d.store(s, v, d.join(float64(s.X.Type.Scalars), before, value, d.holds[v], d.control))
}

// store records the value that a statement gives a variable.
func (d *dataflow) store(s *ir.Stmt, v *ir.Var, value *node) {
	if d.escaped[v] {
		value = d.join(0, value, d.holds[v], d.moving)
	}
	d.holds[v] = value
	d.stored[s] = value
}

// region makes one node of a statement.
func (d *dataflow) region(s *ir.Stmt) {
	n := d.summarise([]*ir.Stmt{s}, d.control)
	if returnsFrom(s) {
		d.exits = append(d.exits, n)
	}
	d.regions[s] = n
}

// hasMovingLoop reports whether the graph has a loop whose results change between frames.
func (d *dataflow) hasMovingLoop() bool {
	for s, n := range d.regions {
		if s.Kind == ir.Loop && n.moves() {
			return true
		}
	}
	return false
}

// summarise returns a node for all that some statements compute, and gives it to each variable that they assign to.
func (d *dataflow) summarise(stmts []*ir.Stmt, inputs ...*node) *node {
	u := uses{dataflow: d, inputs: inputs}
	ir.WalkExprs(stmts, u.visit)
	n := d.join(d.costs.measure(stmts).cost, u.inputs...)
	d.eachAssigned(stmts, func(v *ir.Var) { d.holds[v] = n })
	return n
}

// whole returns one node for an expression and all its operands. It counts as moving if it has side effects.
func (d *dataflow) whole(e *ir.Expr) *node {
	var inputs []*node
	if !d.pure(e) {
		inputs = []*node{d.control, d.moving}
	}
	return d.summarise([]*ir.Stmt{{Kind: ir.Eval, X: e}}, inputs...)
}

// expr returns the node of e, which may be nil.
func (d *dataflow) expr(e *ir.Expr) *node {
	var n *node
	switch {
	case e == nil || e.Op == ir.Const:
		return nil
	case e.Op == ir.Call:
		n = d.call(e)
	case d.isUniform(e), isSizeQuery(e), e.Op == ir.Binary && ir.IsLogical(e.Name):
		n = d.whole(e)
		n.expr = e
	case e.Op == ir.Ref:
		n = d.holds[e.Var]
		if n != nil && n.expr == nil {
			n = d.join(0, n)
			n.expr = e
		}
	default:
		n = d.join(d.costs.operationCost(e), d.operands(e)...)
		n.expr = e
	}
	d.nodeOf[e] = n
	return n
}

func (d *dataflow) isUniform(e *ir.Expr) bool { return d.uniforms != nil && e.Root().Var == d.uniforms }

func (d *dataflow) operands(e *ir.Expr) []*node {
	operands := make([]*node, len(e.Args))
	for i, arg := range e.Args {
		operands[i] = d.expr(arg)
	}
	return operands
}

// call returns the node of a call. That of a call with side effects counts as moving, so that the call stays.
func (d *dataflow) call(e *ir.Expr) *node {
	args := d.operands(e)
	u := uses{dataflow: d, inputs: slices.Clone(args)}
	u.function(e.Func)
	callee := d.of(e.Func)
	hasEffects := callee.external || len(callee.writes) > 0
	cost := d.costs.operationCost(e)
	if !hasEffects && !slices.ContainsFunc(u.inputs, (*node).moves) {
		n := d.join(cost, u.inputs...)
		n.expr = e
		return n
	}
	takesPointer := slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return arg.Type.Kind == ir.Pointer })
	if !takesPointer && len(d.nodes) < maxNodes && (hasEffects || cost > scalarCost) {
		e.Func = e.Func.Clone()
		d.followed[e] = true
		maps.Copy(d.escaped, addressTaken(&ir.Module{Funcs: []*ir.Func{e.Func}}))
		return d.join(0, d.function(e.Func, args), d.moving)
	}
	n := d.join(cost, append(u.inputs, d.control, d.moving)...)
	for _, v := range callee.writes {
		d.holds[v] = n
	}
	return n
}

// uses gathers the nodes that some code reads, together with the functions that it calls.
type uses struct {
	*dataflow
	inputs  []*node
	visited []*ir.Func
}

func (u *uses) add(n *node) {
	if !slices.Contains(u.inputs, n) {
		u.inputs = append(u.inputs, n)
	}
}

func (u *uses) visit(e *ir.Expr) bool {
	switch {
	case u.isUniform(e):
		if slices.ContainsFunc(e.Words(), func(word int) bool { return u.dynamicWords[word] }) {
			u.add(u.moving)
		}
		e.WalkIndices(u.visit)
		return false
	case isSizeQuery(e) && u.sizes[e.Args[0].Var] != nil:
		for _, level := range e.Args[1:] {
			level.Walk(u.visit)
		}
		return false
	case e.Op == ir.Ref:
		u.add(u.holds[e.Var])
	case e.Op == ir.Call:
		u.function(e.Func)
	}
	return true
}

func (u *uses) function(f *ir.Func) {
	if !slices.Contains(u.visited, f) {
		u.visited = append(u.visited, f)
		ir.WalkExprs(f.Body, u.visit)
		ir.Walk(f.Body, func(s *ir.Stmt) {
			if s.Kind == ir.Loop && u.control.moves() {
				u.add(u.moving) // If it were speculated, it might never end.
			}
		})
	}
}
