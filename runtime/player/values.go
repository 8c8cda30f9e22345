package player

import (
	"cmp"
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/plan"
)

// loadedPlan is the general plan that the engine draws.
type loadedPlan struct {
	generalPlan
	// doc is the document that the plan draws once it has the pending changes. It has the structure of the
	// document that was planned, and newer values.
	doc      *graph.Document
	pending  []plan.Change // to be sent with the next frame
	edited   bool          // pending holds an edit, and not just the end of a pulse
	drawn    bool          // it has drawn a frame
	outdated bool          // a new plan is needed even if the request stays the same

	shown  *graph.Document // doc with the values that hold for the next frame only; nil if there are none
	scenes sceneChanges
}

// sceneChanges remembers the slots that scenes change through links, since finding them takes a linking for each scene.
type sceneChanges struct {
	seen, source *graph.Document // the document of the last frame, and the one that the slots were found for
	slots        []plan.SlotID
}

// unseen reports whether a frame would show a plan or a value that no frame has shown.
func (l *loadedPlan) unseen() bool { return !l.drawn || l.edited }

// followEdits queues the request's new values for the next frame. It reports false if the request needs a new plan.
func (m *machine) followEdits() bool {
	l := m.loaded
	if m.failures.retryChanged(m.request) {
		l.outdated = true
	}
	if !m.applyDocument(m.request.Doc) || l.outdated || m.request.Catalog != l.request.Catalog || !l.shows(m.request) {
		return false
	}
	m.failures.planned.Doc = m.request.Doc
	return true
}

// followValues gives the old plan the values that have changed since the last turn, while a new plan compiles.
// Values that changed in the very edit that needs the new plan wait for it, so that no frame shows half of an edit.
func (m *machine) followValues() {
	if m.next.lastDoc != m.request.Doc {
		m.applyDocument(m.loaded.withValueEdits(m.next.lastDoc, m.request.Doc))
		m.next.lastDoc = m.request.Doc
	}
}

// applyDocument queues the changes that make the loaded plan draw doc. It reports false, and queues nothing, if doc
// differs in more than its values.
func (m *machine) applyDocument(doc *graph.Document) bool {
	l := m.loaded
	changes, ok := l.plan.Changes(l.doc, doc)
	if !ok {
		return false
	}
	if len(changes) > 0 {
		l.pending = append(l.pending, changes...)
		l.edited = true
		m.recovery.noteEdits(l.doc, doc)
	}
	l.doc = doc
	return true
}

// shows reports whether the plan has a watchpoint on every node that a request looks at.
func (l *loadedPlan) shows(r Request) bool {
	unwatched := func(id graph.NodeID) bool { return l.watchpoints[id] == nil && r.Doc.Nodes[id] != nil }
	return !slices.ContainsFunc(r.viewedNodes(), unwatched)
}

// withValueEdits returns the plan's document with the values and drivers of the nodes that were edited between two
// other documents. It leaves out every edit that would need a new plan.
func (l *loadedPlan) withValueEdits(before, after *graph.Document) *graph.Document {
	if before == after {
		return l.doc
	}
	doc := *l.doc
	doc.Nodes = maps.Clone(doc.Nodes)
	if before.Tone != after.Tone {
		doc.Tone = after.Tone
	}
	for _, planned := range l.plan.Nodes {
		id := planned.Path.Canvas()
		old := doc.Nodes[id]
		edited := after.Nodes[id]
		if old == nil || edited == nil || edited == before.Nodes[id] || edited.Effect != old.Effect {
			continue
		}
		n := *old
		n.Drivers = edited.Drivers
		n.Values = map[string]effects.Value{}
		maps.Copy(n.Values, edited.Values)
		for _, param := range planned.Params {
			if slot := &l.plan.Slots[param]; slot.Structural {
				n.Values[slot.Name] = slot.Of(old.Values)
			}
		}
		doc.Nodes[n.ID] = &n
	}
	return &doc
}

