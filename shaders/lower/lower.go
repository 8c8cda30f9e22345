// Package lower rewrites the IR so that the bundled compiler, naga of wgpu 0.19, accepts it and gives it the
// meaning that the WGSL specification does. docs/authors/shaders.md lists the rules.
package lower

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

// Drivers inline every call, so a short program can be far too large for them.
const (
	maxCallDepth   = 64
	maxInlinedSize = 4_000_000 // operations, and scalars of variables that are indexed at run time
)

// lowerer holds what the functions of one program share while they are lowered.
type lowerer struct {
	module   ir.Module
	diags    diag.List
	visited  map[*ir.Func]bool
	tables   map[tableKey]*ir.Var
	indexers map[indexerKey]*ir.Func

	// guarding is set for code from a front end. Code that was lowered before has its guards and polyfills already.
	guarding  bool
	polyfills *ir.Module
	copier    ir.Copier // of the polyfills
}

// Program simplifies and rewrites entry points from a front end, and all that they call, in place.
// It returns what they still reach, or nil if there are errors. polyfills holds the functions that replace
// the built-in ones that the bundled compiler lacks, and is only read.
func Program(polyfills *ir.Module, entries ...*ir.Func) (*ir.Module, diag.List) {
	l := lowerer{guarding: true, polyfills: polyfills}
	return l.run(entries)
}

// Optimised is like Program, for entry points that were lowered once and have been optimised since.
// It restores the forms that the bundled compiler needs, and does not guard any operation a second time.
func Optimised(entries ...*ir.Func) (*ir.Module, diag.List) {
	var l lowerer
	return l.run(entries)
}

func (l *lowerer) run(entries []*ir.Func) (*ir.Module, diag.List) {
	for _, f := range entries {
		l.function(f, l.guarding)
	}
	l.collect()
	if len(l.diags) > 0 {
		return nil, l.diags
	}
	return &l.module, nil
}

// function lowers f, unless that has been done, and adds it to the module after the functions that it calls.
func (l *lowerer) function(f *ir.Func, guards bool) {
	if l.visited[f] {
		return
	}
	put(&l.visited, f, true)
	for _, p := range f.Params {
		if t := p.Type; t.Kind == ir.Pointer && t.Space != ir.Function && t.Space != ir.Private {
			const message = "a parameter cannot point into the %s address space"
			d := diag.Errorf(p.Pos.Span(), ir.CodeUnsupported, message, t.Space)
			l.diags.Add(d.WithHint("use the variable by name"))
		}
	}
	Simplify(f)
	r := rewriter{lowerer: l, params: f.Params, guards: guards, unguarded: f.Unguarded}
	f.Body = r.block(f.Body)
	f.Body = slices.Insert(f.Body, 0, r.prologue...)
	if f.Result != nil && !visiblyReturns(f.Body) {
		f.Body = append(f.Body, ir.NewReturn(ir.Zero(f.Result, f.Pos)))
	}
	l.module.Funcs = append(l.module.Funcs, f)
}

// put stores a value in a map, which it makes if that is nil.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// visiblyReturns reports whether the bundled compiler sees that body cannot run off its end.
// That compiler does not look into loops, or into switches that break.
func visiblyReturns(body []*ir.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	last := body[len(body)-1]
	return last.Kind == ir.Return || last.Kind == ir.Discard ||
		last.Kind == ir.If && visiblyReturns(last.Body) && visiblyReturns(last.Else)
}

// collect lists the module's globals in order of first use, and checks each function against the limits.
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
				total.depth = max(total.depth, costs[e.Func].depth+1)
				total.size += costs[e.Func].size
			case e.Op == ir.Index && e.Args[1].Op != ir.Const:
				if space, _ := e.Place(); space == ir.Function || space == ir.Private {
					total.size += e.Args[0].Type.Scalars
				}
			case e.Op == ir.Ref && e.Var.IsGlobal() && !listed[e.Var]:
				listed[e.Var] = true
				l.module.Globals = append(l.module.Globals, e.Var)
			}
			return true
		})
		costs[f] = total
		switch {
		case total.depth > maxCallDepth:
			l.diags.Add(diag.Errorf(f.Pos.Span(), ir.CodeLimit,
				"calls from %q go deeper than the limit of %d", f.Name, maxCallDepth))
			return
		case total.size > maxInlinedSize:
			l.diags.Add(diag.Errorf(f.Pos.Span(), ir.CodeLimit,
				"with its calls inlined, %q is larger than the limit of %d operations", f.Name, maxInlinedSize))
			return
		}
	}
}
