package expr

import (
	"fmt"
	"strings"
)

// Knob is the modulator of a MIDI controller, whichever device it is on. Channels count from 1.
type Knob struct {
	Channel, Control int
	Mode             KnobMode
	// Takeover has a knob that is not relative do nothing until it reaches the value that its parameter has.
	Takeover bool
}

// KnobMode says what the messages of a MIDI controller mean.
type KnobMode int

// The modes. In the relative ones, each message is a number of steps up or down.
const (
	Absolute       KnobMode = iota // a position from 0 to 127
	Fine                           // 14 bits. The low seven come from the controller whose number is higher by 32.
	TwosComplement                 // relative: 1 is a step up, and 127 a step down
	BinaryOffset                   // relative: 65 is a step up, and 63 a step down
	SignBit                        // relative: 1 is a step up, and 65 a step down
)

// KnobModeNames has the name of each KnobMode in project files and programs.
var KnobModeNames = []string{"absolute", "14bit", "twosComplement", "binaryOffset", "signBit"}

// Plain returns the knob without a mode or a takeover. Its level is just what the controller last sent.
func (k Knob) Plain() Knob { return Knob{Channel: k.Channel, Control: k.Control} }

// IsRelative reports whether the knob sends steps, and not positions.
func (k Knob) IsRelative() bool { return k.Mode != Absolute && k.Mode != Fine }

// Yields reports whether the knob lets the document give its parameter another value, until it is next turned.
func (k Knob) Yields() bool { return k.Takeover || k.IsRelative() }

// FineLevel returns the level that the knob's controller gives together with the one that has its low seven bits.
func (k Knob) FineLevel(levels map[Knob]float64) float64 {
	low := Knob{Channel: k.Channel, Control: k.Control + FineControls}
	return (MIDINotes*levels[k.Plain()] + levels[low]) * (MIDINotes - 1) / MaxFine
}

// Check implements Modulator.
func (k Knob) Check() error {
	switch {
	case k.Channel < 1 || k.Channel > MIDIChannels || k.Control < 0 || k.Control >= MIDINotes:
		return fmt.Errorf("MIDI has no controller %d on channel %d: controllers are 0 to 127, and channels 1 to 16",
			k.Control, k.Channel)
	case k.Mode < Absolute || k.Mode > SignBit:
		return fmt.Errorf("the mode of a knob is one of %s", strings.Join(KnobModeNames, ", "))
	case k.Mode == Fine && k.Control >= FineControls:
		return fmt.Errorf("the controller %d cannot have 14 bits: only 0 to %d can", k.Control, FineControls-1)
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
