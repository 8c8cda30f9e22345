package player

import (
	"maps"
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

const (
	// settling is how long after its last change a value counts as being moved by hand.
	settling = 3 * time.Second
	// patience is how long a new plan must stand before it is worth tuning.
	patience = 300 * time.Millisecond
)

// booster keeps a tuned plan beside the loader's general one, and makes a new one in the background
// whenever it could do better. A value that is being moved stays live in it; touching any other goes
// back to the general plan at once.
type booster struct {
	planner plan.Planner // the building goroutine's
	general *plan.Plan   // what all else here is about
	since   time.Time    // when that was loaded
	failed  bool         // it will not be tuned

	barred   *effects.Catalog          // one whose tuned shaders have killed the engine
	touched  map[plan.SlotID]time.Time // when each slot last changed
	loaded   *boost                    // nil if the engine has none
	building *boost
}

// boost is a tuned plan.
type boost struct {
	plan.Tuning
	general *plan.Plan
	asOf    time.Time
	ready   chan struct{}
	plan    *plan.Plan // once ready; nil if it could not be made
	taps    map[graph.NodeID][]plan.Tap
}

// built returns a channel that fires when a tuned plan is waiting to be loaded.
func (b *booster) built() <-chan struct{} {
	if b.building == nil {
		return nil
	}
	return b.building.ready
}

// giveUp stays with the general plan until there is a new one.
func (b *booster) giveUp() { b.loaded, b.failed = nil, true }

// choose returns the tuned plan to draw the next frame with, or nil for the general one.
func (b *booster) choose(engine *host.Process, l *loader, w wishes, changes []plan.Change) *boost {
	now := time.Now()
	if l.plan != b.general {
		b.general, b.since, b.failed, b.loaded, b.touched = l.plan, now, false, nil, map[plan.SlotID]time.Time{}
	}
	if w.reset {
		b.loaded = nil
	}
	for _, c := range changes {
		b.touched[c.Slot] = now
	}
	b.collect(engine)
	want := plan.Tuning{Live: map[plan.SlotID]bool{}, Shown: []graph.NodeID{w.scene.View, w.scene.Compare}}
	for slot, at := range b.touched {
		if now.Sub(at) < settling {
			want.Live[slot] = true
		}
	}
	for slot := range l.staged {
		want.Live[slot] = true
	}
	if b.loaded != nil && !b.serves(b.loaded, want) {
		b.loaded = nil
	}
	// While paused only a drag draws frames, so only a drag is worth compiling for.
	worthwhile := w.playing && now.Sub(b.since) > patience || len(changes) > 0 && !w.playing
	if worthwhile && b.building == nil && !b.failed && b.barred != w.scene.Catalog && l.next == nil && (b.loaded == nil || w.playing && !maps.Equal(b.loaded.Live, want.Live)) {
		b.build(engine, l, want)
	}
	if w.scene.Inspect != "" {
		return nil // its passes are the author's, as they were written
	}
	return b.loaded
}

// serves reports whether a tuned plan still draws the right pictures.
func (b *booster) serves(t *boost, want plan.Tuning) bool {
	for slot, at := range b.touched {
		if at.After(t.asOf) && !t.Live[slot] {
			return false
		}
	}
	return t.general == b.general && slices.Equal(t.Shown, want.Shown)
}

// collect loads a plan that has been built, if it is still of use.
func (b *booster) collect(engine *host.Process) {
	select {
	case <-b.built():
	default:
		return
	}
	t := b.building
	if b.building = nil; !b.serves(t, t.Tuning) {
		return
	}
	if t.plan == nil {
		b.giveUp()
	} else if _, err := engine.LoadPrepared(1); err != nil {
		b.giveUp()
	} else {
		b.loaded = t
	}
}

func (b *booster) build(engine *host.Process, l *loader, tuning plan.Tuning) {
	t := &boost{Tuning: tuning, general: b.general, asOf: time.Now(), ready: make(chan struct{})}
	b.building = t
	doc, catalog, opts := l.doc, l.planned, l.options
	opts.Tune = &t.Tuning
	go func() {
		defer close(t.ready)
		if p, _ := b.planner.Compile(doc, catalog, opts); p != nil && p.Tuned {
			if err := engine.Prepare(1, p); err == nil {
				t.plan, t.taps = p, tapsByNode(p)
			}
		}
	}()
}
