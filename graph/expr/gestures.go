package expr

import (
	"fmt"
	"slices"
)

// This file has the modes of Notes that follow controllers and other gestures, and the zones of MIDI Polyphonic
// Expression (MPE).

// Inputs.Knobs holds a channel's other gestures as if they were the controllers with these numbers.
const (
	BendControl        = MIDINotes     // pitch bend
	PressureControl    = MIDINotes + 1 // channel pressure
	KeyPressureControl = 2 * MIDINotes // plus the key
	NRPNControl        = 3 * MIDINotes // plus the number of a non-registered parameter
)

// MaxFine is the largest MIDI value of 14 bits.
const MaxFine = MIDINotes*MIDINotes - 1

// FineControls is the number of controllers that have a second one, this much higher, for their low seven bits.
const FineControls = 32

// Zone is a group of MIDI channels on which each note has a channel to itself.
type Zone int

// The zones. The DSL's midiZone counts them from 0.
const (
	NoZone    Zone = iota
	LowerZone      // channel 2 and upwards
	UpperZone      // channel 15 and downwards
)

func (m NoteMode) followsControl() bool { return m >= Control && m <= KeyPressure }

// MostNumber returns the largest Notes.Number of the mode, or 0 if the mode takes none.
func (m NoteMode) MostNumber() int {
	switch m {
	case Control:
		return MIDINotes - 1
	case FineControl:
		return FineControls - 1
	case NRPN:
		return MaxFine - 1
	}
	return 0
}

func (n Notes) checkGesture() error {
	switch {
	case n.Number < 0 || n.Number > n.Mode.MostNumber():
		return fmt.Errorf("in this mode, the number of a controller is from 0 to %d", n.Mode.MostNumber())
	case n.Zone < NoZone || n.Zone > UpperZone || n.Members < 0 || n.Members >= MIDIChannels:
		return fmt.Errorf("a zone is the lower or the upper one, and has at most %d channels", MIDIChannels-1)
	}
	return nil
}

// newest returns the note that the modulator follows. In a zone, that is the newest note that is held.
func (n Notes) newest(f *Frame) (Note, bool) {
	members := n.Members
	if members == 0 {
		members = MIDIChannels - 1
	}
	for _, note := range slices.Backward(f.Notes) {
		member := note.Channel - 1
		if n.Zone == UpperZone {
			member = MIDIChannels - note.Channel
		}
		inZone := n.Zone != NoZone && note.Down && member > 0 && member <= members
		if inZone || n.Zone == NoZone && note.Channel == n.Channel {
			return note, true
		}
	}
	return Note{Channel: n.Channel}, false
}

// gesture returns the level of a mode that follows a control, on the channel of a note.
func (n Notes) gesture(f *Frame, note Note) float64 {
	level := func(control int) float64 { return f.Knobs[Knob{Channel: note.Channel, Control: control}] }
	switch n.Mode {
	case FineControl:
		return Knob{Channel: note.Channel, Control: n.Number}.FineLevel(f.Knobs)
	case NRPN:
		return level(NRPNControl + n.Number)
	case Bend:
		if bend, moved := f.Knobs[Knob{Channel: note.Channel, Control: BendControl}]; moved {
			return bend
		}
		return (MaxFine + 1) / 2.0 / MaxFine
	case Pressure:
		return level(PressureControl)
	case KeyPressure:
		return level(KeyPressureControl + note.Key)
	}
	return level(n.Number)
}
