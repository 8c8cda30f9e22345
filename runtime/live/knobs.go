package live

import (
	"math"

	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
)

const (
	maxCoarse = expr.MIDINotes - 1
	// takeoverRange is how near a knob must come to its parameter's value to take it over without passing it.
	takeoverRange = 2.0 / maxCoarse
)

// knobs is the state of the MIDI controllers.
type knobs struct {
	// levels has each plain knob that has been heard, and each other knob that now sets its parameter.
	levels    map[expr.Knob]float64
	positions map[expr.Knob]float64 // where those of the others that are not relative were last heard
	stored    map[expr.Knob]float64 // see UseKnobs
	nrpn      [expr.MIDIChannels]nrpnState
}

// UseKnobs tells the hub which knobs the document has. For each, the map holds the level that would give its parameter
// the value that the document stores. The map must not be modified afterwards.
func (h *Hub) UseKnobs(stored map[expr.Knob]float64) {
	h.update(func() (changed bool) {
		k := &h.knobs
		for knob, was := range k.stored {
			now, used := stored[knob]
			level, heard := k.levels[knob]
			isEdited := now != was && math.Abs(now-level) > 1e-6
			if heard && knob.Yields() && (isEdited || !used) {
				delete(k.levels, knob)
				changed = true
			}
		}
		k.stored = stored
		return changed
	})
}

// ReleaseKnob gives the parameter of a knob that yields back to the document.
func (h *Hub) ReleaseKnob(knob expr.Knob) {
	h.update(func() bool {
		delete(h.knobs.levels, knob)
		return true
	})
}

// level returns the position that stands for the present value of a knob's parameter.
func (k *knobs) level(knob expr.Knob) float64 {
	if level, heard := k.levels[knob]; heard {
		return level
	}
	return k.stored[knob]
}

// receive acts on the message of a controller, which is given as a plain knob.
func (k *knobs) receive(plain expr.Knob, data byte) {
	nilmap.Put(&k.levels, plain, float64(data)/maxCoarse)
	for knob := range k.stored {
		switch {
		case knob == plain || knob.Channel != plain.Channel:
		case knob.Mode == expr.Fine && knob.Control+expr.FineControls == plain.Control:
			k.move(knob, knob.FineLevel(k.levels))
		case knob.Control != plain.Control:
		case knob.IsRelative():
			k.levels[knob] = min(max(k.level(knob)+float64(steps(knob.Mode, data))/maxCoarse, 0), 1)
		case knob.Mode == expr.Fine:
			// The low bits are about to follow. Until then the nearest ones are assumed, so that nothing flickers.
			least := float64(int(data)<<7) / expr.MaxFine
			k.move(knob, min(max(k.positions[knob], least), least+float64(maxCoarse)/expr.MaxFine))
		default:
			k.move(knob, k.levels[plain])
		}
	}
}

// steps returns how far a message turns a relative knob.
func steps(mode expr.KnobMode, data byte) int {
	const sign = 64
	switch {
	case mode == expr.BinaryOffset:
		return int(data) - sign
	case data < sign:
		return int(data)
	case mode == expr.SignBit:
		return sign - int(data)
	}
	return int(data) - 2*sign
}

// move notes the position of a knob that is not relative.
func (k *knobs) move(knob expr.Knob, position float64) {
	value := k.stored[knob]
	before, known := k.positions[knob]
	nilmap.Put(&k.positions, knob, position)
	_, holds := k.levels[knob]
	passes := known && (before < value) != (position < value)
	if holds || !knob.Takeover || passes || math.Abs(position-value) <= takeoverRange {
		k.levels[knob] = position
	}
}
