package inspector

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// The names of the modes of each source.
var (
	shapes    = []string{graph.Sine: "Sine", graph.Triangle: "Triangle", graph.Saw: "Saw", graph.SawInverted: "Falling saw", graph.Square: "Square", graph.Noise: "Noise"}
	bands     = []string{graph.LowBand: "Bass", graph.MidBand: "Mids", graph.HighBand: "Treble", graph.Volume: "Volume"}
	noteModes = []string{graph.NoteChange: "Pitch", graph.GateNote: "Pitch while held", graph.GateVelocity: "Velocity while held",
		graph.TriggerNote: "Pitch, fading", graph.Velocity: "Velocity, fading"}
)

// driving holds the widgets of a driven parameter.
type driving struct {
	bar                                                         widget.Area
	open                                                        bool // its settings show
	mode                                                        widget.Dropdown
	address                                                     widget.Field
	value, from, to, speed, phase, seed, channel, control, fade widget.Slider
	key                                                         graph.Keyframe // that a drag is setting
}

// drivable reports whether a parameter, or each number of it, can change from frame to frame.
func (f form) drivable(p *effects.Param) bool { return isNumeric(p) && f.whyFixed(p) == "" }

func isNumeric(p *effects.Param) bool {
	return len(p.Choices) == 0 && (p.Default.Kind == effects.VectorKind || p.Default.Kind == effects.NumberKind && p.UI.Control == effects.SliderControl)
}

// whyFixed tells why a driver would leave a number where it is, or returns "".
func (f form) whyFixed(p *effects.Param) string {
	sizes := func(t effects.Texture) bool {
		return p.Uniform != "" && (t.Width.Uniform == p.Uniform || t.Height.Uniform == p.Uniform || t.Depth.Uniform == p.Uniform)
	}
	switch {
	case p.Define != "":
		return "it is compiled into the shader"
	case slices.ContainsFunc(f.def.Textures, sizes):
		return "it sizes a texture"
	}
	return ""
}

// oscillatorAround swings once a loop over a third of the range, about the present value.
func oscillatorAround(p *effects.Param, v float64) graph.Driver {
	const swing = 0.3
	lo, hi := graph.Range(p)
	from := 0.0
	if hi > lo {
		from = min(max(math.Round(((v-lo)/(hi-lo)-swing/2)*100)/100, 0), 1-swing)
	}
	return graph.Driver{Source: graph.Oscillator, Min: from, Max: math.Round((from+swing)*100) / 100, Speed: 1, Seed: 1}
}

func (f form) drive(p *effects.Param, d graph.Driver, phase widget.Phase) {
	f.st.Do(ui.Edit{Edit: graph.SetDriver{Node: f.n.ID, Param: p.Name, Driver: d}, Continues: phase == widget.Continued})
}

// present returns a number as it is in this frame.
func (f form) present(p *effects.Param) float64 {
	d, driven := f.n.Drivers[p.Name]
	name, i := graph.SplitComponent(p.Name)
	switch moving := f.st.Status.Moving[player.Param{Node: f.n.ID, Name: name}]; {
	case d.Source == graph.Keyed:
		return d.Keys.Value(f.st.LoopPosition())
	case moving.IsScalar():
		return moving.Num
	case i >= 0 && i < len(moving.Vec):
		return moving.Vec[i]
	case !driven:
		return f.held(p).Num
	}
	lo, hi := graph.Range(p)
	return lo + (hi-lo)*d.Fraction(f.st.LoopPosition())
}

// driven shows what moves a parameter, and where it has it now. A click shows or hides its settings.
func (f form) driven(r image.Rectangle, k *control, d graph.Driver) {
	c, v, fraction := f.c, f.present(k.param), 0.0
	if lo, hi := graph.Range(k.param); hi > lo {
		fraction = min(max((v-lo)/(hi-lo), 0), 1)
	}
	if k.driving.bar.Clicked(c, r) {
		k.driving.open = !k.driving.open
	}
	c.Box(r, theme.Mix(theme.Panel, theme.Driven, 0.14))
	level := c.Clip(widget.At(r.Min, image.Pt(int(fraction*float64(r.Dx())), r.Dy())))
	c.Box(r, theme.Mix(theme.Panel, theme.Driven, 0.32))
	level.Pop()
	c.Icon(c.Left(&r, theme.Row), disclosure(k.driving.open), theme.Driven)
	c.Right(&r, theme.Pad)
	widget.CutRight(&r, c.TextRight(r, strconv.FormatFloat(v, 'f', 2, 64), theme.Body)+c.Dp(theme.Gap))
	c.Text(r, driverName(d), theme.Body.In(theme.Driven))
}

