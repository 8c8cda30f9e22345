package player

import (
	"math"
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/plan"
)

// morph makes the picture's values follow the document's slowly.
type morph struct {
	glides   map[graph.NodeID]map[string]*glide // nil when there is no morph
	start    time.Time                          // zero until the plan for the new values runs
	duration time.Duration
}

// glide is one value on its way.
type glide struct {
	from, shown effects.Value
	whole       bool
}

// begin starts from what is on show, which is before's values or else those of an unfinished morph.
func (m *morph) begin(before *graph.Document, scene Scene, duration time.Duration) {
	earlier := m.glides
	*m = morph{glides: map[graph.NodeID]map[string]*glide{}, duration: duration}
	for id, n := range scene.Doc.Nodes {
		was := before.Nodes[id]
		def, ok := scene.Catalog.Lookup(n.Effect)
		if !ok || was == nil || was.Effect != n.Effect {
			continue
		}
		m.glides[id] = map[string]*glide{}
		for i := range def.Params {
			p := &def.Params[i]
			from := was.Value(p)
			if g := earlier[id][p.Name]; g != nil {
				from = g.shown
			}
			if len(p.Choices) == 0 && (from.Kind == effects.NumberKind || from.Kind == effects.VectorKind) && !from.Equal(n.Value(p)) {
				m.glides[id][p.Name] = &glide{from: from, shown: from, whole: p.Type == effects.TypeInt}
			}
		}
	}
}

// changes returns the values for a frame. They head for what the document now holds, so an edit on the way counts.
func (m *morph) changes(l *loader, now time.Time) (changes []plan.Change) {
	if m.glides == nil || l.next != nil {
		return nil
	}
	if m.start.IsZero() {
		m.start = now
	}
	progress := 1.0
	if gone := now.Sub(m.start); gone < m.duration {
		progress = graph.Smooth.Progress(gone.Seconds() / m.duration.Seconds())
	}
	for id, n := range l.params {
		slot := &l.plan.Slots[id]
		if g := m.glides[n.ID][slot.Name]; g != nil && !slot.Structural {
			g.shown = g.towards(slot.Of(n.Values), progress)
			change := slot.Read(id, n)
			change.Value = g.shown
			changes = append(changes, change)
		}
	}
	if progress == 1 {
		m.glides = nil
	}
	return changes
}

func (g *glide) towards(to effects.Value, progress float64) effects.Value {
	if progress == 1 || to.Kind != g.from.Kind {
		return to
	}
	mix := func(a, b float64) float64 { return a + (b-a)*progress }
	if to.Num = mix(g.from.Num, to.Num); g.whole {
		to.Num = math.Round(to.Num)
	}
	to.Vec = slices.Clone(to.Vec)
	for i := range min(len(to.Vec), len(g.from.Vec)) {
		to.Vec[i] = mix(g.from.Vec[i], to.Vec[i])
	}
	return to
}

// params yields the slot of each parameter in the loaded plan, with its node.
func (l *loader) params(yield func(plan.SlotID, *graph.Node) bool) {
	for i := range l.plan.Nodes {
		n := l.doc.Nodes[l.plan.Nodes[i].ID]
		for _, id := range l.plan.Nodes[i].Params {
			if n != nil && !yield(id, n) {
				return
			}
		}
	}
}

// staged yields the slots that recalling a scene would change. A tuned plan keeps them live, so that
// a recall has no need of another.
func (l *loader) staged(yield func(plan.SlotID) bool) {
	if len(l.doc.Scenes) == 0 {
		return
	}
	for id, n := range l.params {
		slot, differs := &l.plan.Slots[id], false
		for _, values := range n.Scenes {
			differs = differs || !slot.Of(values).Equal(slot.Of(n.Values))
		}
		if differs && !slot.Structural && slot.Default.Kind != effects.FileKind && !yield(id) {
			return
		}
	}
}
