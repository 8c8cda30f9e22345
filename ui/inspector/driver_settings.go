package inspector

import (
	"cmp"
	"image"

	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// settingStyle is the style of the labels of a driver's settings.
var settingStyle = theme.Label.In(theme.Mix(theme.Muted, theme.Driven, 0.6))

var beatsScale = widget.Scale{Min: -1024, Max: 1024, Step: 0.25, Loose: true}

// driverSettings lays out the rows of a mapping's settings under its parameter. Each row changes the driver at once.
type driverSettings struct {
	form
	rest    *image.Rectangle
	control *control
	mapping expr.Mapping
}

// settings lays out a mapping's own controls under its parameter.
func (f form) settings(rest *image.Rectangle, k *control, m expr.Mapping) {
	s := &driverSettings{f, rest, k, m}
	switch modulator := m.Modulator.(type) {
	case expr.Oscillator:
		s.oscillator(modulator)
	case expr.Band:
		if band, ok := s.choice("Band", bands, int(modulator)); ok {
			s.setModulator(expr.Band(band), widget.Began)
		}
		s.limits()
	case expr.ChannelBand:
		s.channelBand(modulator)
	case expr.Notes:
		s.notes(modulator)
	case expr.Knob:
		s.knob(modulator)
	case expr.Address:
		if address, ok := k.driverWidgets.address.Layout(f.c, s.row("Address"), string(modulator), theme.Body); ok {
			s.setModulator(expr.Address(address), widget.Began)
		}
		s.limits()
	}
	s.movedSettings()
	f.c.Top(rest, theme.Gap)
	paragraph(f.c, rest, f.whySilent(m), theme.Caption.In(theme.Caution))
}

func (s *driverSettings) oscillator(o expr.Oscillator) {
	w := &s.control.driverWidgets
	if shape, ok := s.choice("Shape", shapes, int(o.Shape)); ok {
		o.Shape = expr.Shape(shape)
		s.setModulator(o, widget.Began)
	}
	s.limits()
	number := func(name string, slider *widget.Slider, held *float64, scale widget.Scale) {
		if v, phase := slider.Layout(s.c, s.row(name), *held, scale); phase != widget.Unchanged {
			*held = v
			s.setModulator(o, phase)
		}
	}
	number("Cycles a loop", &w.speed, &o.Speed, widget.Scale{Min: -1000, Max: 1000, Step: 1, Loose: true})
	// This is the same speed in another unit. A loop keeps its beats when the tempo changes, so the cycle does too.
	loopBeats := s.st.Project.Loop * s.st.Project.Timeline.Tempo.Rate() / 60
	beats := 0.0
	if o.Speed != 0 {
		beats = loopBeats / o.Speed
	}
	beats, phase := w.beats.Layout(s.c, s.row("Beats a cycle"), beats, beatsScale)
	if phase != widget.Unchanged && beats != 0 {
		o.Speed = loopBeats / beats
		s.setModulator(o, phase)
	}
	number("Phase", &w.phase, &o.Offset, widget.Scale{Min: -1, Max: 1, Step: 0.01})
	if o.Shape == expr.Noise || o.Shape == expr.Noise2D {
		number("Seed", &w.seed, &o.Seed, widget.Scale{Min: 1, Max: 9999, Whole: true, Loose: true})
	}
}

func (s *driverSettings) notes(n expr.Notes) {
	w := &s.control.driverWidgets
	if mode, ok := s.choice("Follows", noteModes, int(n.Mode)); ok {
		n.Mode = expr.NoteMode(mode)
		n.Number = min(n.Number, n.Mode.MostNumber())
		s.setModulator(n, widget.Began)
	}
	if most := float64(n.Mode.MostNumber()); most > 0 {
		if phase := s.integer("Number", &w.control, &n.Number, 0, most); phase != widget.Unchanged {
			s.setModulator(n, phase)
		}
	}
	if phase := s.integer("Channel", &w.channel, &n.Channel, 1, expr.MIDIChannels); phase != widget.Unchanged {
		n.Zone = expr.NoZone
		n.Members = 0
		s.setModulator(n, phase)
	}
	fade, phase := w.fade.Layout(s.c, s.row("Fade"), n.Sensitivity, widget.Scale{Max: 10, Step: 0.1})
	if phase != widget.Unchanged {
		n.Sensitivity = fade
		s.setModulator(n, phase)
	}
	s.limits()
}

func (s *driverSettings) channelBand(b expr.ChannelBand) {
	if band, ok := s.choice("Band", bands, int(b.Band)); ok {
		b.Band = expr.Band(band)
		s.setModulator(b, widget.Began)
	}
	slider := &s.control.driverWidgets.channel
	if phase := s.integer("Channel", slider, &b.Channel, 1, expr.SoundChannels); phase != widget.Unchanged {
		s.setModulator(b, phase)
	}
	s.limits()
}

// movedSettings names the settings that other drivers move, whose sliders then do nothing.
func (s *driverSettings) movedSettings() {
	for i, by := range s.mapping.By {
		if by != nil {
			text := "Its " + expr.SettingNames[i] + " follows " + modulatorName(expr.ModulatorOf(by)) +
				". Change that in the DSL pane."
			paragraph(s.c, s.rest, text, theme.Caption.In(theme.Muted))
		}
	}
}

func (s *driverSettings) knob(k expr.Knob) {
	w := &s.control.driverWidgets
	if phase := s.integer("Channel", &w.channel, &k.Channel, 1, expr.MIDIChannels); phase != widget.Unchanged {
		s.setModulator(k, phase)
	}
	most := float64(expr.MIDINotes - 1)
	if k.Mode == expr.Fine {
		most = expr.FineControls - 1
	}
	if phase := s.integer("Controller", &w.control, &k.Control, 0, most); phase != widget.Unchanged {
		s.setModulator(k, phase)
	}
	if mode, ok := s.choice("Sends", knobModes, int(k.Mode)); ok {
		k.Mode = expr.KnobMode(mode)
		if k.Mode == expr.Fine && k.Control < 2*expr.FineControls {
			k.Control %= expr.FineControls // Learning may have caught the controller of the low bits.
		}
		s.setModulator(k, widget.Began)
	}
	if !k.IsRelative() && w.takeover.Layout(s.c, s.row("Soft takeover"), k.Takeover) {
		k.Takeover = !k.Takeover
		s.setModulator(k, widget.Began)
	}
	s.limits()
}

// limits lays out the two ends of the mapping. They are held as fractions, and shown in the parameter's units.
func (s *driverSettings) limits() {
	r := s.control.driverRange()
	span := r.Hi - r.Lo
	limit := func(name string, slider *widget.Slider, fraction *float64) {
		v, phase := slider.Layout(s.c, s.row(name), r.Lo+span*(*fraction), widget.Scale{Min: r.Lo, Max: r.Hi})
		if phase != widget.Unchanged && span != 0 {
			*fraction = (v - r.Lo) / span
			s.driveBase(s.control, s.mapping, phase)
		}
	}
	limit("From", &s.control.driverWidgets.from, &s.mapping.Min)
	limit("To", &s.control.driverWidgets.to, &s.mapping.Max)
}

func (s *driverSettings) setModulator(modulator expr.Modulator, phase widget.Phase) {
	s.mapping.Modulator = modulator
	s.driveBase(s.control, s.mapping, phase)
}

// row draws the label of the next setting, and returns the place for its widget.
func (s *driverSettings) row(name string) image.Rectangle {
	label, r := row(s.c, s.rest, 1)
	s.c.Left(&label, theme.Margin)
	s.c.Text(label, name, settingStyle)
	s.c.Name(r, s.control.param.Name+" "+name)
	return r
}

func (s *driverSettings) choice(name string, choices []string, chosen int) (int, bool) {
	return s.control.driverWidgets.mode.Pick(s.c, s.row(name), choices, chosen)
}

// integer lays out a slider for an integer, and stores any new value in held.
func (s *driverSettings) integer(name string, slider *widget.Slider, held *int, least, most float64) widget.Phase {
	scale := widget.Scale{Min: least, Max: most, Whole: true, Loose: true}
	v, phase := slider.Layout(s.c, s.row(name), float64(*held), scale)
	if phase != widget.Unchanged {
		*held = int(v)
	}
	return phase
}

// whySilent returns the reason why a driver gets no modulator, or "" if it gets one.
func (f nodeView) whySilent(driver expr.Expr) string {
	status := f.st.Live
	reads := driver.Reads()
	switch {
	case reads.Has(expr.OnSound) && !status.Listen && f.st.Doc.Audio == "":
		return "There is no sound yet. The Live menu has the audio file and the input."
	case reads.Has(expr.OnOSC) && !status.OSC:
		return "OSC is off. Live > Receive OSC turns it on."
	case reads.Has(expr.OnKnobs|expr.OnNotes) && len(status.MIDI) == 0:
		return cmp.Or(status.MIDIFault, "No MIDI device is plugged in.")
	}
	return ""
}
