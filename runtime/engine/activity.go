package engine

import (
	"image"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// Activity is work that could hang or kill the process. The engine announces each one before it starts, so that
// its host can time it and knows which node to blame.
type Activity struct {
	Node graph.NodeID // It is "" if the work belongs to no single node.
	Span diag.Span
	What string // such as "compiling a shader of filter.glow"
	// TimeFactor is how long the work may take, as a multiple of the time limit for a script.
	TimeFactor int
	// Background is set for the work of Prepare, which may go on at the same time as any other activity.
	Background bool
}

const (
	scriptAllowance = 1
	shaderAllowance = 12 // for compiling a shader, or for drawing it at up to 1920x1080
)

// IsScript reports whether the activity is one call into an effect's JavaScript.
func (a Activity) IsScript() bool { return a.TimeFactor == scriptAllowance }

// passAllowance returns how long one pass may take, which grows with the size of its picture.
func passAllowance(size image.Point) int {
	return shaderAllowance * (1 + (size.X*size.Y-1)/(1920*1080))
}

// announce tells the host that an activity starts, and returns the function that ends it.
func (e *Engine) announce(a Activity) (done func()) {
	setActive := func(active bool) {
		if !a.Background {
			e.inActivity = active
		}
	}
	setActive(true)
	e.opts.OnActivity(a)
	return func() {
		setActive(false)
		e.opts.OnActivity(Activity{Background: a.Background})
	}
}

// announceWait announces a long wait for frames whose passes have all run before. It announces nothing if the wait
// is part of another activity.
func (e *Engine) announceWait() (done func()) {
	if e.inActivity || e.current == nil {
		return func() {}
	}
	p := e.current.plan
	longest := passAllowance(p.MainOutput().Size)
	for i := range p.Nodes {
		longest = max(longest, passAllowance(p.Nodes[i].Size))
	}
	allowance := longest * max(len(p.Passes), 1) * max(e.inFlight, 1)
	return e.announce(Activity{What: "drawing a frame", TimeFactor: allowance})
}
