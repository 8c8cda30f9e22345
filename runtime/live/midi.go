package live

import (
	"slices"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/plan"
)

// MIDI's status bytes, and the controllers with a meaning of their own.
const (
	noteOff         = 0x80
	noteOn          = 0x90
	controlChange   = 0xB0
	programChange   = 0xC0
	channelPressure = 0xD0
	system          = 0xF0 // and above: not on a channel
	clockTick       = 0xF8 // and above: a single byte, which may come in the middle of a message
	clockStart      = 0xFA
	systemReset     = 0xFF

	allSoundOff = 120 // and above: modes of the channel, not knobs
	allNotesOff = 123 // and above: each also ends the notes
)

// midiMessage is a status byte and its data.
type midiMessage struct{ status, first, second byte }

// midiParser cuts the bytes on a wire into messages.
type midiParser struct {
	midiMessage
	waiting bool // for the second byte
}

func (p *midiParser) parse(b byte) (m midiMessage, complete bool) {
	switch kind := p.status & 0xF0; {
	case b >= clockTick:
		return midiMessage{status: b}, true
	case b >= noteOff:
		p.status, p.waiting = b, false
	case kind < noteOff || kind == system || kind == programChange || kind == channelPressure:
	case p.waiting:
		p.second, p.waiting = b, false // the status stays, as a device need not repeat it
		return p.midiMessage, true
	default:
		p.first, p.waiting = b, true
	}
	return m, false
}

// receive needs the lock. It reports whether there is anything new to draw or to tell.
func (h *Hub) receive(port *openPort, m midiMessage, now time.Time) bool {
	kb := &h.keyboard
	kind, channel, number := m.status&0xF0, int(m.status&0x0F)+1, int(m.first)
	same := func(k *key) bool { return k.port == port && k.Channel == channel && k.Key == number }
	switch {
	case m.status == clockTick:
		return h.tick(port, now)
	case m.status == clockStart:
		kb.ticks = 0
	case m.status == systemReset:
		kb.release(func(k *key) bool { return k.port == port })
	case kind == noteOn && m.second > 0:
		note := plan.Note{Channel: channel, Key: number, Velocity: int(m.second)}
		kb.keys = append(slices.DeleteFunc(kb.keys, same), &key{Note: note, port: port, struck: now})
		if kb.last[channel-1] = note; !h.learn(graph.Driver{Source: graph.MIDI, Mode: graph.Velocity, Channel: channel, Sensitivity: 1}, number) {
			h.recall(note)
		}
	case kind == noteOn || kind == noteOff:
		kb.release(same)
	case kind == controlChange && (number == allSoundOff || number >= allNotesOff):
		kb.release(func(k *key) bool { return k.port == port && k.Channel == channel })
	case kind == controlChange && number < allSoundOff:
		if kb.knobs == nil {
			kb.knobs = map[plan.Knob]float64{}
		}
		kb.knobs[plan.Knob{Channel: channel, Control: number}] = float64(m.second) / 127
		h.learn(graph.Driver{Source: graph.Knob, Channel: channel, Control: number}, 0)
	default:
		return false
	}
	return true
}

func (h *Hub) recall(note plan.Note) {
	if doc := h.needs.doc; doc != nil {
		for _, id := range doc.SceneIDs() {
			if scene := doc.Scenes[id]; scene.Channel == note.Channel && scene.Note == note.Key {
				h.emit(Event{Recall: id})
				return
			}
		}
	}
}

// keyboard is the state of all MIDI devices as one.
type keyboard struct {
	keys  []*key // oldest first
	last  [graph.MIDIChannels]plan.Note
	knobs map[plan.Knob]float64
	ticks int
}

// key is a note that is down, or that came and went between two frames, as a drum pad's does.
type key struct {
	plan.Note
	port            *openPort
	struck          time.Time
	drawn, released bool
}

func (kb *keyboard) release(chosen func(*key) bool) {
	kb.keys = slices.DeleteFunc(kb.keys, func(k *key) bool {
		k.released = k.released || chosen(k)
		return k.released && k.drawn
	})
}

// notes returns a frame's notes, and whether one of them needs another frame to be seen to end.
func (kb *keyboard) notes(now time.Time) (notes []plan.Note, again bool) {
	for _, note := range kb.last {
		if note.Channel != 0 {
			notes = append(notes, note)
		}
	}
	for _, k := range kb.keys {
		k.Down, k.Age, k.drawn = true, now.Sub(k.struck).Seconds(), true
		notes, again = append(notes, k.Note), again || k.released
	}
	kb.release(func(*key) bool { return false })
	return notes, again
}
