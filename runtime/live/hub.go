// Package live brings sound, MIDI and OSC to a document: as the inputs of each frame, and as events for the editor.
//
// A Track is an audio file, and gives the same inputs every time. A Hub is the devices.
package live

import (
	"context"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/plan"
)

// Settings are what the user has switched on. They belong to the sitting, not to the document, so that
// opening a file never opens a microphone or a port. The zero Settings has everything off.
type Settings struct {
	Listen bool   // take sound from an input, in place of the document's audio file
	Input  string // one of Status.Inputs; "" for the system's default
	// Browse keeps Status.Inputs up to date even while not listening. Set it while they are on show.
	Browse bool
	Mute   bool // keep the audio file out of the speakers

	OSC bool
	// OSCAddress is a port, which is then on loopback, or host:port, such as 0.0.0.0:9000 for every
	// network. "" is DefaultOSCAddress.
	OSCAddress string

	FollowClock bool // let MIDI clock give the tempo
	Beats       int  // to a loop, for a tempo that is tapped or followed; 0 is DefaultBeats
}

// Status is the state of the devices. Nothing in it is modified once published.
type Status struct {
	Settings
	Learning bool

	MIDI      []string // the names of the MIDI devices that are plugged in
	MIDIFault string   // why MIDI is unavailable, or why a device cannot be read

	Inputs     []string // the names of the audio inputs, while Settings.Browse or Listen is set
	Listening  bool     // sound is coming in
	InputFault string   // why not, though Listen is set; it is tried again until it works

	TrackSeconds float64 // the length of the document's audio file; 0 until it is decoded
	TrackFault   string  // why it, or its latest version, cannot be
	SpeakerFault string  // why it cannot be heard; it drives the picture all the same

	OSCListening string // the address that OSC is received on; "" for none
	OSCFault     string

	BPM float64 // as last tapped or followed; 0 for none
}

// Event is something that the window must act on. Exactly one of Learned, Recall and Loop is set.
type Event struct {
	// Learned ends a Learn. It is a knob, a channel's notes or an OSC address, over the whole range and
	// ready for graph.SetDriver. If its Source is graph.MIDI, its Channel and Note are also what a scene needs.
	Learned graph.Driver
	Note    int
	// Recall is a scene whose MIDI note was struck: recall it as for its key.
	Recall graph.SceneID
	// Loop is a new loop length in seconds, from a tempo: apply graph.SetLoop.
	Loop float64
}

// maxEvents bounds the events that wait for a window that is not looking.
const maxEvents = 64

// Hub looks after the devices, which may come and go. Its methods may be called from any goroutine,
// and only Close blocks. MIDI devices are opened only while something uses them, as other programs
// may then be unable to.
type Hub struct {
	drivers Drivers
	changed func()
	kick    chan struct{}
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu       sync.Mutex
	status   Status
	events   []Event
	needs    needs
	learned  time.Time // when a Learn last ended
	keyboard keyboard
	osc      map[string]float64
	tempo    tempo
	heard    []byte // the latest of the audio input, at most analysedBytes; nil while there is none
	track    *Track
	playhead playhead
	analyser analyser

	// The keeping goroutine's own:
	ports     map[string]*openPort
	input     Stream
	inputName string
	speaker   Stream
	server    io.Closer
	serving   string
	decoding  decoding
}

// needs is what a document takes from a hub.
type needs struct {
	doc       *graph.Document
	readsMIDI bool // its effects do
	midi      bool
	audio     string
	addresses map[string]bool
}

// NewHub returns a hub with everything off. changed is called, on any goroutine, when there is a new
// Status, an Event, or a note, knob or OSC value to draw.
func NewHub(drivers Drivers, changed func()) *Hub {
	ctx, stop := context.WithCancel(context.Background())
	h := &Hub{
		drivers: drivers, changed: changed, kick: make(chan struct{}, 1), stop: stop,
		osc: map[string]float64{}, ports: map[string]*openPort{},
	}
	h.workers.Go(func() { h.keep(ctx) })
	return h
}

// Close lets go of every device.
func (h *Hub) Close() {
	h.stop()
	h.workers.Wait()
}

