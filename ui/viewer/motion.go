package viewer

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
)

// maxMotionSamples is the most times at which a motion path is evaluated, apart from its keys.
const maxMotionSamples = 240

// motionPaths holds the paths along which keys move the positions of one node, in that node's picture space.
type motionPaths struct {
	sampler *graph.Sampler // It is another one after any edit.

	paths []motionPath
}

type motionPath struct {
	line []handles.Point
	keys []motionKey
}

// motionKey is where a position is at the time of one of its keys.
type motionKey struct {
	at      handles.Point
	seconds float64
}

// update works out the paths of a node's grips, unless they are known.
func (m *motionPaths) update(st *ui.State, r *route, n *graph.Node, def *effects.Definition, grips []handles.Grip) {
	if m.sampler == r.sampler {
		return
	}
	*m = motionPaths{sampler: r.sampler}
	for _, g := range grips {
		times := keyTimes(st, n, g.Params)
		if g.Look != handles.Cross || len(times) < 2 {
			continue
		}
		at := func(seconds float64) handles.Point { return g.Locate(r.nodeAt(st, r.start(), def, seconds)) }
		var path motionPath
		steps := max(maxMotionSamples/len(times), 1)
		for i, seconds := range times {
			for step := 1; i > 0 && step < steps; step++ {
				path.line = append(path.line, at(times[i-1]+(seconds-times[i-1])*float64(step)/float64(steps)))
			}
			path.keys = append(path.keys, motionKey{at(seconds), seconds})
			path.line = append(path.line, path.keys[i].at)
		}
		m.paths = append(m.paths, path)
	}
}

// keyTimes lists, in order, the times at which any of the parameters has a key.
func keyTimes(st *ui.State, n *graph.Node, params []string) (times []float64) {
	for target := range n.Drivers {
		if !slices.Contains(params, target.Param) {
			continue
		}
		curve := st.Keys(graph.NodeTarget{Node: n.ID, Target: target}).Curve
		for i := range curve.Len() {
			times = append(times, curve.Time(i))
		}
	}
	slices.Sort(times)
	return slices.Compact(times)
}
