package optimise

import (
	"slices"
	"strconv"

	"github.com/weft/weft/shaders/ir"
)

// loop runs a loop. If that only counts through arithmetic on terms which do not vary, its results are terms too: those
// of a call to a function that holds the loop.
func (x *executor) loop(s *ir.Stmt) {
	call, results := x.outline(s)
	var inputs []*term
	if call != nil {
		for _, arg := range call.Args {
			inputs = append(inputs, x.read(arg.Var)...)
		}
	}
	x.compound(s)
	if call == nil {
		return
	}
	terms := x.vector(call, analyse(call.Func).main.cost, inputs)
	for i, v := range results {
		x.state.vars[v] = terms[call.Type.Members[i].First:][:v.Type.Scalars]
	}
}

// outline returns a call to a function that runs a copy of a loop, and the vars whose last values are its result. The
// call is nil unless any pixel can run the loop in place of another.
func (x *executor) outline(loop *ir.Stmt) (*ir.Expr, []*ir.Var) {
	at := loop.Pos
	free := freeVariables(loop)
	varies := func(v *ir.Var) bool {
		terms := x.read(v)
		return terms == nil || slices.ContainsFunc(terms, func(t *term) bool { return t.varies })
	}
	f := &ir.Func{Name: "loop", Pos: at, Body: []*ir.Stmt{loop}}
	if slices.ContainsFunc(free, varies) || returnsFrom(loop) || !x.isSelfContained(f) {
		return nil, nil
	}
	var results []*ir.Var
	var members []ir.Member
	var args, values []*ir.Expr
	for _, v := range free {
		args = append(args, ir.RefTo(v, at))
		if v.Space == "" {
			f.Params = append(f.Params, v)
			continue
		}
		param := &ir.Var{Name: v.Name, Pos: at, Type: v.Type}
		f.Params = append(f.Params, param)
		f.Body = slices.Insert(f.Body, 0, ir.NewDeclare(v, ir.RefTo(param, at)))
		results = append(results, v)
		members = append(members, ir.Member{Name: "result" + strconv.Itoa(len(members)), Pos: at, Type: v.Type})
		values = append(values, ir.RefTo(v, at))
	}
	f.Result = ir.StructOf(ir.Generated+"Results", at, members)
	if f.Result.Scalars > maxIndexedScalars {
		return nil, nil
	}
	f.Body = append(f.Body, ir.NewReturn(ir.NewConstruct(f.Result, values...)))
	call := ir.NewCall(f.Clone(), at, args...)
	call.Name = strconv.Itoa(x.count) // It tells the terms of this loop from those of any other.
	return call, results
}

// freeVariables returns the local variables that a statement uses and does not declare.
func freeVariables(s *ir.Stmt) (free []*ir.Var) {
	listed := map[*ir.Var]bool{}
	ir.Walk([]*ir.Stmt{s}, func(inner *ir.Stmt) { listed[inner.Var] = true })
	ir.WalkExprs([]*ir.Stmt{s}, func(e *ir.Expr) bool {
		if e.Op == ir.Ref && !e.Var.IsGlobal() && !listed[e.Var] {
			listed[e.Var] = true
			free = append(free, e.Var)
		}
		return true
	})
	return free
}

func returnsFrom(s *ir.Stmt) (returns bool) {
	ir.Walk([]*ir.Stmt{s}, func(inner *ir.Stmt) { returns = returns || inner.Kind == ir.Return })
	return returns
}

// isSelfContained reports whether a function and all that it calls come to an end, have no effects, and know nothing
// of the pixel but what their variables are given.
func (x *executor) isSelfContained(f *ir.Func) bool {
	module := ir.Reachable(f)
	contained := !slices.ContainsFunc(module.Globals, func(v *ir.Var) bool { return v.Space == ir.Private })
	module.WalkPostOrder(func(e *ir.Expr) {
		picksLevel := e.HasImplicitLevel() && x.singleLevel[e.Args[0].Var][0] == 0
		contained = contained && !picksLevel && !e.IsDerivative() && !e.IsImpureBuiltin()
	})
	for _, f := range module.Funcs {
		ir.Walk(f.Body, func(s *ir.Stmt) {
			counter, _ := x.counter(s)
			contained = contained && !hasExternalEffect(s) && (s.Kind != ir.Loop || counter != nil)
		})
	}
	return contained
}

// compound runs a loop or a switch. A break or a continue can be passed over, since what follows it does not run.
func (x *executor) compound(s *ir.Stmt) {
	if s.Kind == ir.Switch {
		x.expr(s.X)
	}
	counter, most := x.counter(s)
	var first []*term
	if counter != nil {
		first = x.read(counter)
	}
	before := x.state
	x.loops++
	forget := func() {
		x.state.returned = before.returned
		x.state.result = before.result
		x.eachAssigned([]*ir.Stmt{s}, func(v *ir.Var) { x.state.vars[v] = nil })
	}
	forget()
	body := s.Body
	if first != nil {
		least := min(first[0].bounds.low, most)
		x.state.vars[counter] = []*term{x.unknown(first[0].kind, interval{least, most, true})}
		body = body[1:] // The test has no effects, and sees one more value.
	}
	x.block(body)
	forget()
	x.block(s.Else)
	if s.Kind == ir.Loop {
		x.expr(s.X)
	}
	for _, clause := range s.Cases {
		forget()
		x.block(clause.Body)
	}
	forget()
	x.loops--
	if returnsFrom(s) {
		x.state.returned = x.unknown(ir.Bool, rangeOf(ir.Bool))
		x.state.result = nil
	}
}

// counter returns the var that a loop counts up, and the most that it holds once it has passed the loop's test. The var
// is nil unless the loop has the form that "for (...; i < 8; i++)" gives.
func (s summaries) counter(loop *ir.Stmt) (*ir.Var, float64) {
	if loop.Kind != ir.Loop || len(loop.Body) == 0 || len(loop.Else) != 1 {
		return nil, 0
	}
	test, step := loop.Body[0], loop.Else[0]
	exits := test.Kind == ir.If && len(test.Body) == 0 && len(test.Else) == 1 && test.Else[0].Kind == ir.Break
	if !exits || test.X.Op != ir.Binary || test.X.Name != "<" && test.X.Name != "<=" {
		return nil, 0
	}
	i, limit := test.X.Args[0], test.X.Args[1]
	isCounter := i.Op == ir.Ref && i.Var.Space == ir.Function && i.Type.Kind.IsInt()
	if !isCounter || limit.Op != ir.Const || !countsUp(step, i.Var) {
		return nil, 0
	}
	changed := false
	s.eachAssigned(loop.Body, func(v *ir.Var) { changed = changed || v == i.Var })
	if changed || limit.Values[0].I > maxWhole {
		return nil, 0
	}
	return i.Var, float64(limit.Values[0].I)
}

// countsUp reports whether a statement adds a small positive constant to a var.
func countsUp(s *ir.Stmt, v *ir.Var) bool {
	if s.Kind != ir.Assign || s.X.Var != v {
		return false
	}
	step := s.Y
	if s.Op == "" && step.Op == ir.Binary && step.Name == "+" && step.Args[0].Var == v {
		step = step.Args[1]
	} else if s.Op != "+" {
		return false
	}
	return step.Op == ir.Const && step.Values[0].I > 0 && step.Values[0].I < maxWhole
}
