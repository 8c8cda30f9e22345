package optimise

import (
	"maps"
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

const (
	// maxUnrolledTaps is the length of the longest loop that is unrolled, if it reads textures.
	maxUnrolledTaps = 128
	// maxUnrolledIterations is that for any other loop. A long one may well magnify a difference in rounding.
	maxUnrolledIterations = 16
	// maxUnrolledStatements is the number of statements that unrolling may add to a program.
	maxUnrolledStatements = 3000
	// maxUnrolledBody is the size of the largest loop that Unroll writes out, in operations with calls inlined.
	// A larger one loses little time in looping, and its copies would take long to compile.
	maxUnrolledBody = 500
)

// Unroll returns a specialised program in which the loops over a filter's taps are written out, if their counts are
// known. The weights then fold, and the taps that have none are dropped. Drivers unroll only short loops by themselves.
func Unroll(p *shaders.Program, known Known) (*Specialised, error) {
	limits := newUnrolling(p)
	limits.onlyTaps = true
	return specialise(p, known, limits)
}

// unrolling limits the loops that are written out. With the zero value, none is.
type unrolling struct {
	statements int // that may still be added
	sizes      *analyser
	onlyTaps   bool // only the small loops that read textures are written out
}

func newUnrolling(p *shaders.Program) unrolling {
	return unrolling{statements: maxUnrolledStatements, sizes: analyse(p.IR().Main)}
}

// iterations returns the most times that a loop may be written out.
func (u unrolling) iterations(loop *ir.Stmt) int {
	if u.statements <= 0 {
		return 0
	}
	body := u.sizes.measure(loop.Body)
	switch reads := len(body.otherReads) > 0; {
	case u.onlyTaps && (!reads || body.size > maxUnrolledBody):
		return 0
	case reads:
		return maxUnrolledTaps
	}
	return maxUnrolledIterations
}

// allowsVariant reports whether a function that has that many variants may get one more than is usual. A small one may
// have one for each tap, so that what it makes of the counter is known.
func (u unrolling) allowsVariant(f *ir.Func, variants int) bool {
	const small = 32
	return u.onlyTaps && variants <= maxUnrolledTaps && u.sizes.function(f).size <= small
}

// unroll returns the iterations of a loop, one after another. It reports false, and leaves what is known as it was,
// unless known values decide every break and continue of the loop. An attempt that fails still uses up the budget, so
// that nested loops cannot take exponential time.
func (c *copier) unroll(loop *ir.Stmt) ([]*ir.Stmt, bool) {
	most := c.unrolling.iterations(loop)
	if most == 0 {
		return nil, false
	}
	loop = &ir.Stmt{Kind: ir.Loop, X: loop.X, Body: withoutContinues(loop.Body), Else: loop.Else}
	trial := *c
	trial.unrolled = true
	trial.env = maps.Clone(c.env)
	trial.exit = maps.Clone(c.exit)
	var unrolled []*ir.Stmt
	for range most + 1 {
		left := c.unrolling.statements
		iteration, next := trial.iteration(loop)
		ir.Walk(iteration, func(*ir.Stmt) { left-- })
		c.unrolling.statements = min(c.unrolling.statements, left) // The loops within it have been counted already.
		unrolled = append(unrolled, iteration...)
		switch {
		case next == undecided || c.unrolling.statements <= 0:
			return nil, false
		case next == leaves:
			trial.unrolled = c.unrolled
			*c = trial
			return unrolled, true
		}
	}
	return nil, false
}

// withoutContinues returns the body of a loop in which what follows a conditional continue is that condition's else.
func withoutContinues(body []*ir.Stmt) []*ir.Stmt {
	for i, s := range body {
		if last := len(s.Body) - 1; s.Kind == ir.If && last >= 0 && s.Body[last].Kind == ir.Continue {
			nested := *s
			nested.Body = s.Body[:last]
			nested.Else = withoutContinues(slices.Concat(s.Else, body[i+1:]))
			return append(body[:i:i], &nested)
		}
	}
	return body
}

// sequel says what follows an iteration of a loop.
type sequel uint8

const (
	repeats sequel = iota
	leaves
	undecided // it depends on values that are not known
)

// iteration copies the body of a loop and its continuing block once, without the jump that ends it.
func (c *copier) iteration(loop *ir.Stmt) ([]*ir.Stmt, sequel) {
	body := c.block(loop.Body)
	breaks := false
	if n := len(body); n > 0 && (body[n-1].Kind == ir.Break || body[n-1].Kind == ir.Continue) {
		breaks = body[n-1].Kind == ir.Break
		body = body[:n-1]
		c.env = c.jumped
	}
	switch {
	case ir.ExitsOf(body...)&^ir.ByEnd != 0:
		return body, undecided
	case breaks || c.env == nil:
		return body, leaves
	}
	body = append(body, c.block(loop.Else)...)
	if loop.X == nil || c.env == nil {
		return body, repeats
	}
	test, v := c.expr(loop.X)
	switch {
	case !v.known() || !c.pure(test):
		return body, undecided
	case v.truth():
		return body, leaves
	}
	return body, repeats
}
