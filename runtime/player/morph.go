package player

import (
	"math"
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/plan"
)

// morph moves the picture's values slowly to the document's.
type morph struct {
	tweens   map[Param]*tween // nil when there is no morph
	start    time.Time        // zero until the plan for the new values runs
	duration time.Duration
}

// tween is the interpolation of one value.
type tween struct {
	from    effects.Value
	current effects.Value // as of the last frame
	param   *effects.Param
}

func (m *morph) active() bool { return m.tweens != nil }

func (m *morph) started() bool { return m.active() && !m.start.IsZero() }

func (m *morph) moves(p Param) bool { return m.tweens[p] != nil }

// begin starts a morph to a request's values. It starts from what the picture shows, which is the values of before,
// or those of a morph that has not finished.
func (m *morph) begin(before *graph.Document, r Request, duration time.Duration) {
	earlier := m.tweens
	*m = morph{tweens: map[Param]*tween{}, duration: duration}
	cat := r.Doc.Catalog(r.Catalog)
	for id, n := range r.Doc.Nodes {
		old := before.Nodes[id]
		def, ok := cat.Lookup(n.Effect)
		if !ok || old == nil || old.Effect != n.Effect {
			continue
		}
		for _, p := range n.Params(def) {
			from := old.Value(p)
			if unfinished := earlier[Param{id, p.Name}]; unfinished != nil {
				from = unfinished.current
			}
			numeric := from.Kind == effects.NumberKind || from.Kind == effects.VectorKind || from.Kind.IsCompound()
			if numeric && len(p.Choices) == 0 && !from.Equal(n.Value(p)) {
				m.tweens[Param{id, p.Name}] = &tween{from: from, current: from, param: p}
			}
		}
	}
}

// changes returns the values for a frame. They move towards what the document holds now, so an edit on the way
// counts. A morph that has not started stays at its beginning while a new plan is compiling.
func (m *morph) changes(l *loadedPlan, compiling bool, now time.Time) []plan.Change {
	if !m.active() {
		return nil
	}
	if m.start.IsZero() && !compiling {
		m.start = now
	}
	progress := m.progress(now)
	values := make(map[Param]effects.Value, len(m.tweens))
	for p, t := range m.tweens {
		if n := l.doc.Nodes[p.Node]; n != nil {
			t.current = t.at(progress, n.Value(t.param))
			values[p] = t.current
		}
	}
	if progress == 1 {
		m.tweens = nil
	}
	return l.showValues(values)
}

// progress returns how far the values have moved, from 0 to 1.
func (m *morph) progress(now time.Time) float64 {
	if m.start.IsZero() {
		return 0
	}
	elapsed := now.Sub(m.start)
	if elapsed >= m.duration {
		return 1
	}
	return expr.Smooth.Progress(elapsed.Seconds() / m.duration.Seconds())
}

// at returns the value that is some of the way to another.
func (t *tween) at(progress float64, to effects.Value) effects.Value {
	if progress == 1 || to.Kind != t.from.Kind {
		return to
	}
	if to.Kind.IsCompound() {
		return effects.MixCompound(t.from, to, progress)
	}
	mix := func(a, b float64) float64 { return a + (b-a)*progress }
	to.Num = mix(t.from.Num, to.Num)
	if t.param.Type == effects.TypeInt {
		to.Num = math.Round(to.Num)
	}
	to.Vec = slices.Clone(to.Vec)
	for i := range min(len(to.Vec), len(t.from.Vec)) {
		to.Vec[i] = mix(t.from.Vec[i], to.Vec[i])
	}
	return to
}
