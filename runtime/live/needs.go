package live

import (
	"maps"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/plan"
)

// midiInputs are the dependencies that need the MIDI devices to be open.
const midiInputs = expr.OnNotes | expr.OnKnobs

// needs is what a document uses of a hub.
type needs struct {
	doc       *graph.Document
	cues      map[graph.Trigger]graph.Cue // by their notes
	midi      bool                        // a driver or a cue uses MIDI
	audio     string                      // the path of its audio file
	addresses map[string]bool             // the OSC addresses of its drivers
}

// Follow tells the hub which document is playing.
func (h *Hub) Follow(doc *graph.Document) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if doc == h.needs.doc {
		return
	}
	n := needs{doc: doc, audio: doc.Audio, addresses: map[string]bool{}}
	for _, node := range doc.Nodes {
		for _, driver := range node.Drivers {
			n.midi = n.midi || driver.Reads().Has(midiInputs)
			if address, ok := expr.ModulatorOf(driver).(expr.Address); ok {
				n.addresses[string(address)] = true
			}
		}
	}
	for cue, trigger := range doc.Cues() {
		note := graph.Trigger{Channel: trigger.Channel, Note: trigger.Note}
		if _, taken := n.cues[note]; note.Channel != 0 && !taken {
			nilmap.Put(&n.cues, note, cue)
			n.midi = true
		}
	}
	if n.midi != h.needs.midi || n.audio != h.needs.audio {
		h.requestScan()
	}
	h.needs = n
}

// planNeeds is what a plan uses of a hub. Only the plan shows what effects and formulas read, and what the drivers
// inside components do.
type planNeeds struct {
	plan      *plan.Plan
	drivers   map[plan.SlotID][]plan.Driver // of each slot that follows MIDI or OSC, with the changes so far
	midi      bool
	addresses map[string]bool
}

// FollowPlan tells the hub which plan draws the next frame, and the changes that come with that frame. The hub then
// supplies the MIDI and the OSC that the plan reads, and plays its clips on the speakers.
func (h *Hub) FollowPlan(p *plan.Plan, changes []plan.Change) {
	h.mu.Lock()
	usedMIDI := h.planned.midi
	h.planned.follow(p, changes)
	rescan := h.planned.midi != usedMIDI
	h.mu.Unlock()
	clipsChanged := h.clips.followPlan(p, changes)
	if rescan || clipsChanged {
		h.requestScan()
	}
}

func (n *planNeeds) follow(p *plan.Plan, changes []plan.Change) {
	changed := p != n.plan
	if changed {
		*n = planNeeds{plan: p}
		for id := range p.Slots {
			n.setDrivers(plan.SlotID(id), p.Slots[id].Drivers)
		}
	}
	for _, c := range changes {
		if c.Patch == nil {
			changed = n.setDrivers(c.Slot, c.Drivers) || changed
		}
	}
	if changed {
		n.summarise()
	}
}

// setDrivers records the drivers of a slot, and reports whether they or those before them follow MIDI or OSC.
func (n *planNeeds) setDrivers(slot plan.SlotID, drivers []plan.Driver) bool {
	isLive := func(d plan.Driver) bool { return d.Reads.Has(midiInputs | expr.OnOSC) }
	if slices.ContainsFunc(drivers, isLive) {
		nilmap.Put(&n.drivers, slot, drivers)
		return true
	}
	_, wasLive := n.drivers[slot]
	delete(n.drivers, slot)
	return wasLive
}

// summarise works out midi and addresses from the drivers and from the plan.
func (n *planNeeds) summarise() {
	var direct expr.Program // It holds only the drivers' terms, so that it can list their addresses.
	n.midi = n.plan.ReadsMIDI()
	for _, d := range slices.Concat(slices.Collect(maps.Values(n.drivers))...) {
		n.midi = n.midi || d.Reads.Has(midiInputs)
		direct.Terms = append(direct.Terms, d.Term)
	}
	n.addresses = map[string]bool{}
	for _, address := range slices.Concat(direct.Addresses(), n.plan.Links.Addresses()) {
		n.addresses[address] = true
	}
}

// readsOSC reports whether the document or its plan reads an OSC address. The caller holds the lock.
func (h *Hub) readsOSC(address string) bool {
	return h.needs.addresses[address] || h.planned.addresses[address]
}
