// Package live brings sound, MIDI and OSC to a document: as the inputs of each frame, and as events for the editor.
//
// A Track is an audio file, and gives the same inputs every time. A Hub manages the devices.
package live

import (
	"context"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/plan"
)

// maxEvents is how many events are kept while the window does not collect them. The oldest are dropped.
const maxEvents = 1024

// Hub manages the devices, which may come and go. Its methods may be called from any goroutine,
// and only Close blocks. MIDI devices are opened only while something uses them, because on Windows other
// programs cannot open them meanwhile.
type Hub struct {
	drivers     Drivers
	changed     func()
	scanNow     chan struct{}
	feedbackNow chan struct{}
	stop        context.CancelFunc
	workers     sync.WaitGroup

	mu           sync.Mutex
	status       Status
	events       []Event
	needs        needs
	planned      planNeeds
	learnedAt    time.Time // when a Learn last ended
	keyboard     keyboard
	oscValues    map[string]float64
	knobs        knobs
	taps         beatTimes
	clock        midiClock
	heard        heardTempo
	feedback     Feedback
	feedbackPort Port // the MIDI output for it; the zero Port for none
	inputLog     inputLog
	track        *Track
	playhead     playhead
	analyser     analyser

	clips clipSounds

	// Only the goroutine that runs scanDevices uses these.
	ports      map[string]*openPort // by Port.ID
	input      Stream
	inputName  string
	speaker    Stream
	oscServer  io.Closer
	oscAddress string
	decoding   decoding
}

// NewHub returns a hub with everything off. changed is called, on any goroutine, when there is a new
// Status, an Event, or a note, knob or OSC value to draw.
func NewHub(drivers Drivers, changed func()) *Hub {
	ctx, stop := context.WithCancel(context.Background())
	h := &Hub{
		drivers: drivers, changed: changed, scanNow: make(chan struct{}, 1), stop: stop,
		oscValues: map[string]float64{}, ports: map[string]*openPort{}, feedbackNow: make(chan struct{}, 1),
		clips: clipSounds{totals: plan.RunningTotals{}},
	}
	h.workers.Go(func() { h.scanDevices(ctx) })
	h.workers.Go(func() { h.sendFeedback(ctx) })
	return h
}

// Close closes every device.
func (h *Hub) Close() {
	h.stop()
	h.workers.Wait()
}

// Set replaces the settings. Start from Status().Settings.
func (h *Hub) Set(s Settings) {
	h.update(func() bool {
		was := h.status.Settings
		h.status.Settings = s
		if s.FollowClock != was.FollowClock || s.FollowSound != was.FollowSound {
			h.status.BPM = 0
			h.heard = heardTempo{}
		}
		if s != was {
			h.requestScan()
		}
		return s != was
	})
}

// Learn starts or cancels a wait for the next knob, note or OSC message, which then comes as an Event.
// The window remembers which parameter or scene it is for. OSC is received only if it is switched on.
func (h *Hub) Learn(on bool) {
	h.update(func() bool {
		was := h.status.Learning
		h.status.Learning = on
		if on != was {
			h.requestScan()
		}
		return on != was
	})
}

// Status returns the latest state.
func (h *Hub) Status() Status {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.status
}

// HasEvents reports whether any events wait to be collected.
func (h *Hub) HasEvents() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.events) > 0
}

// Events returns what has happened since the last call. Call it in every frame of the window.
func (h *Hub) Events() []Event {
	h.mu.Lock()
	defer h.mu.Unlock()
	events := h.events
	h.events = nil
	return events
}

// Heard reports whether a driver is a knob or an OSC address that has sent a value.
func (h *Hub) Heard(driver expr.Expr) (heard bool) {
	if _, stacked := driver.(expr.Formula); stacked {
		return false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	switch modulator := expr.ModulatorOf(driver).(type) {
	case expr.Knob:
		_, heard = h.knobs.levels[modulator]
	case expr.Address:
		_, heard = h.oscValues[string(modulator)]
	}
	return heard
}

// Frame returns the inputs for the frame that is drawn now, and keeps the speakers in step with it. If that frame is
// late, the clock's Offset says by how many frames, and the speakers go on from there.
func (h *Hub) Frame(clock plan.Clock, playing bool) *expr.Inputs {
	h.mu.Lock()
	h.playhead.follow(sampleAt(clock), playing)
	h.mu.Unlock()
	clock.Offset = 0
	in := h.Inputs(clock)
	h.clips.follow(clock, in)
	return in
}

// Inputs returns the inputs for a frame that is not heard.
func (h *Hub) Inputs(clock plan.Clock) *expr.Inputs {
	in := &expr.Inputs{OSC: map[string]float64{}}
	h.update(func() (again bool) {
		in.Notes, again = h.keyboard.notes(time.Now())
		in.Knobs = maps.Clone(h.knobs.levels)
		in.ClockCount = h.keyboard.ticks
		for address, v := range h.oscValues {
			if h.readsOSC(address) {
				in.OSC[address] = v
			}
		}
		switch {
		case h.inputLog.end() > 0:
			in.Sound = h.analyser.analyse(centred(h.inputLog.latest(analysedSamples)))
		case h.track != nil && !h.status.Listen:
			in.Sound = h.track.Inputs(clock).Sound
		}
		return again
	})
	return in
}

// update runs change with the lock held. If change returns true, it then calls the hub's changed function.
func (h *Hub) update(change func() bool) {
	h.mu.Lock()
	changed := change()
	h.mu.Unlock()
	if changed {
		h.changed()
	}
}

// emit queues an event. The caller holds the lock.
func (h *Hub) emit(e Event) {
	h.events = append(h.events, e)
	if len(h.events) > maxEvents {
		h.events = slices.Delete(h.events, 0, 1)
	}
}

// learn offers a control to a Learn, and reports whether one was waiting. The caller holds the lock.
func (h *Hub) learn(modulator expr.Modulator, note int) bool {
	if !h.status.Learning {
		return false
	}
	h.status.Learning = false
	h.learnedAt = time.Now()
	h.emit(Event{Learned: modulator, Note: note})
	return true
}
