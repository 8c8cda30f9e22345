package inspector

import (
	"image"
	"slices"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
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

// layout shows the items in a menu, and carries out the one that is picked.
func (o *menuBuilder) layout(c *widget.Context, menu *widget.Menu) {
	if picked, ok := menu.Layout(c, o.items); ok {
		o.runs[picked]()
	}
}

// parameterMenu builds the menu of one parameter.
type parameterMenu struct {
	form
	*menuBuilder
}

// menu opens the menu of a control if asked to, and carries out what is picked in it.
func (f form) menu(k *control, anchor image.Rectangle, asked bool) {
	if asked {
		k.menu.Open(anchor, -1)
	}
	switch {
	case k.submenu.IsOpen():
		m := parameterMenu{f, new(menuBuilder)}
		k.subitems(m)
		m.layout(f.c, &k.submenu)
	case k.menu.IsOpen():
		m := parameterMenu{f, new(menuBuilder)}
		m.addValueItems(k)
		m.addLinkItems(k, anchor)
		m.addAnimationItems(k, anchor)
		m.layout(f.c, &k.menu)
	}
}

// search opens a second menu, with a search field, whose items fill adds.
func (k *control) search(anchor image.Rectangle, prompt string, fill func(parameterMenu)) {
	k.subitems = fill
	k.submenu.Search(anchor, -1, prompt)
}

func (f parameterMenu) addValueItems(k *control) {
	p := k.param
	if p != k.whole {
		return
	}
	f.add(widget.Item{Label: "Reset to the default", Disabled: f.isReset(k)}, func() { f.resetValue(k) })
	if p.Type == effects.TypeGradient && p.Default.StopCount() == 0 && f.storedValue(p).StopCount() > 0 {
		f.add(widget.Item{Label: "Remove the gradient"}, func() {
			f.setAll(k, func(*effects.Param) effects.Value { return effects.Value{} })
		})
	}
	if f.mixed(k) {
		f.add(widget.Item{Label: "Give every node this value"}, func() { f.unify(k) })
	}
}

func (f parameterMenu) addLinkItems(k *control, anchor image.Rectangle) {
	if f.takesFormula(k.param) {
		text := f.formula(k).Text
		expression := widget.Item{Label: "Expression…", Detail: "=", Checked: text != "", Divided: len(f.items) > 0}
		f.add(expression, func() { k.link.field.Edit(text) })
		f.add(widget.Item{Label: "Link to…"}, func() {
			k.search(anchor, "Find a value", func(f parameterMenu) { f.addSources(k) })
		})
		listed := []graph.NodeID{f.n.ID, graph.ControlsID}
		for _, source := range ui.FormulaSources(text) {
			if id := source.Node; f.st.Doc.Nodes[id] != nil && !slices.Contains(listed, id) {
				listed = append(listed, id)
				f.add(widget.Item{Label: "Go to " + string(id)}, func() { f.st.Do(ui.Reveal{Node: id}) })
			}
		}
	}
	if k.param == k.whole {
		f.addControlItems(k, anchor)
	}
}

// addSources adds every value in the document that a control could follow.
func (f parameterMenu) addSources(k *control) {
	offer := func(n *graph.Node, name string) {
		if source := (graph.NodeTarget{Node: n.ID, Target: graph.Whole(name)}); source != f.nodeTarget(k) {
			f.add(widget.Item{Label: source.String(), Detail: f.st.Title(n)}, func() { f.linkTo(k, source) })
		}
	}
	for _, id := range f.st.Doc.IDs() {
		n := f.st.Doc.Nodes[id]
		def, ok := f.st.Catalog.Lookup(n.Effect)
		if !ok {
			continue
		}
		for _, output := range def.Values {
			offer(n, output.Name)
		}
		for i := range def.Params {
			if p := &def.Params[i]; p.UI.Control != effects.NoControl && canFollow(k.param, p) {
				offer(n, p.Name)
			}
		}
	}
}

// canFollow reports whether the values of a source suit a parameter.
func canFollow(p, source *effects.Param) bool {
	return p.Type != effects.TypeFile && graph.ValueFits(p, source.Default)
}

func (f parameterMenu) addAnimationItems(k *control, anchor image.Rectangle) {
	if f.holdsDefaults() {
		return
	}
	p := k.param
	isDriven := func(part *control) bool { return f.driver(part) != nil }
	if animated := isDriven(k) || slices.ContainsFunc(k.parts, isDriven); animated || ui.CanKey(p) {
		f.add(widget.Item{Label: "Stop animating", Disabled: !animated, Divided: true}, func() { f.stopAnimating(k) })
	}
	if f.onKey(k) {
		f.add(widget.Item{Label: "Delete this keyframe"}, func() { f.deleteKey(k) })
	} else if ui.CanKey(p) {
		f.add(widget.Item{Label: "Set a keyframe here", Disabled: f.overridden(k)}, func() { f.setKey(k) })
	}
	switch {
	case len(k.parts) > 0:
		f.heading("Animate one number")
		for i, part := range k.parts {
			item := widget.Item{Label: ui.SentenceCase(graph.ComponentLabel(p, i)) + "…", Checked: isDriven(part)}
			f.add(item, func() { part.menu.Open(anchor, -1) })
		}
	case f.drivable(p) && f.hasKeyframes(k):
		f.addStackedItems(k)
	case f.drivable(p):
		f.addControllerItems(k)
		f.addModulatorItems(k)
	case p.Type == effects.TypeBoolean && f.whyFixed(p) == "":
		f.addControllerItems(k)
	case isNumeric(p):
		f.heading("No oscillator or controller can move it: " + f.whyFixed(p))
	}
}

// addStackedItems adds the formulas that put sound or a wave on top of a control's keyframes.
func (f parameterMenu) addStackedItems(k *control) {
	r := k.driverRange()
	amount := widget.FormatNumber((r.Hi - r.Lo) / 4)
	f.heading("Add to the keyframes")
	for _, stacked := range [...]struct{ label, source string }{
		{"Bass", "bass"}, {"Mids", "mids"}, {"Treble", "treble"}, {"Volume", "volume"},
		{"Sine", "sin(loops * tau)"}, {"Noise", "(noise(seconds * 2) - 0.5)"},
	} {
		text := expr.OwnValue + " + " + stacked.source + " * " + amount
		item := widget.Item{Label: stacked.label, Checked: f.formula(k).Text == text}
		f.add(item, func() { f.setFormula(k, text, widget.Began) })
	}
}

// mapping returns the mapping of a control, which is zero if it has none.
func (f nodeView) mapping(k *control) expr.Mapping {
	m, _ := expr.Base(f.driver(k)).(expr.Mapping)
	return m
}

func (f parameterMenu) offerMapping(k *control, label string, m expr.Mapping) {
	f.add(widget.Item{Label: label, Checked: m == f.mapping(k)}, func() {
		k.driverWidgets.open = true
		f.driveBase(k, m, widget.Began)
	})
}

// addModulatorItems adds the oscillators and the bands. A driver that keeps its kind of modulator keeps its settings.
func (f parameterMenu) addModulatorItems(k *control) {
	swing := oscillatorAround(k.driverRange(), k.partOf(f.storedValue(k.whole)).Num)
	f.heading("Oscillator")
	for shape, name := range shapes {
		m, oscillator := keptIfSame[expr.Oscillator](f.mapping(k), swing)
		oscillator.Shape = expr.Shape(shape)
		m.Modulator = oscillator
		f.offerMapping(k, name, m)
	}
	f.heading("Sound")
	for band, name := range bands {
		m, _ := keptIfSame[expr.Band](f.mapping(k), expr.Mapping{Min: swing.Min, Max: 1})
		m.Modulator = expr.Band(band)
		f.offerMapping(k, name, m)
	}
}

func (f parameterMenu) addControllerItems(k *control) {
	now := f.mapping(k)
	f.heading("Controller")
	f.add(widget.Item{Label: "Learn from MIDI or OSC"}, func() {
		f.st.Do(ui.Learn{Target: ui.LearnTarget{Node: f.n.ID, Target: k.target}})
	})
	knob, _ := keptIfSame[expr.Knob](now, expr.Full(expr.Knob{Channel: 1, Control: 1}))
	f.offerMapping(k, "MIDI knob", knob)
	notes, _ := keptIfSame[expr.Notes](now, expr.Full(expr.Notes{Channel: 1, Mode: expr.Velocity, Sensitivity: 1}))
	f.offerMapping(k, "MIDI notes", notes)
	path := "/" + string(f.n.ID) + "/" + k.target.Param
	if i, isComponent := k.target.Index(); isComponent {
		path += "/" + strconv.Itoa(i)
	}
	address, _ := keptIfSame[expr.Address](now, expr.Full(expr.Address(path)))
	f.offerMapping(k, "OSC address", address)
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
