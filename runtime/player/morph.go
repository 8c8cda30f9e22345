package player

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/plan"
)

// Morph says how the picture goes to the values of another document.
type Morph struct {
	Seconds float64
	Quantum graph.Quantum // While playing, the morph waits for the start of this.
	// From has the values to start from, where those are not the ones that the old document holds.
	From map[Param]effects.Value
}

// morph moves the picture's values slowly to the document's.
type morph struct {
	tweens   map[Param]*tween // nil when there is no morph
	start    time.Time        // zero until its beat has come, and the plan for the new values runs
	duration time.Duration
	quantum  graph.Quantum // that it still waits for
	fresh    bool          // It has started, and no frame has been told so.
}

// tween is the interpolation of one value.
type tween struct {
	from    effects.Value
	current effects.Value // as of the last frame
	param   *effects.Param
	steps   bool // It is only held until the morph starts.
}

func (m *morph) active() bool { return m.tweens != nil }

func (m *morph) started() bool { return m.active() && !m.start.IsZero() }

func (m *morph) waits() bool { return m.active() && m.quantum != graph.AtOnce }

// morphWaits reports whether a morph must still wait for its beat in the frame that is drawn at a time.
func (m *machine) morphWaits(now time.Time) bool {
	p := &m.playhead
	if !m.morph.waits() {
		return false
	}
	if m.playing && !p.due.IsZero() {
		doc := m.loaded.doc
		next := p.frame + 1 + p.framesToDrop(m.pace(), now)
		beat := func(frame int) float64 { return doc.Timeline.Tempo.Beat(float64(frame) / p.fps) }
		if next < lapOf(doc).end && !m.morph.quantum.Starts(doc.Timeline.Tempo, beat(p.frame), beat(next)) {
			return true
		}
	}
	m.morph.quantum = graph.AtOnce
	return false
}

// takeRecall returns what a frame is to be told of the morph.
func (m *morph) takeRecall() expr.Recall {
	if !m.fresh {
		return expr.Recall{}
	}
	m.fresh = false
	return expr.Recall{Starts: true, Seconds: m.duration.Seconds()}
}

func (m *morph) moves(p Param) bool { return m.tweens[p] != nil }

// begin starts a morph to a request's values. It starts from what the picture shows, which is the values of before,
// or those of a morph that has not finished.
func (m *morph) begin(before *graph.Document, r Request, to Morph) {
	earlier := m.tweens
	*m = morph{tweens: map[Param]*tween{}, duration: seconds(to.Seconds), quantum: to.Quantum}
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
			if shown, ok := to.From[Param{id, p.Name}]; ok {
				from = shown
			}
			if !from.Equal(n.Value(p)) && from.Kind != effects.FileKind {
				m.tweens[Param{id, p.Name}] = &tween{from: from, current: from, param: p, steps: !blends(n, p, from)}
			}
		}
	}
}

// blends reports whether the values between from and what a node holds are a way from one picture to the other.
func blends(n *graph.Node, p *effects.Param, from effects.Value) bool {
	if n.Effect == effects.SwitchID && p.Name == effects.SwitchIndex {
		to := n.Value(p).Num
		areNeighbours := math.Ceil(max(from.Num, to))-math.Floor(min(from.Num, to)) <= 1
		return areNeighbours && n.Values[effects.SwitchCrossfade].Num > 0
	}
	numeric := from.Kind == effects.NumberKind || from.Kind == effects.VectorKind || from.Kind.IsCompound()
	return numeric && len(p.Choices) == 0
}

// changes returns the values for a frame. They move towards what the document holds now, so an edit on the way
// counts. A morph that has not started stays at its beginning while it is held.
func (m *morph) changes(l *loadedPlan, held bool, now time.Time) []plan.Change {
	if !m.active() {
		return nil
	}
	if m.start.IsZero() && !held {
		m.start = now
		m.fresh = true
		maps.DeleteFunc(m.tweens, func(_ Param, t *tween) bool { return t.steps })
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
	if t.steps {
		return t.from
	}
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
