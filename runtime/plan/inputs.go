package plan

import (
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// Inputs is what the world outside holds for one frame. The zero Inputs is that of no devices.
// Nothing in it is modified once handed on.
type Inputs struct {
	Sound      Sound
	Notes      []Note // each channel's last one, and then those that are down, oldest first
	Knobs      map[Knob]float64
	OSC        map[string]float64 // by address
	ClockCount int                // MIDI clock ticks, 24 to the beat
}

// Sound is a moment of audio. All its numbers are from 0 to 1.
type Sound struct {
	Bands              [4]float64 // by graph.LowBand and the rest
	Waveform, Spectrum []float64  // 128 each, or none with no source; the waveform of silence is 0.5
}

// Note is a MIDI note.
type Note struct {
	Channel, Key, Velocity int
	Down                   bool
	Age                    float64 // seconds since it was struck
}

// Knob names a MIDI controller, whichever device it is on.
type Knob struct{ Channel, Control int }

// driven returns the value of a driven slot at loop position t.
func (in *Inputs) driven(s *Slot, t float64) effects.Value {
	if s.Components != nil {
		vec := slices.Clone(s.Value.Vec)
		for i := range min(len(vec), len(s.Components)) {
			if v, ok := in.drive(&s.Components[i], s.Ranges[i][0], s.Ranges[i][1], t); ok {
				vec[i] = v
			}
		}
		return effects.Vector(vec...)
	}
	v, ok := in.drive(&s.Driver, s.Lo, s.Hi, t)
	switch source := s.Driver.Source; {
	case !ok:
		return s.Value
	case s.Whole && (source == graph.Keyed || source == graph.Knob || source == graph.OSC):
		v = math.Round(v) // the DSL's own drivers must pass between whole numbers, as they do in every host
	}
	return effects.Number(v)
}

// drive returns where a driver has a number whose range is lo to hi. It reports false for no driver, and
// for a knob or an address that has not been heard from, which leave the number its own value.
func (in *Inputs) drive(d *graph.Driver, lo, hi, t float64) (v float64, heard bool) {
	var signal float64
	switch d.Source {
	case graph.Oscillator:
		return lo + (hi-lo)*d.Fraction(t), true
	case graph.Keyed:
		return d.Keys.Value(t), true
	case graph.Audio:
		signal, heard = in.Sound.Bands[min(max(d.Mode, graph.LowBand), graph.Volume)], true
	case graph.MIDI:
		signal, heard = in.note(d), true
	case graph.Knob:
		signal, heard = in.Knobs[Knob{d.Channel, d.Control}]
	case graph.OSC:
		signal, heard = in.OSC[d.Address]
	}
	return lo + (hi-lo)*(d.Min+(d.Max-d.Min)*signal), heard
}

// note returns the signal of the latest note on a driver's channel.
func (in *Inputs) note(d *graph.Driver) float64 {
	for _, n := range slices.Backward(in.Notes) {
		if n.Channel != d.Channel {
			continue
		}
		signal := float64(n.Key) / 127
		if d.Mode == graph.GateVelocity || d.Mode == graph.Velocity {
			signal = float64(n.Velocity) / 127
		}
		if d.Mode == graph.TriggerNote || d.Mode == graph.Velocity {
			signal *= 1 - min(max(n.Age*d.Sensitivity, 0), 1)
		}
		if n.Down || d.Mode == graph.NoteChange {
			return signal
		}
		break
	}
	return 0
}

// NoteGrid returns the texels of the note grid: for each note that is down, its velocity in red and 1 in green.
func (in *Inputs) NoteGrid() []float32 {
	texels := make([]float32, graph.MIDIChannels*graph.MIDINotes*4)
	for _, n := range in.Notes {
		if i := ((n.Channel-1)*graph.MIDINotes + n.Key) * 4; n.Down && i >= 0 && i < len(texels) {
			texels[i], texels[i+1] = float32(n.Velocity)/127, 1
		}
	}
	return texels
}

// noteGrid returns the texture that the engine fills from Inputs. Its Key is effects.MIDINoteGrid.
func (c *compiler) noteGrid() TextureID {
	id := c.blank(noteGridDesc)
	c.textures[id].Key, c.textures[id].external = effects.MIDINoteGrid, true
	return id
}

// NoteGrid returns the texture that holds the MIDI notes, if an effect reads it.
func (p *Plan) NoteGrid() (TextureID, bool) {
	i := slices.IndexFunc(p.Textures, func(t Texture) bool { return t.Key == effects.MIDINoteGrid })
	return TextureID(i), i >= 0
}

// ReadsMIDI reports whether an effect reads the note grid or the MIDI clock.
func (p *Plan) ReadsMIDI() bool {
	_, grid := p.NoteGrid()
	return grid || slices.ContainsFunc(p.Slots, func(s Slot) bool { return s.Builtin == effects.MIDIClockCount })
}
