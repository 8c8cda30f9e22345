package inspector

import (
	"image"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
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
	p, d := k.param, f.n.Drivers[k.param.Name]
	if _, i := graph.SplitComponent(p.Name); i < 0 {
		o.add(widget.Item{Label: "Reset to the default", Disabled: f.held(p).Equal(p.Default)}, func() { f.set(p, effects.Value{}, widget.Began) })
	}
	switch {
	case f.drivable(p) && k.parts != nil:
		f.offerComponents(&o, k, anchor)
	case f.drivable(p) || d.Source != "":
		o.add(widget.Item{Label: "Stop animating", Disabled: d.Source == ""}, func() { f.drive(p, graph.Driver{}, widget.Began) })
		o.add(widget.Item{Label: "Set a keyframe here", Checked: d.Source == graph.Keyed, Divided: true}, func() { f.setKey(k, tidy(p, f.present(p)), widget.Began) })
		f.offerDrivers(&o, k, d)
	case isNumeric(p):
		o.heading("It cannot be animated: " + f.whyFixed(p))
	}
	if picked, ok := k.menu.Layout(f.c, o.items); ok {
		o.runs[picked]()
	}
}

// offerDrivers adds the sources to a menu. A driver that keeps its source keeps its settings.
func (f form) offerDrivers(o *options, k *control, now graph.Driver) {
	p := k.param
	offer := func(label string, d graph.Driver, mode int) {
		if now.Source == d.Source {
			d = now
		}
		d.Mode = mode
		o.add(widget.Item{Label: label, Checked: d == now}, func() {
			k.driving.open = true
			f.drive(p, d, widget.Began)
		})
	}
	swing := oscillatorAround(p, f.held(p).Num)
	o.heading("Oscillator")
	for mode, name := range shapes {
		offer(name, swing, mode)
	}
	o.heading("Sound")
	for mode, name := range bands {
		offer(name, graph.Driver{Source: graph.Audio, Min: swing.Min, Max: 1}, mode)
	}
	o.heading("Controller")
	o.add(widget.Item{Label: "Learn from MIDI or OSC"}, func() { f.st.Do(ui.Learn{Target: ui.LearnTarget{Node: f.n.ID, Param: p.Name}}) })
	noteMode := graph.Velocity
	if now.Source == graph.MIDI {
		noteMode = now.Mode
	}
	offer("MIDI knob", graph.Driver{Source: graph.Knob, Max: 1, Channel: 1, Control: 1}, 0)
	offer("MIDI notes", graph.Driver{Source: graph.MIDI, Max: 1, Channel: 1, Sensitivity: 1}, noteMode)
	path := strings.NewReplacer("[", "/", "]", "").Replace(p.Name) // to OSC, brackets are a pattern
	offer("OSC address", graph.Driver{Source: graph.OSC, Max: 1, Address: "/" + string(f.n.ID) + "/" + path}, 0)
}
