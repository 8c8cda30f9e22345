package inspector

import (
	"image"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// menuBuilder collects the items of a menu, each with the function that it runs.
type menuBuilder struct {
	items []widget.Item
	runs  []func()
}

func (o *menuBuilder) add(item widget.Item, run func()) {
	o.items = append(o.items, item)
	o.runs = append(o.runs, run)
}

func (o *menuBuilder) heading(label string) {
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
	var o menuBuilder
	p := k.param
	if p == k.whole {
		reset := widget.Item{Label: "Reset to the default", Disabled: f.storedValue(p).Equal(p.Default)}
		o.add(reset, func() { f.set(p, effects.Value{}, widget.Began) })
	}
	switch {
	case f.drivable(p) && k.parts != nil:
		f.addComponentItems(&o, k, anchor)
	case f.drivable(p) || f.driver(k) != nil:
		stop := widget.Item{Label: "Stop animating", Disabled: f.driver(k) == nil}
		o.add(stop, func() { f.drive(k, nil, widget.Began) })
		o.add(widget.Item{Label: "Set a keyframe here", Checked: f.hasKeyframes(k), Divided: true}, func() {
			f.setKey(k, roundForDisplay(p, f.currentNumber(k)), widget.Began)
		})
		f.addDriverItems(&o, k)
	case isNumeric(p):
		o.heading("It cannot be animated: " + f.whyFixed(p))
	}
	if picked, ok := k.menu.Layout(f.c, o.items); ok {
		o.runs[picked]()
	}
}

// addDriverItems adds each kind of modulator to a menu. A driver that keeps its kind of modulator keeps its settings.
func (f form) addDriverItems(o *menuBuilder, k *control) {
	now, _ := f.driver(k).(expr.Mapping)
	offer := func(label string, m expr.Mapping) {
		o.add(widget.Item{Label: label, Checked: m == now}, func() {
			k.driverWidgets.open = true
			f.drive(k, m, widget.Began)
		})
	}
	swing := oscillatorAround(k.driverRange(), f.storedNumber(k))
	o.heading("Oscillator")
	for shape, name := range shapes {
		m, oscillator := keptIfSame[expr.Oscillator](now, swing)
		oscillator.Shape = expr.Shape(shape)
		m.Modulator = oscillator
		offer(name, m)
	}
	o.heading("Sound")
	for band, name := range bands {
		m, _ := keptIfSame[expr.Band](now, expr.Mapping{Min: swing.Min, Max: 1})
		m.Modulator = expr.Band(band)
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

// keptIfSame returns the present mapping if its modulator is of type S, and otherwise the fresh one. It also
// returns that mapping's modulator.
func keptIfSame[S expr.Modulator](present, fresh expr.Mapping) (expr.Mapping, S) {
	if modulator, same := present.Modulator.(S); same {
		return present, modulator
	}
	modulator, _ := fresh.Modulator.(S)
	return fresh, modulator
}
