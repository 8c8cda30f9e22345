package live

import (
	"slices"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

// MIDI's status bytes, and the controllers with a meaning of their own.
const (
	noteOff         = 0x80
	noteOn          = 0x90
	controlChange   = 0xB0
	programChange   = 0xC0
	channelPressure = 0xD0
	system          = 0xF0 // and above: not on a channel
	songPosition    = 0xF2
	clockTick       = 0xF8 // and above: a single byte, which may come in the middle of a message
	clockStart      = 0xFA
	clockContinue   = 0xFB
	clockStop       = 0xFC
	systemReset     = 0xFF

	allSoundOff = 120 // and above: modes of the channel, not knobs
	allNotesOff = 123 // and above: each also ends the notes
)

// midiMessage is a status byte and its data.
type midiMessage struct{ status, first, second byte }

// midiParser splits a stream of MIDI bytes into messages.
type midiParser struct {
	midiMessage
	hasFirst bool // the first data byte has come, and the second has not
}

func (p *midiParser) parse(b byte) (m midiMessage, complete bool) {
	kind := p.status & 0xF0
	switch {
	case b >= clockTick:
		return midiMessage{status: b}, true
	case b >= noteOff:
		p.status = b
		p.hasFirst = false
	case kind < noteOff || kind == system && p.status != songPosition || kind == programChange:
	case kind == channelPressure:
		return midiMessage{status: p.status, first: b}, true
	case p.hasFirst:
		p.second = b
		p.hasFirst = false // the status stays, as a device need not repeat it
		return p.midiMessage, true
	default:
		p.first = b
		p.hasFirst = true
	}
	return m, false
}

// receive acts on a message, and reports whether there is anything new to draw or to show. The caller holds the lock.
func (h *Hub) receive(port *openPort, m midiMessage, now time.Time) bool {
	kb := &h.keyboard
	kind := m.status & 0xF0
	channel := int(m.status&0x0F) + 1
	number := int(m.first)
	same := func(k *key) bool { return k.port == port && k.Channel == channel && k.Key == number }
	isGesture := h.knobs.gesture(m)
	switch {
	case m.status == clockTick:
		return h.tick(port, now)
	case m.status == songPosition || m.status >= clockStart && m.status <= clockStop:
		h.transport(port, m, now)
	case m.status == systemReset:
		kb.release(func(k *key) bool { return k.port == port })
	case kind == noteOn && m.second > 0:
		note := expr.Note{Channel: channel, Key: number, Velocity: int(m.second)}
		kb.keys = append(slices.DeleteFunc(kb.keys, same), &key{Note: note, port: port, pressedAt: now})
		kb.last[channel-1] = note
		modulator := expr.Notes{Channel: channel, Mode: expr.Velocity, Sensitivity: 1}
		cue, isTrigger := h.needs.cues[graph.Trigger{Channel: channel, Note: number}]
		if !h.learn(modulator, number) && isTrigger {
			h.emit(Event{Launch: cue})
		}
	case kind == noteOn || kind == noteOff:
		kb.release(same)
	case kind == controlChange && (number == allSoundOff || number >= allNotesOff):
		kb.release(func(k *key) bool { return k.port == port && k.Channel == channel })
	case kind == controlChange && number < allSoundOff:
		knob := expr.Knob{Channel: channel, Control: number}
		h.knobs.receive(knob, m.second)
		h.learn(knob, 0)
	default:
		return isGesture
	}
	return true
}

// keyboard is the combined state of all MIDI devices.
type keyboard struct {
	keys  []*key // oldest first
	last  [expr.MIDIChannels]expr.Note
	ticks int
}

// key is a note that is down, or that came and went between two frames, as a drum pad's does.
type key struct {
	expr.Note
	port            *openPort
	pressedAt       time.Time
	drawn, released bool
}

// release ends the chosen keys. One that no frame has drawn yet stays until a frame has.
func (kb *keyboard) release(chosen func(*key) bool) {
	kb.keys = slices.DeleteFunc(kb.keys, func(k *key) bool {
		k.released = k.released || chosen(k)
		return k.released && k.drawn
	})
}

// notes returns a frame's notes, and whether another frame must be drawn to show that one has ended.
func (kb *keyboard) notes(now time.Time) (notes []expr.Note, again bool) {
	for _, note := range kb.last {
		if note.Channel != 0 {
			notes = append(notes, note)
		}
	}
	for _, k := range kb.keys {
		k.Down = true
		k.Age = now.Sub(k.pressedAt).Seconds()
		k.drawn = true
		notes = append(notes, k.Note)
		again = again || k.released
	}
	kb.keys = slices.DeleteFunc(kb.keys, func(k *key) bool { return k.released })
	return notes, again
}
