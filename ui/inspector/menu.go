package inspector

import (
	"image"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// options is a menu being put together.
type options struct {
	items []widget.Item
	runs  []func()
}

func (o *options) add(item widget.Item, run func()) {
	o.items, o.runs = append(o.items, item), append(o.runs, run)
}

func (o *options) heading(label string) {
	o.add(widget.Item{Label: label, Heading: true, Divided: true}, nil)
}

// menu opens the menu of a control if asked to, and carries out what is picked in it.
func (f form) menu(k *control, anchor image.Rectangle, asked bool) {
	if asked {
		k.menu.Open(anchor, -1)
	}
	if !k.menu.IsOpen() {
		return
	}
	var o options
	p := k.param
	if p == k.whole {
		o.add(widget.Item{Label: "Reset to the default", Disabled: f.held(p).Equal(p.Default)}, func() { f.set(p, effects.Value{}, widget.Began) })
	}
	switch {
	case f.drivable(p) && k.parts != nil:
		f.offerComponents(&o, k, anchor)
	case f.drivable(p) || f.driver(k) != nil:
		o.add(widget.Item{Label: "Stop animating", Disabled: f.driver(k) == nil}, func() { f.drive(k, nil, widget.Began) })
		o.add(widget.Item{Label: "Set a keyframe here", Checked: f.isKeyed(k), Divided: true}, func() {
			f.setKey(k, tidy(p, f.present(k)), widget.Began)
		})
		f.offerDrivers(&o, k)
	case isNumeric(p):
		o.heading("It cannot be animated: " + f.whyFixed(p))
	}
	if picked, ok := k.menu.Layout(f.c, o.items); ok {
		o.runs[picked]()
	}
}

// offerDrivers adds each kind of signal to a menu. A driver that keeps its kind of signal keeps its settings.
func (f form) offerDrivers(o *options, k *control) {
	now, _ := f.driver(k).(expr.Mapping)
	offer := func(label string, m expr.Mapping) {
		o.add(widget.Item{Label: label, Checked: m == now}, func() {
			k.driving.open = true
			f.drive(k, m, widget.Began)
		})
	}
	swing := oscillatorAround(k.driverRange(), f.resting(k))
	o.heading("Oscillator")
	for shape, name := range shapes {
		m, oscillator := keptIfSame[expr.Oscillator](now, swing)
		oscillator.Shape = expr.Shape(shape)
		m.Signal = oscillator
		offer(name, m)
	}
	o.heading("Sound")
	for band, name := range bands {
		m, _ := keptIfSame[expr.Band](now, expr.Mapping{Min: swing.Min, Max: 1})
		m.Signal = expr.Band(band)
		offer(name, m)
	}
	o.heading("Controller")
	o.add(widget.Item{Label: "Learn from MIDI or OSC"}, func() {
		f.st.Do(ui.Learn{Target: ui.LearnTarget{Node: f.n.ID, Target: k.target}})
	})
	knob, _ := keptIfSame[expr.Knob](now, expr.Full(expr.Knob{Channel: 1, Control: 1}))
	offer("MIDI knob", knob)
	notes, _ := keptIfSame[expr.Notes](now, expr.Full(expr.Notes{Channel: 1, Mode: expr.Velocity, Sensitivity: 1}))
	offer("MIDI notes", notes)
	path := "/" + string(f.n.ID) + "/" + k.target.Param
	if i, isComponent := k.target.Index(); isComponent {
		path += "/" + strconv.Itoa(i)
	}
	address, _ := keptIfSame[expr.Address](now, expr.Full(expr.Address(path)))
	offer("OSC address", address)
}

// keptIfSame returns the present mapping if its signal is of type S, and otherwise the fresh one. It also
// returns that mapping's signal.
func keptIfSame[S expr.Signal](present, fresh expr.Mapping) (expr.Mapping, S) {
	if signal, same := present.Signal.(S); same {
		return present, signal
	}
	signal, _ := fresh.Signal.(S)
	return fresh, signal
}
