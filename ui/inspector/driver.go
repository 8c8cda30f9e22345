package inspector

import (
	"image"
	"math"
	"strconv"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

var shapes = []string{graph.Sine: "sine", graph.Triangle: "triangle", graph.Saw: "saw", graph.SawInverted: "falling saw", graph.Square: "square", graph.Noise: "noise"}

// driving holds the widgets of a driven parameter.
type driving struct {
	bar                          widget.Area
	open                         bool // its settings show
	shape                        widget.Dropdown
	from, to, speed, phase, seed widget.Slider
}

// drivable reports whether a parameter can change from frame to frame.
func drivable(p *effects.Param) bool {
	return p.UI.Control == effects.SliderControl && p.Default.Kind == effects.NumberKind && p.Define == "" && len(p.Choices) == 0
}

// menu opens the menu of a control if asked to, and carries out what is picked in it.
func (f form) menu(k *control, anchor image.Rectangle, asked bool) {
	if asked {
		k.menu.Open(anchor, -1)
	}
	if !k.menu.IsOpen() {
		return
	}
	const reset, stop, firstShape = 0, 1, 3
	p, d := k.param, f.n.Drivers[k.param.Name]
	items := []widget.Item{reset: {Label: "Reset to the default", Disabled: f.held(p).Equal(p.Default)}}
	if drivable(p) || d.Source != "" {
		items = append(items, widget.Item{Label: "Stop animating", Disabled: d.Source == ""}, widget.Item{Label: "Animate with an oscillator", Heading: true, Divided: true})
		items = append(items, shapeItems(d)...)
	}
	switch picked, ok := k.menu.Layout(f.c, items); {
	case !ok:
	case picked == reset:
		f.set(p, effects.Value{}, widget.Began)
	case picked == stop:
		f.drive(p, graph.Driver{}, widget.Began)
	default:
		if d.Source != graph.Oscillator {
			d = oscillatorAround(p, f.held(p).Num)
		}
		d.Mode, k.driving.open = picked-firstShape, true
		f.drive(p, d, widget.Began)
	}
}

func shapeItems(d graph.Driver) (items []widget.Item) {
	for mode, name := range shapes {
		items = append(items, widget.Item{Label: wording(name), Checked: d.Source == graph.Oscillator && d.Mode == mode})
	}
	return items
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

// driven shows what moves a parameter, and where it has it now. A click shows or hides its settings.
func (f form) driven(r image.Rectangle, k *control, d graph.Driver) {
	c, fraction := f.c, d.Fraction(f.st.LoopPosition())
	if k.driving.bar.Clicked(c, r) {
		k.driving.open = !k.driving.open
	}
	c.Box(r, theme.Mix(theme.Panel, theme.Driven, 0.14))
	level := c.Clip(widget.At(r.Min, image.Pt(int(fraction*float64(r.Dx())), r.Dy())))
	c.Box(r, theme.Mix(theme.Panel, theme.Driven, 0.32))
	level.Pop()
	lo, hi := graph.Range(k.param)
	c.Icon(c.Left(&r, theme.Row), disclosure(k.driving.open), theme.Driven)
	c.Right(&r, theme.Pad)
	widget.CutRight(&r, c.TextRight(r, strconv.FormatFloat(lo+(hi-lo)*fraction, 'f', 2, 64), theme.Body)+c.Dp(theme.Gap))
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
	lo, hi := graph.Range(p)
	if d.Source == graph.Oscillator {
		if mode, ok := w.shape.Layout(c, field("Shape"), widget.Item{Label: wording(driverName(d))}, func() []widget.Item { return shapeItems(d) }); ok {
			d.Mode = mode
			f.drive(p, d, widget.Began)
		}
	}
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
}

func driverName(d graph.Driver) string {
	switch {
	case d.Source == graph.MIDI:
		return "MIDI " + strconv.Itoa(d.Channel)
	case d.Source == graph.Oscillator && d.Mode >= 0 && d.Mode < len(shapes):
		return shapes[d.Mode]
	}
	return string(d.Source)
}
