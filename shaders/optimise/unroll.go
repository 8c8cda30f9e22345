package optimise

import (
	"maps"

	"github.com/weft/weft/shaders/ir"
)

const (
	// maxUnrolledIterations is the length of the longest loop that is unrolled.
	maxUnrolledIterations = 16
	// maxUnrolledStatements is the number of statements that unrolling may add to a program.
	maxUnrolledStatements = 2000
)

// unroll returns the iterations of a loop, one after another. It reports false, and leaves what is known as it was,
// unless known values decide every break and continue of the loop. An attempt that fails still uses up the budget, so
// that nested loops cannot take exponential time.
func (c *copier) unroll(loop *ir.Stmt) ([]*ir.Stmt, bool) {
	if c.unrollingBudget <= 0 {
		return nil, false
	}
	trial := *c
	trial.env = maps.Clone(c.env)
	trial.exit = maps.Clone(c.exit)
	var unrolled []*ir.Stmt
	for range maxUnrolledIterations + 1 {
		iteration, next := trial.iteration(loop)
		ir.Walk(iteration, func(*ir.Stmt) { c.unrollingBudget-- })
		unrolled = append(unrolled, iteration...)
		switch {
		case next == undecided || c.unrollingBudget <= 0:
			return nil, false
		case next == leaves:
			*c = trial
			return unrolled, true
		}
	}
	return nil, false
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