// Set replaces the settings. Start from Status().Settings.
func (h *Hub) Set(s Settings) {
	h.update(func() bool {
		was := h.status.Settings
		if h.status.Settings = s; s.Beats != was.Beats && h.status.BPM > 0 {
			h.announceTempo(h.status.BPM)
		}
		if s.FollowClock != was.FollowClock {
			h.tempo = tempo{}
		}
		return h.rouse(s != was)
	})
}

// Learn starts or cancels a wait for the next knob, note or OSC message, which then comes as an Event.
// The window remembers what it is for. OSC is heard only if it is on.
func (h *Hub) Learn(on bool) {
	h.update(func() bool {
		was := h.status.Learning
		h.status.Learning = on
		return h.rouse(on != was)
	})
}

// Status returns the latest state.
func (h *Hub) Status() Status {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.status
}

// Events returns, once, what has happened since the last call. Call it in every frame of the window.
func (h *Hub) Events() []Event {
	h.mu.Lock()
	defer h.mu.Unlock()
	events := h.events
	h.events = nil
	return events
}

// Heard reports whether a driver is a knob or an OSC address that has sent a value.
func (h *Hub) Heard(d graph.Driver) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	_, turned := h.keyboard.knobs[plan.Knob{Channel: d.Channel, Control: d.Control}]
	_, sent := h.osc[d.Address]
	return d.Source == graph.Knob && turned || d.Source == graph.OSC && sent
}

// Follow is for the player: it says which document is playing, and whether its effects read MIDI.
func (h *Hub) Follow(doc *graph.Document, readsMIDI bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if doc == h.needs.doc && readsMIDI == h.needs.readsMIDI {
		return
	}
	n := needs{doc: doc, readsMIDI: readsMIDI, midi: readsMIDI, audio: doc.Audio, addresses: map[string]bool{}}
	for _, node := range doc.Nodes {
		for _, d := range node.Drivers {
			if n.midi = n.midi || d.Source == graph.MIDI || d.Source == graph.Knob; d.Source == graph.OSC {
				n.addresses[d.Address] = true
			}
		}
	}
	for _, scene := range doc.Scenes {
		n.midi = n.midi || scene.Channel != 0
	}
	h.rouse(n.midi != h.needs.midi || n.audio != h.needs.audio)
	h.needs = n
}

// Frame is for the player: it returns the inputs for the frame that is drawn now, and keeps the speakers in step with it.
func (h *Hub) Frame(clock plan.Clock, playing bool) *plan.Inputs {
	in := &plan.Inputs{OSC: map[string]float64{}}
	h.update(func() (again bool) {
		in.Notes, again = h.keyboard.notes(time.Now())
		in.Knobs, in.ClockCount = maps.Clone(h.keyboard.knobs), h.keyboard.ticks
		for address := range h.needs.addresses {
			if v, ok := h.osc[address]; ok {
				in.OSC[address] = v
			}
		}
		h.playhead.follow(sampleAt(clock), playing)
		switch {
		case h.heard != nil:
			in.Sound = h.analyser.analyse(centred(h.heard))
		case h.track != nil && !h.status.Listen:
			in.Sound = h.track.Inputs(clock).Sound
		}
		return again
	})
	return in
}

// update runs change under the lock, and tells of it if it reports true.
func (h *Hub) update(change func() bool) {
	h.mu.Lock()
	news := change()
	h.mu.Unlock()
	if news {
		h.changed()
	}
}

// rouse has the devices looked at now, if needed, which it returns.
func (h *Hub) rouse(needed bool) bool {
	if needed {
		select {
		case h.kick <- struct{}{}:
		default:
		}
	}
	return needed
}

// emit and learn need the lock.
func (h *Hub) emit(e Event) {
	if h.events = append(h.events, e); len(h.events) > maxEvents {
		h.events = slices.Delete(h.events, 0, 1)
	}
}

// learn offers a control to a Learn, and reports whether one was waiting.
func (h *Hub) learn(d graph.Driver, note int) bool {
	if !h.status.Learning {
		return false
	}
	h.status.Learning, h.learned, d.Max = false, time.Now(), 1
	h.emit(Event{Learned: d, Note: note})
	return true
}
