package inspector

import (
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// The names of the choices that each kind of modulator has, by their numbers.
var (
	shapes    = []string{"Sine", "Triangle", "Saw", "Falling saw", "Square", "Noise", "Periodic noise"}
	bands     = []string{"Bass", "Mids", "Treble", "Volume", "Signal"}
	noteModes = []string{
		"Pitch", "Pitch while held", "Velocity while held", "Pitch, fading", "Velocity, fading",
		"Controller", "Controller of 14 bits", "NRPN", "Pitch bend", "Pressure", "Key pressure",
	}
	knobModes = []string{"Position", "Position, 14 bits", "Steps, 1 and 127", "Steps, 65 and 63", "Steps, 1 and 65"}
)

// narrowBar is the width, in Dp, below which a bar has no room for its value.
const narrowBar = 110

// driverWidgets holds the widgets of a driven parameter.
type driverWidgets struct {
	open bool // The driver's settings are shown.

	bar      widget.Area
	mode     widget.Dropdown
	address  widget.Field
	takeover widget.Checkbox

	from, to, beats        widget.Slider
	speed, phase, seed     widget.Slider
	channel, control, fade widget.Slider
}

// drivable reports whether a parameter, or each of its components, can follow an oscillator or a controller.
func (f nodeView) drivable(p *effects.Param) bool { return isNumeric(p) && f.whyFixed(p) == "" }

func isNumeric(p *effects.Param) bool {
	isSlider := p.Default.Kind == effects.NumberKind && p.UI.Control == effects.SliderControl
	return len(p.Choices) == 0 && (p.Default.Kind == effects.VectorKind || isSlider)
}

// whyFixed returns the reason why a driver would have no effect on a parameter, or "" if it would have one.
func (f nodeView) whyFixed(p *effects.Param) string {
	sizes := func(t effects.Texture) bool {
		uniforms := []string{t.Width.Uniform, t.Height.Uniform, t.Depth.Uniform}
		return p.Uniform != "" && slices.Contains(uniforms, p.Uniform)
	}
	switch {
	case p.Define != "":
		return "it is compiled into the shader"
	case slices.ContainsFunc(f.def.Textures, sizes):
		return "it sizes a texture"
	}
	return ""
}

// oscillatorAround returns a driver that oscillates around v once in each loop, over about a third of the range.
func oscillatorAround(r expr.Range, v float64) expr.Mapping {
	const swing = 0.3
	from := 0.0
	if r.Hi > r.Lo {
		from = min(max(math.Round(((v-r.Lo)/(r.Hi-r.Lo)-swing/2)*100)/100, 0), 1-swing)
	}
	to := math.Round((from+swing)*100) / 100
	return expr.Mapping{Modulator: expr.Oscillator{Speed: 1, Seed: 1}, Min: from, Max: to}
}

func (k *control) driverRange() expr.Range { return k.target.Range(k.whole) }

// driver returns the expression that drives a control's target, or nil.
func (f nodeView) driver(k *control) expr.Expr { return f.n.Drivers[k.target] }

// drivenBar shows the name of a parameter's modulator and its present value. A click shows or hides the modulator's
// settings.
func (f form) drivenBar(r image.Rectangle, k *control, m expr.Mapping) {
	c := f.c
	v := f.liveValue(k)
	if k.driverWidgets.bar.Clicked(c, r) {
		k.driverWidgets.open = !k.driverWidgets.open
	}
	f.levelBar(r, k, v)
	if r.Dx() < c.Dp(narrowBar) {
		c.TextCenter(r, modulatorName(m.Modulator), theme.Body.In(theme.Driven))
		return
	}
	c.Icon(c.Left(&r, theme.Row), disclosure(k.driverWidgets.open), theme.Driven)
	c.Right(&r, theme.Pad)
	widget.CutRight(&r, c.TextRight(r, summarise(k.param, v), theme.Body)+c.Dp(theme.Gap))
	c.Text(r, modulatorName(m.Modulator), theme.Body.In(theme.Driven))
}

// levelBar paints the background of a driven value, which fills as a number crosses its range.
func (f form) levelBar(r image.Rectangle, k *control, v effects.Value) {
	c := f.c
	fraction := 0.0
	switch limits := k.driverRange(); {
	case v.Kind == effects.BoolKind:
		fraction = v.Num
	case v.Kind == effects.NumberKind && len(k.param.Choices) == 0 && limits.Hi > limits.Lo:
		fraction = min(max((v.Num-limits.Lo)/(limits.Hi-limits.Lo), 0), 1)
	}
	c.Box(r, theme.Mix(theme.Panel, theme.Driven, 0.14))
	defer c.Clip(widget.At(r.Min, image.Pt(int(fraction*float64(r.Dx())), r.Dy()))).Pop()
	c.Box(r, theme.Mix(theme.Panel, theme.Driven, 0.32))
}

func disclosure(open bool) assets.Icon {
	if open {
		return assets.ExpandedIcon
	}
	return assets.CollapsedIcon
}

func modulatorName(modulator expr.Modulator) string {
	choice := func(names []string, i int, otherwise string) string {
		if i < 0 || i >= len(names) {
			return otherwise
		}
		return names[i]
	}
	switch s := modulator.(type) {
	case expr.Oscillator:
		return choice(shapes, int(s.Shape), "Oscillator")
	case expr.Band:
		return choice(bands, int(s), "Sound")
	case expr.ChannelBand:
		return modulatorName(s.Band) + " " + strconv.Itoa(s.Channel)
	case expr.Notes:
		return "Notes " + strconv.Itoa(s.Channel)
	case expr.Knob:
		return "Knob " + strconv.Itoa(s.Control)
	case expr.Address:
		return string(s)
	}
	return ""
}
