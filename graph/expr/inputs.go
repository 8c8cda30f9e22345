package expr

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// These are the number of MIDI channels, and the number of notes or controllers on each channel.
const (
	MIDIChannels = 16
	MIDINotes    = 128
)

// Inputs is the state of sound and controllers in one frame. The zero Inputs stands for no devices.
// Nothing in it may be modified after it has been passed to other code.
type Inputs struct {
	Sound      Sound
	Notes      []Note // the last note of each channel, and then the notes that are held, oldest first
	Knobs      map[Knob]float64
	OSC        map[string]float64 // by address
	ClockCount int                // MIDI clock ticks, 24 to the beat
	Pointer    Pointer
	Now        time.Time // the wall clock; zero in an export
}

// Sound describes the audio at one moment. All its numbers are from 0 to 1.
type Sound struct {
	Bands              [4]float64 // by Band
	Onsets             [4]float64 // by Band: how far the level has just risen, which is large as a sound starts
	Waveform, Spectrum []float64  // 128 values each, or none if there is no source; silence is a waveform of 0.5
}

// Note is a MIDI note.
type Note struct {
	Channel, Key, Velocity int
	Down                   bool
	Age                    float64 // seconds since it was struck
}

// Band is the modulator of a range of frequencies. The sound comes from the live input while that is on, and otherwise
// from the document's audio file.
type Band int

// The bands, numbered as the DSL's audioBand.
const (
	Bass Band = iota
	Mids
	Treble
	Volume
)

// Check implements Modulator.
func (Band) Check() error { return nil }

// Reads implements Modulator.
func (Band) Reads() Dependencies { return OnSound }

// Eval implements Term.
func (b Band) Eval(f *Frame) (float64, bool) { return f.Sound.Bands[min(max(b, Bass), Volume)], true }

// NoteMode says what a modulator takes from a note.
type NoteMode int

// The modes, numbered as the DSL's midiMode.
const (
	NoteChange   NoteMode = iota // the note's pitch, even once it is released
	GateNote                     // the note's pitch while it is held
	GateVelocity                 // the note's velocity while it is held
	TriggerNote                  // the note's pitch while it is held, fading
	Velocity                     // the note's velocity while it is held, fading
)

// Notes is the modulator of the latest note on a MIDI channel.
type Notes struct {
	Channel     int // from 1
	Mode        NoteMode
	Sensitivity float64 // how much of the modulator fades in a second
}

// Check implements Modulator.
func (n Notes) Check() error { return checkFinite(n.Sensitivity) }

// Reads implements Modulator.
func (Notes) Reads() Dependencies { return OnNotes }

// Eval implements Term.
func (n Notes) Eval(f *Frame) (float64, bool) {
	for _, note := range slices.Backward(f.Notes) {
		if note.Channel == n.Channel {
			return n.level(note), true
		}
	}
	return 0, true
}

func (n Notes) level(note Note) float64 {
	if !note.Down && n.Mode != NoteChange {
		return 0
	}
	level := float64(note.Key) / 127
	if n.Mode == GateVelocity || n.Mode == Velocity {
		level = float64(note.Velocity) / 127
	}
	if n.Mode == TriggerNote || n.Mode == Velocity {
		level *= 1 - min(max(note.Age*n.Sensitivity, 0), 1)
	}
	return level
}

// Knob is the modulator of a MIDI controller, whichever device it is on. Channels count from 1.
type Knob struct{ Channel, Control int }

// Check implements Modulator.
func (k Knob) Check() error {
	if k.Channel < 1 || k.Channel > MIDIChannels || k.Control < 0 || k.Control >= MIDINotes {
		return fmt.Errorf("MIDI has no controller %d on channel %d: controllers are 0 to 127, and channels 1 to 16",
			k.Control, k.Channel)
	}
	return nil
}

// Reads implements Modulator.
func (Knob) Reads() Dependencies { return OnKnobs }

// Eval implements Term.
func (k Knob) Eval(f *Frame) (float64, bool) {
	level, turned := f.Knobs[k]
	return level, turned
}

// Address is the modulator of the first number in the Open Sound Control messages to an address, such as "/1/fader1".
type Address string

// Check implements Modulator.
func (a Address) Check() error {
	if !strings.HasPrefix(string(a), "/") {
		return fmt.Errorf("the OSC address %q must begin with /", string(a))
	}
	return nil
}

// Reads implements Modulator.
func (Address) Reads() Dependencies { return OnOSC }

// Eval implements Term.
func (a Address) Eval(f *Frame) (float64, bool) {
	level, received := f.OSC[string(a)]
	return level, received
}
