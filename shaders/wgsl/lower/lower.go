// Package lower rewrites a checked program so that the bundled compiler, naga of wgpu 0.19, accepts
// it and gives it the meaning that the WGSL specification does. docs/shaders.md lists the rules.
package lower

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/wgsl"
	"github.com/weft/weft/shaders/wgsl/ir"
)

// Drivers inline every call, so a short program can be far too large for them.
const (
	maxCallDepth   = 64
	maxInlinedSize = 4_000_000 // operations and variables' scalars
)

type lowerer struct {
	module   ir.Module
	diags    diag.List
	visited  map[*ir.Func]bool
	tables   map[string]*ir.Var  // by type and contents
	indexers map[string]*ir.Func // by type
	standIns map[string]*ir.Func // from builtins.wgsl, once one is needed
}

// Program simplifies and rewrites the entry points and all that they call, in place.
// It returns what they still reach, or nil if there are errors.
func Program(entries ...*ir.Func) (*ir.Module, diag.List) {
	l := lowerer{visited: map[*ir.Func]bool{}, tables: map[string]*ir.Var{}, indexers: map[string]*ir.Func{}}
	for _, f := range entries {
		l.function(f)
	}
	if l.collect(); len(l.diags) > 0 {
		return nil, l.diags
	}
	return &l.module, nil
}

func (l *lowerer) function(f *ir.Func) {
	if l.visited[f] {
		return
	}
	l.visited[f] = true
	for _, p := range f.Params {
		if t := p.Type; t.Kind == ir.Pointer && t.Space != ir.Function && t.Space != ir.Private {
			l.diags.Add(diag.Errorf(p.Pos.Span(), wgsl.CodeUnsupported, "a parameter cannot point into the %s address space", t.Space).
				WithHint("use the variable by name"))
		}
	}
	simplify(f)
	r := rewriter{lowerer: l, params: f.Params}
	body := r.block(f.Body)
	r.prologue = append(r.prologue, body...)
	f.Body = r.prologue
	if f.Result != nil && !visiblyReturns(f.Body) {
		f.Body = append(f.Body, &ir.Stmt{Kind: ir.Return, Pos: f.Pos, X: zero(f.Result, f.Pos)})
	}
	l.module.Funcs = append(l.module.Funcs, f)
}

// visiblyReturns reports whether the bundled compiler sees that body cannot run off its end.
// It does not look into loops or switches that break.
func visiblyReturns(body []*ir.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	last := body[len(body)-1]
	return last.Kind == ir.Return || last.Kind == ir.Discard ||
		last.Kind == ir.If && visiblyReturns(last.Body) && visiblyReturns(last.Else)
}

func zero(t *ir.Type, at wgsl.Pos) *ir.Expr {
	if t.IsAggregate() {
		return &ir.Expr{Op: ir.Construct, Type: t, Pos: at}
	}
	return ir.Splat(t, ir.Number{}, at)
}

// collect lists the globals in order of first use, and holds the functions to the limits.
func (l *lowerer) collect() {
	type cost struct{ depth, size int }
	costs := make(map[*ir.Func]cost, len(l.module.Funcs))
	listed := map[*ir.Var]bool{}
	for _, f := range l.module.Funcs {
		var total cost
		ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
			total.size++
			switch {
			case e.Op == ir.Call:
				total = cost{max(total.depth, costs[e.Func].depth+1), total.size + costs[e.Func].size}
			case e.Op == ir.Index && e.Args[1].Op != ir.Const:
				if space, _ := e.Place(); space == ir.Function || space == ir.Private {
					total.size += e.Args[0].Type.Scalars
				}
			case e.Op == ir.Ref && e.Var.Space != "" && e.Var.Space != ir.Function && !listed[e.Var]:
				listed[e.Var] = true
				l.module.Globals = append(l.module.Globals, e.Var)
			}
			return true
		})
		switch costs[f] = total; {
		case total.depth > maxCallDepth:
			l.diags.Add(diag.Errorf(f.Pos.Span(), wgsl.CodeLimit, "calls from %q go deeper than the limit of %d", f.Name, maxCallDepth))
			return
		case total.size > maxInlinedSize:
			l.diags.Add(diag.Errorf(f.Pos.Span(), wgsl.CodeLimit,
				"with its calls inlined, %q is larger than the limit of %d operations", f.Name, maxInlinedSize))
			return
		}
	}
}
