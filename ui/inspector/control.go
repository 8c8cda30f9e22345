package inspector

import (
	"cmp"
	"image"
	"strings"

	"gioui.org/io/pointer"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// resetParam is the parameter with which an effect clears its simulation.
const resetParam = "resetState"

// control holds the widgets of one parameter. Its kind decides which are used.
type control struct {
	param         *effects.Param // for one component of a vector, a description of that component alone
	whole         *effects.Param // the effect's own parameter
	target        graph.Target
	label         widget.Area
	reset         widget.Button
	menu          widget.Menu
	driverWidgets driverWidgets
	parts         []*control // one for each component of a vector or a colour

	sliders   []widget.Slider
	dropdown  widget.Dropdown
	checkbox  widget.Checkbox
	button    widget.Button
	color     widget.ColorPicker
	text      widget.Field
	file      ui.FileButton
	camera    cameraPicker
	multiline widget.LiveField
	ramps     []preview.Request // the previews for swatches that must be rendered
	swatches  []*image.RGBA     // one for each choice; nil until they are needed
}

// value returns a parameter's value as a condition such as enabledBy sees it.
func (f form) value(name string) effects.Value {
	p, ok := f.def.Param(name)
	switch {
	case !ok:
		return effects.Value{}
	case p.IsPort():
		return effects.Text(cmp.Or(string(f.n.Inputs[name].From), "none"))
	}
	return f.n.Value(p)
}

// storedValue returns the value that the node stores for a parameter. It returns the default if the stored value
// has another shape, as it may after the definition has changed.
func (f form) storedValue(p *effects.Param) effects.Value {
	v := f.n.Value(p)
	if p.Type == effects.TypeColor && len(p.Default.Vec) == 3 && len(v.Vec) == 4 && v.Vec[3] == 1 {
		v.Vec = v.Vec[:3] // A hex colour is read with an opacity, which this parameter does not use.
	}
	isColour := p.Type == effects.TypeColor && (len(v.Vec) == 3 || len(v.Vec) == 4)
	sameLength := len(v.Vec) == len(p.Default.Vec) || isColour
	if v.IsScalar() && p.Default.IsScalar() || v.Kind == p.Default.Kind && sameLength {
		return v
	}
	return p.Default
}

// rowCount returns how many rows a parameter's control takes.
func rowCount(p *effects.Param) int {
	if p.Type == effects.TypeMat3 || p.UI.Multiline {
		return 3
	}
	return 1
}

func (f form) control(rest *image.Rectangle, k *control) {
	c := f.c
	p := k.param
	label, r := row(c, rest, rowCount(p))
	enabled := p.UI.EnabledBy.Holds(f.value)
	// A control that is out of view must still commit what was typed, and must be reachable by the keyboard.
	if r.Overlaps(c.Window) || c.Typing() || c.Ring.Active() {
		c.Ring.Inert(!enabled)
		clicked := f.caption(label, k)
		whole := label.Union(f.field(r, k))
		c.Ring.Inert(false)
		f.menu(k, label, c.MenuAsked(whole, &k.menu) || clicked)
		if !enabled {
			dimming := theme.Panel
			dimming.A = 0xd8
			c.Block(image.Rectangle{Min: r.Min, Max: whole.Max}, k)
			c.Fill(whole, dimming)
		}
	}
	if mapping, ok := f.driver(k).(expr.Mapping); ok && enabled && k.driverWidgets.open {
		f.settings(rest, k, mapping)
	}
	f.components(rest, k, label)
}

// caption draws a control's label, and reports whether it was clicked.
func (f form) caption(r image.Rectangle, k *control) (clicked bool) {
	c := f.c
	p := k.param
	for e := range k.label.Events(c, r, pointer.CursorPointer) {
		clicked = clicked || e.Kind == pointer.Release
	}
	name := ui.SentenceCase(p.UI.Label)
	tip := p.UI.Hint
	style := theme.Label
	if c.TextWidth(name, style) > r.Dx() {
		tip = strings.TrimSpace(name + "\n" + tip)
	}
	k.label.Tip(c, r, tip)
	if k.label.Hovered {
		style = theme.Body
		if f.drivable(p) && c.TextWidth(name, style) < r.Dx()-c.Dp(theme.Icon) {
			c.Icon(c.Right(&r, theme.Icon), assets.DriverIcon, theme.Driven)
		}
	}
	c.Text(r, name, style)
	return clicked
}

// field lays out the widget over r and the button beside it, and returns the rectangle that covers both.
func (f form) field(r image.Rectangle, k *control) image.Rectangle {
	c := f.c
	p := k.param
	c.Name(r, p.Name)
	reset := widget.At(image.Pt(r.Max.X+c.Dp(2), r.Min.Y), c.Size(theme.Row-2, theme.Row))
	if f.learning(k) {
		c.Bordered(r, c.Dp(theme.Radius), theme.Mix(theme.Panel, theme.Driven, 0.14), theme.Driven)
		c.TextCenter(r, "Move a controller…", theme.Body.In(theme.Driven))
		if k.reset.Layout(c, reset, widget.Face{Icon: assets.CloseIcon, Tip: "Stop learning (Esc)"}) {
			f.st.Do(ui.Learn{})
		}
		return reset
	}
	switch driver := f.driver(k).(type) {
	case expr.Keyframes:
		f.keyframeControl(r, reset, k, driver)
		return reset
	case expr.Mapping:
		f.drivenBar(c.Top(&r, theme.Row), k, driver)
		if k.reset.Layout(c, reset, widget.Face{Icon: assets.CloseIcon, Tip: "Stop driving " + p.Name}) {
			f.drive(k, nil, widget.Began)
		}
		return reset
	}
	v := f.storedValue(p)
	moving := f.st.Status.Moving[player.Param{Node: f.n.ID, Name: p.Name}]
	if f.st.Status.Morphing && moving.Kind == v.Kind && len(moving.Vec) == len(v.Vec) {
		v = moving
	}
	shown := f.withDriven(k, v)
	if next, phase := f.edit(r, k, shown); phase != widget.Unchanged {
		f.change(k, shown, next, phase)
	}
	// The focus ring skips the reset button, so that one press passes a control. The menu can reset it instead.
	c.Ring.Inert(true)
	resetFace := widget.Face{Icon: assets.ResetIcon, Tip: "Reset " + p.Name, Look: widget.Quiet}
	if !v.Equal(p.Default) && k.reset.Layout(c, reset, resetFace) {
		f.set(p, effects.Value{}, widget.Began)
	}
	return r.Union(reset)
}

func (f form) learning(k *control) bool {
	return f.st.Learning == ui.LearnTarget{Node: f.n.ID, Target: k.target}
}

func (f form) set(p *effects.Param, v effects.Value, phase widget.Phase) {
	f.st.Do(ui.Edit{Edit: graph.SetValue{Node: f.n.ID, Param: p.Name, Value: v}, Continues: phase == widget.Continued})
	if _, ok := f.def.Param(resetParam); ok && p.UI.ResetOnChange {
		f.st.Do(ui.Pulse{Node: f.n.ID, Param: resetParam})
	}
}