func disclosure(open bool) assets.Icon {
	if open {
		return assets.ExpandedIcon
	}
	return assets.CollapsedIcon
}

// settings lays out a driver's own controls under its parameter.
func (f form) settings(rest *image.Rectangle, k *control, d graph.Driver) {
	c, p, w := f.c, k.param, &k.driving
	field := func(name string) image.Rectangle {
		label, r := row(c, rest, 1)
		c.Left(&label, theme.Margin)
		c.Text(label, name, theme.Label.In(theme.Mix(theme.Muted, theme.Driven, 0.6)))
		c.Name(r, p.Name+" "+name)
		return r
	}
	// Each number is shown as origin + span × itself.
	number := func(name string, s *widget.Slider, held *float64, origin, span float64, scale widget.Scale) {
		if v, phase := s.Layout(c, field(name), origin+span**held, scale); phase != widget.Unchanged && span != 0 {
			*held = (v - origin) / span
			f.drive(p, d, phase)
		}
	}
	whole := func(name string, s *widget.Slider, held *int, least, most float64) {
		if v, phase := s.Layout(c, field(name), float64(*held), widget.Scale{Min: least, Max: most, Whole: true, Loose: true}); phase != widget.Unchanged {
			*held = int(v)
			f.drive(p, d, phase)
		}
	}
	mode := func(name string, names []string) {
		if picked, ok := w.mode.Pick(c, field(name), names, d.Mode); ok {
			d.Mode = picked
			f.drive(p, d, widget.Began)
		}
	}
	switch d.Source {
	case graph.Oscillator:
		mode("Shape", shapes)
	case graph.Audio:
		mode("Band", bands)
	case graph.MIDI:
		mode("Follows", noteModes)
		whole("Channel", &w.channel, &d.Channel, 1, graph.MIDIChannels)
		number("Fade", &w.fade, &d.Sensitivity, 0, 1, widget.Scale{Max: 10, Step: 0.1})
	case graph.Knob:
		whole("Channel", &w.channel, &d.Channel, 1, graph.MIDIChannels)
		whole("Controller", &w.control, &d.Control, 0, graph.MIDINotes-1)
	case graph.OSC:
		if address, ok := w.address.Layout(c, field("Address"), d.Address, theme.Body); ok {
			d.Address = address
			f.drive(p, d, widget.Began)
		}
	}
	lo, hi := graph.Range(p)
	number("From", &w.from, &d.Min, lo, hi-lo, widget.Scale{Min: lo, Max: hi})
	number("To", &w.to, &d.Max, lo, hi-lo, widget.Scale{Min: lo, Max: hi})
	if d.Source == graph.Oscillator {
		number("Cycles a loop", &w.speed, &d.Speed, 0, 1, widget.Scale{Min: -1000, Max: 1000, Step: 1, Loose: true})
		number("Phase", &w.phase, &d.Offset, 0, 1, widget.Scale{Min: -1, Max: 1, Step: 0.01})
	}
	if d.Source == graph.Oscillator && d.Mode == graph.Noise {
		number("Seed", &w.seed, &d.Seed, 0, 1, widget.Scale{Min: 1, Max: 9999, Whole: true, Loose: true})
	}
	c.Top(rest, theme.Gap)
	note(c, rest, f.silence(d), theme.Caption.In(theme.Caution))
}

// silence tells why a driver gets no signal, if it gets none.
func (f form) silence(d graph.Driver) string {
	switch status := f.st.Live; {
	case d.Source == graph.Audio && !status.Listen && f.st.Doc.Audio == "":
		return "There is no sound yet. The Live menu has the audio file and the input."
	case d.Source == graph.OSC && !status.OSC:
		return "OSC is off. Live > Receive OSC turns it on."
	case (d.Source == graph.Knob || d.Source == graph.MIDI) && len(status.MIDI) == 0:
		return cmp.Or(status.MIDIFault, "No MIDI device is plugged in.")
	}
	return ""
}

func driverName(d graph.Driver) string {
	names := shapes
	switch d.Source {
	case graph.MIDI:
		return "Notes " + strconv.Itoa(d.Channel)
	case graph.Knob:
		return "Knob " + strconv.Itoa(d.Control)
	case graph.OSC:
		return d.Address
	case graph.Audio:
		names = bands
	}
	if d.Mode < 0 || d.Mode >= len(names) {
		return string(d.Source)
	}
	return names[d.Mode]
}