// takeChanges returns the changes for a frame: those that are pending, then extra, and then true for each pulsed
// parameter. The changes that end the pulses and undo showValues are left pending for the next frame.
func (l *loadedPlan) takeChanges(extra []plan.Change, pulses []Param) []plan.Change {
	changes := slices.Concat(l.pending, extra)
	l.pending = nil
	l.edited = false
	for _, p := range pulses {
		n := l.doc.Nodes[p.Node]
		if n == nil {
			continue
		}
		// The switch of a camera is structural, so that nothing but a press of that very button can turn it on.
		if release, ok := l.plan.Set(n, p.Name); ok && l.plan.Slots[release.Slot].Structural {
			changes = append(changes, plan.Change{Slot: release.Slot, Value: effects.Bool(true)})
			l.pending = append(l.pending, release)
			continue
		}
		pressed, _ := l.show(map[Param]effects.Value{p: effects.Bool(true)})
		changes = append(changes, pressed...)
	}
	if l.shown != nil {
		undo, _ := l.plan.Changes(l.shown, l.doc) // It needs no new plan, since the opposite step did not.
		l.pending = append(l.pending, undo...)
		l.shown = nil
	}
	return changes
}

// showValues returns the changes that give some parameters other values in the next frame only, with all that is linked
// to them. It deletes from the map the values that would take a new plan.
func (l *loadedPlan) showValues(values map[Param]effects.Value) []plan.Change {
	for id, n := range l.params {
		if slot := &l.plan.Slots[id]; slot.Structural {
			delete(values, Param{n.ID, slot.Name})
		}
	}
	changes, ok := l.show(values)
	if ok {
		return changes
	}
	maps.DeleteFunc(values, func(p Param, v effects.Value) bool {
		_, ok := l.plan.Changes(l.doc, withValues(l.doc, map[Param]effects.Value{p: v}))
		return !ok
	})
	changes, _ = l.show(values)
	return changes
}

// show is like showValues, but does nothing and reports false if any of the values would take a new plan.
func (l *loadedPlan) show(values map[Param]effects.Value) ([]plan.Change, bool) {
	before := cmp.Or(l.shown, l.doc)
	after := withValues(before, values)
	changes, ok := l.plan.Changes(before, after)
	if ok {
		l.shown = after
	}
	return changes, ok
}

// withValues returns a document in which some parameters have other values.
func withValues(source *graph.Document, values map[Param]effects.Value) *graph.Document {
	doc := *source
	doc.Nodes = maps.Clone(doc.Nodes)
	for p, v := range values {
		n := doc.Nodes[p.Node]
		if n == nil {
			continue
		}
		if n == source.Nodes[p.Node] {
			n = new(*n)
			n.Values = maps.Clone(n.Values)
			doc.Nodes[p.Node] = n
		}
		nilmap.Put(&n.Values, p.Name, v)
	}
	return &doc
}

// params yields the slot of each parameter in the plan, with its node.
func (l *loadedPlan) params(yield func(plan.SlotID, *graph.Node) bool) {
	for i := range l.plan.Nodes {
		n := l.doc.Nodes[l.plan.Nodes[i].Path.Canvas()]
		for _, id := range l.plan.Nodes[i].Params {
			if n != nil && !yield(id, n) {
				return
			}
		}
	}
}

// sceneSlots yields the slots that recalling one of the document's scenes would change.
func (l *loadedPlan) sceneSlots(yield func(plan.SlotID) bool) {
	if len(l.doc.Scenes) == 0 {
		return
	}
	for _, id := range l.linkedSceneSlots() {
		if !yield(id) {
			return
		}
	}
	for id, n := range l.params {
		slot := &l.plan.Slots[id]
		differs := false
		for scene, values := range n.Scenes {
			differs = differs || n.Recalls(scene, slot.Name) && !slot.Of(values).Equal(slot.Of(n.Values))
		}
		if differs && !slot.Structural && slot.Default.Kind != effects.FileKind && !yield(id) {
			return
		}
	}
}

// linkedSceneSlots lists the slots that recalling a scene would change by way of links. While a value is being dragged,
// it gives the list from before the drag.
func (l *loadedPlan) linkedSceneSlots() []plan.SlotID {
	s := &l.scenes
	settled := s.seen == l.doc || s.seen == nil
	s.seen = l.doc
	if !l.plan.HasLinks() || !settled || s.source == l.doc {
		return s.slots
	}
	s.source = l.doc
	s.slots = nil
	for _, id := range l.doc.SceneIDs() {
		recalled, _ := graph.RecallScene{ID: id}.Apply(l.doc) // The scene exists.
		changes, _ := l.plan.Changes(l.doc, recalled)
		for _, c := range changes {
			if c.Patch == nil {
				s.slots = append(s.slots, c.Slot)
			}
		}
	}
	return s.slots
}
