package inspector

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"gioui.org/io/pointer"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// control holds the widgets of one parameter. Its kind decides which are used.
type control struct {
	param         *effects.Param // for one component of a vector, a description of that component alone
	whole         *effects.Param // the effect's own parameter
	target        graph.Target
	label         labelDrag
	reset, key    widget.Button
	menu, submenu widget.Menu
	subitems      func(parameterMenu) // fills submenu
	driverWidgets driverWidgets
	link          linkWidgets
	parts         []*control // one for each component of a vector or a colour

	sliders   []widget.Slider
	dropdown  widget.Dropdown
	checkbox  widget.Checkbox
	button    widget.Button
	color     widget.ColorPicker
	text      widget.Field
	asText    bool // A path shows its data.
	file      ui.FileButton
	camera    cameraPicker
	fonts     *typeWidgets // nil until they are needed
	multiline widget.LiveField
	plots     *plotWidgets      // nil until they are needed
	ramps     []preview.Request // the previews for swatches that must be rendered
	swatches  []*image.RGBA     // one for each choice; nil until they are needed
}

// labelDrag is a parameter's label, which opens its menu when it is clicked and carries its name when it is dragged.
type labelDrag struct {
	widget.Area
	from, at image.Point
	moving   bool
}

// layout handles the pointer over r, and reports a click. A drag carries the text.
func (l *labelDrag) layout(c *widget.Context, r image.Rectangle, text string) (clicked bool) {
	for e := range l.Events(c, r, pointer.CursorPointer) {
		l.at = e.Position.Round()
		switch {
		case e.Kind == pointer.Press:
			l.from = l.at
			l.moving = false
		case e.Kind == pointer.Drag:
			l.moving = l.moving || c.Moved(l.from, l.at)
		case e.Kind == pointer.Release && l.moving:
			c.Dragged.Drop(c, text, l.at)
		case e.Kind == pointer.Release:
			clicked = true
		}
	}
	if l.Held && l.moving {
		c.Dragged.Carry(c, text, l.at)
	}
	return clicked
}

// value returns a parameter's value as a condition such as enabledBy sees it.
func (f nodeView) value(name string) effects.Value {
	p, ok := f.def.Param(name)
	switch {
	case !ok:
		return effects.Value{}
	case p.IsPort():
		return effects.Text(cmp.Or(string(f.n.Inputs[name].From), "none"))
	case f.n.Drivers[graph.Whole(name)] != nil && !isNumeric(p):
		// A number that moves keeps its stored value here, or the controls that depend on it would flicker.
		return f.liveValue(&control{param: p, whole: p, target: graph.Whole(name)})
	}
	return f.n.Value(p)
}

// rowCount returns how many rows a parameter's control takes.
func rowCount(p *effects.Param) int {
	if p.Type == effects.TypeMat3 || p.UI.Multiline {
		return 3
	}
	return 1
}

// control lays out a parameter with all that belongs to it. If caption is not nil, it draws in place of the label.
func (f form) control(rest *image.Rectangle, k *control, caption func(image.Rectangle)) {
	c := f.c
	p := k.param
	label, r := row(c, rest, rowCount(p))
	enabled := p.UI.EnabledBy.Holds(f.value)
	plot := plots{f}.plotSpace(rest, k)
	// A control that is out of view must still commit what was typed, and must be reachable by the keyboard.
	if r.Union(plot).Overlaps(c.Window) || c.Typing() || c.Ring.Active() || k.label.Held {
		c.Ring.Inert(!enabled)
		clicked := false
		if caption != nil {
			caption(label.Union(r))
		} else {
			clicked = f.caption(label, k)
		}
		whole := label.Union(r).Union(plot)
		f.offerFormula(whole, k, func() {
			if caption == nil || f.replacesField(k) {
				f.field(r, k)
			}
			plots{f}.plot(plot, k)
		})
		c.Ring.Inert(true) // One press passes a control. The menu does what these buttons do.
		whole = whole.Union(f.keyButton(label, k)).Union(f.resetButton(r, k))
		c.Ring.Inert(false)
		f.acceptLink(whole, k)
		f.menu(k, label, c.MenuAsked(whole, &k.menu) || clicked)
		if !enabled {
			f.dim(whole, image.Rectangle{Min: r.Min, Max: whole.Max}.Union(plot), k)
		}
	}
	f.details(rest, k, enabled)
	f.components(rest, k, label)
}

