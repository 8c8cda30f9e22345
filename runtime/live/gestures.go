package live

import (
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
)

// The status bytes of gestures, and the controllers that choose and set a parameter.
const (
	keyPressure = 0xA0
	pitchBend   = 0xE0

	dataHigh, dataLow = 6, 38
	nrpnLow, nrpnHigh = 98, 99
	rpnLow, rpnHigh   = 100, 101
)

// nrpnState is what one channel has sent towards a non-registered parameter.
type nrpnState struct {
	chosen     bool // the data is for such a parameter, and not for a registered one
	high, low  int  // the two halves of its number
	coarseData int
}

// gesture stores a pitch bend, a pressure or the value of a non-registered parameter among the knobs. It reports
// whether the message was one of those.
func (k *knobs) gesture(m midiMessage) bool {
	channel := int(m.status & 0x0F)
	store := func(control, value, most int) bool {
		nilmap.Put(&k.levels, expr.Knob{Channel: channel + 1, Control: control}, float64(value)/float64(most))
		return true
	}
	first := int(m.first)
	second := int(m.second)
	switch m.status & 0xF0 {
	case pitchBend:
		return store(expr.BendControl, second<<7|first, expr.MaxFine)
	case channelPressure:
		return store(expr.PressureControl, first, 127)
	case keyPressure:
		return store(expr.KeyPressureControl+first, second, 127)
	case controlChange:
		s := &k.nrpn[channel]
		if value, isData := s.take(first, second); isData && s.chosen {
			return store(expr.NRPNControl+(s.high<<7|s.low), value, expr.MaxFine)
		}
	}
	return false
}

// take follows a control change, and returns the parameter's value if the message has set it.
func (s *nrpnState) take(control, value int) (data int, isData bool) {
	switch control {
	case nrpnHigh:
		*s = nrpnState{chosen: true, high: value, low: s.low}
	case nrpnLow:
		*s = nrpnState{chosen: true, high: s.high, low: value}
	case rpnLow, rpnHigh:
		s.chosen = false
	case dataHigh:
		s.coarseData = value << 7
		return s.coarseData, true
	case dataLow:
		return s.coarseData | value, true
	}
	return 0, false
}
