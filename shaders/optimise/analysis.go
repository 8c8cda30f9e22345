package optimise

import (
	"slices"
	"strings"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// Costs are in units of one arithmetic operation on one component. They need only be good enough to
// tell a cheap pass from an expensive one.
const (
	ReadCost = 24 // reading one texel
	slowCost = 8  // a division, a root, or a trigonometric or exponential function
)

// assumedIterations is the number of times that any loop is taken to run.
const assumedIterations = 16

// Analysis says what a specialised program costs, and what Fuse can do with it.
type Analysis struct {
	Cost float64 // of one pixel, with its reads of textures
	Size int     // the number of operations in the code, with calls inlined

	// These have an element for each Resource.
	ReadsOwnTexel []bool    // whether a pixel reads the texel at its own position
	OtherReads    []float64 // how many other texels it reads, or Opaque
	ImplicitLevel []bool    // whether it samples at a level of detail that only a draw can work out

	// Derivatives is set if it compares neighbouring pixels, so that it works only for the pixel that is being drawn.
	Derivatives bool
	hashes      bool // it has a hash of floats
	// Copies is set if it only copies a texture of its target's size.
	Copies bool
	// Unrollable is set if it has a loop that Unroll might write out.
	Unrollable bool
	// Obstacle is the reason why it can be neither evaluated inside another program nor run as compute, or "".
	Obstacle string
}

// Opaque is the OtherReads of a resource that is used in a way that only a real texture allows.
const Opaque = -1

// callCost describes one call of a function.
type callCost struct {
	cost        float64
	size        int
	otherReads  map[*ir.Var]float64
	derivatives bool
	divergent   bool // some pixels of a 2x2 block may take a derivative that others skip
}

// analyser gathers an Analysis.
type analyser struct {
	main  *callCost
	taps  bool // a loop reads a texture
	funcs map[*ir.Func]*callCost
	// The textures that are used in each of these ways.
	opaque, ownTexel, implicitLevel map[*ir.Var]bool
}

// analyse goes through an entry point and all that it calls.
func analyse(entry *ir.Func) *analyser {
	a := &analyser{
		funcs:  map[*ir.Func]*callCost{},
		opaque: map[*ir.Var]bool{}, ownTexel: map[*ir.Var]bool{}, implicitLevel: map[*ir.Var]bool{},
	}
	a.main = a.function(entry)
	return a
}

// measure describes one run of some statements.
func (a *analyser) measure(stmts []*ir.Stmt) callCost {
	c := callCost{otherReads: map[*ir.Var]float64{}}
	a.block(&c, stmts, 1, false)
	return c
}

// operationCost returns the cost of one operation, without its operands.
func (a *analyser) operationCost(e *ir.Expr) float64 {
	switch {
	case e.Op == ir.Call:
		return a.function(e.Func).cost
	case isTextureCall(e):
		return ReadCost
	case e.Op != ir.Binary && e.Op != ir.Unary && (e.Op != ir.Builtin || e.Type == nil):
		return 0
	}
	return float64(e.Type.Scalars) * scalarCostOf(e)
}

// scalarCostOf returns the cost of one component of an operation on numbers.
func scalarCostOf(e *ir.Expr) float64 {
	if isSlow(e.Name) {
		return slowCost
	}
	return 1
}

func isTextureCall(e *ir.Expr) bool {
	return e.Op == ir.Builtin && strings.HasPrefix(e.Name, "texture")
}

// result returns the Analysis for the program of the entry point. hashes says whether that has a hash of floats.
func (a *analyser) result(p *shaders.Program, hashes bool) Analysis {
	result := Analysis{
		Cost: a.main.cost, Size: a.main.size, Derivatives: a.main.derivatives, Obstacle: obstacle(p, hashes),
		hashes: hashes, Unrollable: a.taps && !hashes,
	}
	for _, r := range p.Resources {
		v := p.IR().Resource(r.Binding)
		reads := a.main.otherReads[v]
		if r.Kind != shaders.Texture || r.Volume || r.Stages&shaders.VertexStage != 0 || a.opaque[v] {
			reads = Opaque
		}
		result.OtherReads = append(result.OtherReads, reads)
		result.ReadsOwnTexel = append(result.ReadsOwnTexel, a.ownTexel[v])
		result.ImplicitLevel = append(result.ImplicitLevel, a.implicitLevel[v])
	}
	if a.main.divergent {
		result.Obstacle = "it takes derivatives in a branch"
	}
	return result
}

// obstacle returns the reason why a program must stay a draw of its own, or "".
func obstacle(p *shaders.Program, hashes bool) string {
	switch {
	case !p.FullScreen:
		return "it is not a full-screen draw"
	case p.Discards:
		return "it discards pixels"
	case slices.ContainsFunc(p.Resources, func(r shaders.Resource) bool { return r.Writes }):
		return "it stores to memory"
	}
	entry := p.IR().Main
	reason := ""
	for _, param := range entry.Params {
		eachIO(param.IO, param.Type, func(io ir.IO, _ *ir.Type) {
			if !io.Located && io.Builtin != "position" {
				reason = "it takes " + io.Builtin
			}
		})
	}
	if hashes && usesVaryings(entry) {
		reason = "it hashes interpolated values"
	}
	outputs := 0
	eachIO(entry.ResultIO, entry.Result, func(io ir.IO, t *ir.Type) {
		outputs++
		if !io.Located || t != vec4f {
			reason = "its output is not a vec4f"
		}
	})
	if outputs == 0 || outputs != p.Targets {
		reason = "its outputs have gaps"
	}
	return reason
}

// usesVaryings reports whether a fragment stage may use any value that the rasteriser interpolates.
func usesVaryings(entry *ir.Func) (used bool) {
	for _, param := range entry.Params {
		eachIO(param.IO, param.Type, func(io ir.IO, _ *ir.Type) {
			used = used || io.Located && usesInterpolated(entry, param)
		})
	}
	return used
}

// usesInterpolated reports whether an entry point may use the interpolated part of a parameter.
func usesInterpolated(entry *ir.Func, param *ir.Var) (used bool) {
	ir.WalkExprs(entry.Body, func(e *ir.Expr) bool {
		if e.Op == ir.Field && e.Args[0].Var == param {
			used = used || param.Type.Members[e.Member].IO.Located
			return false
		}
		used = used || e.Var == param
		return true
	})
	return used
}

// eachIO calls visit for a stage's parameter or result, or for each member if that is a struct. t may be nil.
func eachIO(io ir.IO, t *ir.Type, visit func(ir.IO, *ir.Type)) {
	if t == nil {
		return
	}
	if t.Kind != ir.Struct {
		visit(io, t)
	}
	for _, m := range t.Members {
		visit(m.IO, m.Type)
	}
}

func (a *analyser) function(f *ir.Func) *callCost {
	c := a.funcs[f]
	if c == nil {
		c = &callCost{otherReads: map[*ir.Var]float64{}}
		a.funcs[f] = c
		a.block(c, f.Body, 1, false)
	}
	return c
}

// block adds statements that run some number of times, and reports whether they hold a return. branched says that
// some pixels may skip them. A GPU runs both sides of a branch, so both count.
func (a *analyser) block(c *callCost, stmts []*ir.Stmt, times float64, branched bool) (returns bool) {
	for _, stmt := range stmts {
		isLoop := stmt.Kind == ir.Loop
		inner := times
		if isLoop {
			inner *= assumedIterations
		}
		visit := func(e *ir.Expr) bool {
			a.expr(c, e, inner, branched || returns || isLoop)
			return true
		}
		stmt.X.Walk(visit)
		stmt.Y.Walk(visit)
		returns = a.block(c, stmt.Body, inner, true) || returns
		returns = a.block(c, stmt.Else, inner, true) || returns
		for _, clause := range stmt.Cases {
			returns = a.block(c, clause.Body, inner, true) || returns
		}
		returns = returns || stmt.Kind == ir.Return
	}
	return returns
}

// expr adds one operation, without its operands.
func (a *analyser) expr(c *callCost, e *ir.Expr, times float64, branched bool) {
	derivative := e.IsDerivative()
	switch {
	case e.Op == ir.Call:
		callee := a.function(e.Func)
		derivative = callee.derivatives
		c.size += callee.size
		c.divergent = c.divergent || callee.divergent
		for v, reads := range callee.otherReads {
			c.otherReads[v] += reads * times
			a.taps = a.taps || times > 1
		}
	case isTextureCall(e):
		a.textureUse(c, e, times)
	}
	c.cost += a.operationCost(e) * times
	c.size++
	c.derivatives = c.derivatives || derivative
	c.divergent = c.divergent || derivative && branched
}

// textureUse records how a call to a built-in function uses its texture.
func (a *analyser) textureUse(c *callCost, e *ir.Expr, times float64) {
	if e.HasImplicitLevel() {
		a.implicitLevel[e.Args[0].Var] = true
	}
	for _, arg := range e.Args {
		switch {
		case arg.Type.Kind != ir.Texture || isSizeQuery(e):
		case isOwnTexelRead(e):
			a.ownTexel[arg.Var] = true
		case isTexelRead(e) && arg.Var.Name != tableName: // To fuse a table would undo it.
			c.otherReads[arg.Var] += times
			a.taps = a.taps || times > 1
		default:
			a.opaque[arg.Var] = true
		}
	}
}

func isSlow(operation string) bool {
	switch operation {
	case "/", "%", "acos", "asin", "atan", "atan2", "cos", "exp", "exp2", "inverseSqrt", "length", "log", "log2",
		"normalize", "pow", "sin", "sqrt", "tan", "tanh":
		return true
	}
	return false
}
