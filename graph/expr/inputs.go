package expr

import (
	"cmp"
	"fmt"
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
	Recall     Recall
	Pointer    Pointer
	Now        time.Time // the wall clock; zero in an export
}

// Recall says that a scene starts in a frame.
type Recall struct {
	Starts  bool
	Seconds float64 // the length of its morph
}

// Sound describes the audio at one moment. All its numbers are from 0 to 1.
type Sound struct {
	Bands              [4]float64 // by Band
	Onsets             [4]float64 // by Band: how far the level has just risen, which is large as a sound starts
	Waveform, Spectrum []float64  // 128 values each, or none if there is no source; silence is a waveform of 0.5
	Signals            [2]float64 // the mean of the newest samples, on the left and on the right; 0.5 in silence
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
	Signal // not a band, but the sound itself, such as a control voltage; silence is a half
)

// Check implements Modulator.
func (Band) Check() error { return nil }

// Reads implements Modulator.
func (Band) Reads() Dependencies { return OnSound }

// Eval implements Term.
func (b Band) Eval(f *Frame) (float64, bool) {
	if b == Signal {
		return (f.Sound.Signals[0] + f.Sound.Signals[1]) / 2, true
	}
	return f.Sound.Bands[min(max(b, Bass), Volume)], true
}

// SoundChannels is the number of channels that a driver may name. Weft hears only the first two.
const SoundChannels = 32

// ChannelBand is the modulator of one channel of the sound. Only its Signal is its own, because the bands are measured
// in the mix. It is 0 for a channel that the sound lacks.
type ChannelBand struct {
	Band    Band
	Channel int // from 1
}

// Check implements Modulator.
func (c ChannelBand) Check() error {
	if c.Channel < 1 || c.Channel > SoundChannels {
		return fmt.Errorf("the channels of sound are 1 to %d", SoundChannels)
	}
	return nil
}

// Reads implements Modulator.
func (ChannelBand) Reads() Dependencies { return OnSound }

// Eval implements Term.
func (c ChannelBand) Eval(f *Frame) (float64, bool) {
	switch {
	case c.Channel < 1 || c.Channel > len(f.Sound.Signals):
		return 0, true
	case c.Band == Signal:
		return f.Sound.Signals[c.Channel-1], true
	}
	return c.Band.Eval(f)
}

// NoteMode says what a modulator takes from a note.
type NoteMode int

// The modes, numbered as the DSL's midiMode.
const (
	NoteChange   NoteMode = iota // the note's pitch, even once it is released
	GateNote                     // the note's pitch while it is held
	GateVelocity                 // the note's velocity while it is held
	TriggerNote                  // the note's pitch while it is held, fading
	Velocity                     // the note's velocity while it is held, fading
	Control                      // a controller, which is 0 until it is turned
	FineControl                  // a pair of controllers that give 14 bits
	NRPN                         // a non-registered parameter
	Bend                         // the pitch bend, which rests at a half
	Pressure                     // the pressure on the channel
	KeyPressure                  // the pressure on the note's key
)

// Notes is the modulator of the latest note on a MIDI channel, or of a gesture on that channel.
type Notes struct {
	Channel     int // from 1
	Mode        NoteMode
	Sensitivity float64 // how much of the modulator fades in a second
	Number      int     // of the controller or the parameter, in a mode that has one
	Zone        Zone    // if set, it takes the place of Channel
	Members     int     // the number of channels in the zone; 0 for all
}

// Check implements Modulator.
func (n Notes) Check() error { return cmp.Or(checkFinite(n.Sensitivity), n.checkGesture()) }

// Reads implements Modulator.
func (n Notes) Reads() Dependencies {
	if n.Mode.followsControl() {
		return OnNotes | OnKnobs
	}
	return OnNotes
}

// Eval implements Term.
func (n Notes) Eval(f *Frame) (float64, bool) {
	note, found := n.newest(f)
	switch {
	case n.Mode.followsControl() && (found || n.Zone == NoZone):
		return n.gesture(f, note), true
	case found:
		return n.level(note), true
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