// details lays out what opens under a control: its formula, its driver's settings and its declaration.
func (f form) details(rest *image.Rectangle, k *control, enabled bool) {
	f.formulaRows(rest, k)
	if mapping, ok := expr.Base(f.driver(k)).(expr.Mapping); ok && enabled && k.driverWidgets.open {
		f.settings(rest, k, mapping)
	}
	if d := f.declaration; d != nil && d.under == k.target.String() && !d.layout(f, rest) {
		f.declaration = nil
	}
}

// dim greys r out, and keeps the pointer from the widgets in a part of it.
func (f form) dim(r, widgets image.Rectangle, k *control) {
	dimming := theme.Panel
	dimming.A = 0xd8
	f.c.Block(widgets, k)
	f.c.Fill(r, dimming)
}

// caption draws a control's label, and reports whether it was clicked.
func (f form) caption(r image.Rectangle, k *control) (clicked bool) {
	c := f.c
	p := k.param
	clicked = k.label.layout(c, r, f.reference(k))
	name := ui.SentenceCase(p.UI.Label)
	tip := p.UI.Hint
	style := theme.Label
	if c.TextWidth(name, style) > r.Dx() {
		tip = strings.TrimSpace(name + "\n" + tip)
	}
	mixed := f.mixed(k)
	if mixed {
		tip = strings.TrimSpace("The nodes differ. This is the value of " + string(f.n.ID) + ".\n" + tip)
	}
	k.label.Tip(c, r, tip)
	if k.label.Hovered {
		style = theme.Body
	}
	switch {
	case mixed:
		widget.CutRight(&r, c.TextRight(r, "mixed", theme.Caption.In(theme.Caution))+c.Dp(theme.Gap))
	case k.label.Hovered && ui.CanKey(p) && c.TextWidth(name, style) < r.Dx()-c.Dp(theme.Icon):
		c.Icon(c.Right(&r, theme.Icon), assets.DriverIcon, theme.Driven)
	}
	c.Text(r, name, style)
	return clicked
}

// replacesField reports whether something else is shown in place of the widget that edits a control's value.
func (f nodeView) replacesField(k *control) bool {
	_, isMapping := f.driver(k).(expr.Mapping)
	return f.learning(k) || f.overridden(k) || isMapping
}

// field lays out the widget over r.
func (f form) field(r image.Rectangle, k *control) {
	c := f.c
	c.Name(r, k.param.Name)
	mapping, isMapping := expr.Base(f.driver(k)).(expr.Mapping)
	switch {
	case f.learning(k):
		c.Bordered(r, c.Dp(theme.Radius), theme.Mix(theme.Panel, theme.Driven, 0.14), theme.Driven)
		c.TextCenter(r, "Move a controller…", theme.Body.In(theme.Driven))
	case f.overridden(k):
		f.formulaBar(c.Top(&r, theme.Row), k)
	case isMapping:
		f.drivenBar(c.Top(&r, theme.Row), k, mapping)
	default:
		shown := f.shownValue(k)
		next, phase := f.edit(r, k, shown)
		f.change(k, shown, next, phase)
	}
}

// resetButton lays out the button at the right of a field, and returns its place.
func (f form) resetButton(field image.Rectangle, k *control) image.Rectangle {
	c := f.c
	p := k.param
	r := besideField(c, field)
	_, isMapping := expr.Base(f.driver(k)).(expr.Mapping)
	switch {
	case f.learning(k):
		if k.reset.Layout(c, r, widget.Face{Icon: assets.CloseIcon, Tip: "Stop learning (Esc)"}) {
			f.st.Do(ui.Learn{})
		}
	case f.overridden(k):
		f.unlinkButton(r, k)
	case isMapping:
		if k.reset.Layout(c, r, widget.Face{Icon: assets.CloseIcon, Tip: "Stop driving " + p.Name}) {
			f.driveBase(k, nil, widget.Began)
		}
	case !f.keyed(k) && !f.isReset(k):
		if k.reset.Layout(c, r, widget.Face{Icon: assets.ResetIcon, Tip: "Reset " + p.Name, Look: widget.Quiet}) {
			f.resetValue(k)
		}
	}
	return r
}

// isReset reports whether resetting a control would change nothing.
func (f form) isReset(k *control) bool {
	return k.param != k.whole || !slices.ContainsFunc(f.forms(), func(f form) bool {
		p := f.own(k).whole
		return !f.storedValue(p).Equal(p.Default) && !f.storedValue(p).Equal(p.Initial)
	})
}

func (f nodeView) learning(k *control) bool {
	return f.st.Learning == ui.LearnTarget{Node: f.n.ID, Target: k.target}
}
