package engine

import (
	"image"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// Activity is work that could hang or kill the process.
type Activity struct {
	Node graph.NodeID // "" if no one effect is at work
	Span diag.Span
	What string // such as "compiling a shader of filter.glow"
	// Allowance is how long it may take, in multiples of what a script may.
	Allowance int
	// Background is set for Prepare's work, which goes on beside any other.
	Background bool
}

const (
	scriptAllowance = 1
	shaderAllowance = 12 // to compile one, or to draw it at up to 1920x1080
)

// IsScript reports whether the activity is one call into an effect's JavaScript.
func (a Activity) IsScript() bool { return a.Allowance == scriptAllowance }

// passAllowance returns how long one pass may take, which grows with the size of its picture.
func passAllowance(size image.Point) int {
	return shaderAllowance * (1 + (size.X*size.Y-1)/(1920*1080))
}

// doing announces an activity, and returns the function that ends it.
func (e *Engine) doing(a Activity) (done func()) {
	announced := func(now bool) {
		if !a.Background {
			e.announced = now
		}
	}
	announced(true)
	e.opts.Doing(a)
	return func() {
		announced(false)
		e.opts.Doing(Activity{Background: a.Background})
	}
}

// slowFrame announces a long wait for frames whose passes have all run before, unless it is part of another activity.
func (e *Engine) slowFrame() (done func()) {
	if e.announced || e.current == nil {
		return func() {}
	}
	p := e.current.plan
	longest := passAllowance(p.MainOutput().Size)
	for i := range p.Nodes {
		longest = max(longest, passAllowance(p.Nodes[i].Size))
	}
	return e.doing(Activity{What: "drawing a frame", Allowance: longest * max(len(p.Passes), 1) * max(e.inFlight, 1)})
}
