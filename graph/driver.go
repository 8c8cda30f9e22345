package graph

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/weft/weft/effects"
)

// Source is what moves a driven parameter.
type Source string

// The sources.
const (
	Oscillator Source = "osc"
	MIDI       Source = "midi"       // the notes of a channel
	Audio      Source = "audio"      // a band of the live input while that is on, or else of the document's audio file
	Keyed      Source = "keys"       // keyframes
	Knob       Source = "knob"       // a MIDI controller
	OSC        Source = "oscAddress" // the first number of Open Sound Control messages, from 0 to 1
)

// The ways of following a channel's latest note, numbered as the DSL's midiMode.
const (
	NoteChange   = iota // its pitch, even once released
	GateNote            // its pitch while held
	GateVelocity        // its velocity while held
	TriggerNote         // its pitch while held, fading
	Velocity            // its velocity while held, fading
)

// The audio bands, numbered as the DSL's audioBand.
const (
	LowBand = iota
	MidBand
	HighBand
	Volume
)

// How many channels MIDI has, and how many notes or controllers on each.
const (
	MIDIChannels = 16
	MIDINotes    = 128
)

// The shapes of an oscillator, numbered as the DSL's oscKind.
const (
	Sine = iota
	Triangle
	Saw
	SawInverted
	Square
	Noise
)

// Driver moves a numeric parameter in time.
type Driver struct {
	Source Source
	// Mode is an oscillator's shape, a MIDI mode or an audio band, numbered as the DSL's enums.
	Mode int
	// Min and Max are fractions of the parameter's range, reached when the signal is 0 and 1.
	Min, Max float64

	Speed, Offset, Seed float64 // of an oscillator: cycles a loop, phase, and the noise's seed
	Channel             int     // of MIDI, from 1
	Sensitivity         float64 // of MIDI: how fast a note fades

	Control int       `json:",omitempty"` // of a knob, which also has a Channel: its controller number
	Address string    `json:",omitempty"` // of OSC, such as "/1/fader1"
	Keys    Keyframes `json:",omitempty"` // of Keyed, which uses no other field
}

// Check returns why no document may hold d, or nil.
func (d Driver) Check() error {
	switch {
	case !finite(d.Min, d.Max, d.Speed, d.Offset, d.Seed, d.Sensitivity):
		return errNotFinite
	case d.Source == Knob && (d.Channel < 1 || d.Channel > MIDIChannels || d.Control < 0 || d.Control >= MIDINotes):
		return fmt.Errorf("MIDI has no controller %d on channel %d: controllers are 0 to 127, and channels 1 to 16", d.Control, d.Channel)
	case d.Source == OSC && !strings.HasPrefix(d.Address, "/"):
		return fmt.Errorf("the OSC address %q must begin with /", d.Address)
	case d.Source == Keyed && d.Keys.Len() == 0:
		return errors.New("there must be at least one keyframe")
	}
	for _, key := range d.Keys.All() {
		if !finite(key.At, key.Value) || key.At < 0 || key.At > 1 || int(key.Easing) >= len(EasingNames) {
			return errors.New("a keyframe needs a place in the loop from 0 to 1, a finite value and a known easing")
		}
	}
	return nil
}

// Range returns the values that a driver's fractions 0 and 1 stand for in p.
func Range(p *effects.Param) (lo, hi float64) {
	if len(p.Choices) > 0 {
		return 0, 1
	}
	if _, i := SplitComponent(p.Name); i >= 0 { // directions and offsets seldom declare a range
		reach := max(2*math.Abs(p.Default.Num), 1)
		return p.Min.Or(-reach), p.Max.Or(reach)
	}
	return p.Min.Or(0), p.Max.Or(100)
}

// Fraction returns where in its parameter's range the driver stands at loop position t.
// All but oscillators rest at Min here: their signals are known to the player, and keyframes hold values.
func (d Driver) Fraction(t float64) float64 {
	if d.Source != Oscillator {
		return d.Min
	}
	return d.Min + (d.Max-d.Min)*d.wave(t*d.Speed+d.Offset)
}

func (d Driver) wave(phase float64) float64 {
	cycle := phase - math.Floor(phase)
	switch d.Mode {
	case Sine:
		return (1 - math.Cos(2*math.Pi*phase)) / 2
	case Triangle:
		return 1 - math.Abs(2*cycle-1)
	case Saw:
		return cycle
	case SawInverted:
		return 1 - cycle
	case Square:
		return math.Floor(2 * cycle)
	case Noise:
		// Two walks round a circle of radius 2 through a noise field, so that the loop closes.
		y, x := math.Sincos(2 * math.Pi * cycle)
		return (d.field(2*x+d.Seed, 2*y+d.Seed) + d.field(2*x+2*d.Seed, 2*y+2*d.Seed)) / 2
	}
	return 0
}

// field is smooth value noise. Its constants are part of the DSL: a seed must give the same motion
// in every host.
func (d Driver) field(x, y float64) float64 {
	fract := func(v float64) float64 { return v - math.Floor(v) }
	sum := 0.0
	for _, cx := range [2]float64{math.Floor(x), math.Floor(x) + 1} {
		for _, cy := range [2]float64{math.Floor(y), math.Floor(y) + 1} {
			u, v := fract(cx*234.34+d.Seed), fract(cy*435.345+d.Seed)
			sum += fract(u*v*(u+v)*35.23) * ease(1-math.Abs(x-cx)) * ease(1-math.Abs(y-cy))
		}
	}
	return sum
}

func ease(t float64) float64 { return t * t * (3 - 2*t) }
