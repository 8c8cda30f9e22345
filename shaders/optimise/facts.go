package optimise

import (
	"slices"
	"strings"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// Costs, in units of one arithmetic operation on one component. They need only be good enough to
// tell a cheap pass from an expensive one.
const (
	TapCost      = 24 // reading one texel
	slowCost     = 8  // a division, a root, or a trigonometric or exponential function
	assumedTrips = 16 // of any loop
)

// Facts say what a specialised program costs, and what Fuse can do with it.
type Facts struct {
	Cost float64 // of one pixel, taps included
	Size int     // operations in the code, with calls inlined
	// For each Resource: whether a pixel reads its own texel, and how many others it reads.
	// Taps is Opaque for one that cannot be fused.
	Own  []bool
	Taps []float64
	// PicksLevel says, for each Resource, whether it is sampled at a level of detail that only a draw can work out.
	PicksLevel []bool
	// Derivatives is set if it compares neighbouring pixels, so that it works only for the pixel being drawn.
	Derivatives bool
	// Obstacle says why it can be neither worked out inside another program nor run as compute, if it cannot.
	Obstacle string
}

// Opaque is the Taps of a resource that is used in a way that only a real texture allows.
const Opaque = -1

// usage is what one call of a function does.
type usage struct {
	cost        float64
	size        int
	taps        map[*ir.Var]float64
	derivatives bool
	divergent   bool // some pixels of a block may take a derivative that others skip
}

type surveyor struct {
	funcs                   map[*ir.Func]*usage
	opaque, own, picksLevel map[*ir.Var]bool
}

func (t *tree) survey(p *shaders.Program, entries []*ir.Func, hashes bool) Facts {
	s := surveyor{funcs: map[*ir.Func]*usage{}, opaque: map[*ir.Var]bool{}, own: map[*ir.Var]bool{}, picksLevel: map[*ir.Var]bool{}}
	main := s.function(entries[0])
	facts := Facts{Cost: main.cost, Size: main.size, Derivatives: main.derivatives, Obstacle: obstacle(p, entries[0], hashes)}
	for _, r := range p.Resources {
		v := t.bound(r.Binding)
		facts.Own, facts.PicksLevel = append(facts.Own, s.own[v]), append(facts.PicksLevel, s.picksLevel[v])
		if r.Kind != shaders.Texture || r.Volume || r.Stages&shaders.VertexStage != 0 || s.opaque[v] {
			facts.Taps = append(facts.Taps, Opaque)
		} else {
			facts.Taps = append(facts.Taps, main.taps[v])
		}
	}
	if main.divergent {
		facts.Obstacle = "it takes derivatives in a branch"
	}
	return facts
}

// obstacle says why a program needs to be the draw that it is, if it does.
func obstacle(p *shaders.Program, entry *ir.Func, hashes bool) string {
	switch {
	case !p.FullScreen:
		return "it is not a full-screen draw"
	case p.Discards:
		return "it discards pixels"
	case slices.ContainsFunc(p.Resources, func(r shaders.Resource) bool { return r.Writes }):
		return "it stores to memory"
	}
	reason := ""
	for _, param := range entry.Params {
		eachIO(param.IO, param.Type, func(io ir.IO, _ *ir.Type) {
			if !io.Located && io.Builtin != "position" {
				reason = "it takes " + io.Builtin
			} else if io.Located && hashes && mentions(entry, param) {
				reason = "it hashes interpolated values"
			}
		})
	}
	located := 0
	eachIO(entry.ResultIO, entry.Result, func(io ir.IO, t *ir.Type) {
		if located++; !io.Located || t != vec4f {
			reason = "its output is not a vec4f"
		}
	})
	if located == 0 || located != p.Targets {
		reason = "its outputs have gaps"
	}
	return reason
}

// mentions reports whether an entry point may use the interpolated part of a parameter.
func mentions(entry *ir.Func, param *ir.Var) (used bool) {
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

// eachIO calls visit for a stage's parameter or result, or for each member if that is a struct.
func eachIO(io ir.IO, t *ir.Type, visit func(ir.IO, *ir.Type)) {
	if t != nil && t.Kind != ir.Struct {
		visit(io, t)
	}
	for i := 0; t != nil && i < len(t.Members); i++ {
		visit(t.Members[i].IO, t.Members[i].Type)
	}
}

func (s *surveyor) function(f *ir.Func) *usage {
	if s.funcs[f] == nil {
		s.funcs[f] = &usage{taps: map[*ir.Var]float64{}}
		s.block(s.funcs[f], f.Body, 1, false)
	}
	return s.funcs[f]
}

// block adds statements that run some number of times. A GPU runs both sides of a branch, so both count.
func (s *surveyor) block(u *usage, stmts []*ir.Stmt, times float64, branched bool) {
	for _, stmt := range stmts {
		inner := times
		if stmt.Kind == ir.Loop {
			inner *= assumedTrips
		}
		for _, e := range []*ir.Expr{stmt.X, stmt.Y} {
			e.Walk(func(e *ir.Expr) bool { return s.expr(u, e, inner, branched || stmt.Kind == ir.Loop) })
		}
		s.block(u, stmt.Body, inner, true)
		s.block(u, stmt.Else, inner, true)
		for _, c := range stmt.Cases {
			s.block(u, c.Body, inner, true)
		}
		ir.Walk([]*ir.Stmt{stmt}, func(inner *ir.Stmt) { branched = branched || inner.Kind == ir.Return })
	}
}

var slowBuiltins = []string{
	"acos", "asin", "atan", "atan2", "cos", "exp", "exp2", "inverseSqrt", "length", "log", "log2", "normalize", "pow", "sin", "sqrt", "tan", "tanh",
}

func (s *surveyor) expr(u *usage, e *ir.Expr, times float64, branched bool) bool {
	derivative, cost := e.Op == ir.Builtin && isDerivative(e.Name), 0.0
	switch {
	case e.Op == ir.Call:
		callee := s.function(e.Func)
		cost, derivative = callee.cost, callee.derivatives
		u.size, u.divergent = u.size+callee.size, u.divergent || callee.divergent
		for v, taps := range callee.taps {
			u.taps[v] += taps * times
		}
	case e.Op == ir.Builtin && strings.HasPrefix(e.Name, "texture"):
		if cost = TapCost; picksLevel(e) {
			s.picksLevel[e.Args[0].Var] = true
		}
		for _, arg := range e.Args {
			switch {
			case arg.Type.Kind != ir.Texture || isSizeQuery(e):
			case isOwnTap(e):
				s.own[arg.Var] = true
			case isTap(e):
				u.taps[arg.Var] += times
			default:
				s.opaque[arg.Var] = true
			}
		}
	case e.Op == ir.Builtin && e.Type != nil || e.Op == ir.Binary || e.Op == ir.Unary:
		if cost = float64(e.Type.Scalars); slices.Contains(slowBuiltins, e.Name) || e.Name == "/" || e.Name == "%" {
			cost *= slowCost
		}
	}
	u.cost, u.size = u.cost+cost*times, u.size+1
	u.derivatives, u.divergent = u.derivatives || derivative, u.divergent || derivative && branched
	return true
}

func isDerivative(builtin string) bool {
	return strings.HasPrefix(builtin, "dpd") || strings.HasPrefix(builtin, "fwidth")
}

// isTap reports whether e reads one place of a 2D texture, with no offset.
func isTap(e *ir.Expr) bool {
	arity := map[string]int{"textureLoad": 3, "textureSample": 3, "textureSampleLevel": 4, "textureSampleBias": 4, "textureSampleGrad": 5}[e.Name]
	return e.Op == ir.Builtin && arity > 0 && len(e.Args) == arity && e.Args[0].Type.Count == 2
}

func picksLevel(e *ir.Expr) bool {
	return e.Op == ir.Builtin && (e.Name == "textureSample" || e.Name == "textureSampleBias")
}

func isSizeQuery(e *ir.Expr) bool { return e.Op == ir.Builtin && e.Name == "textureDimensions" }
