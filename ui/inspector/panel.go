package inspector

import (
	"image"
	"slices"
	"strings"

	"gioui.org/unit"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const (
	tileWidth  unit.Dp = 88 // the least; tiles widen to fill their row
	tileHeight unit.Dp = 124

	emptyPanelHeight unit.Dp = 80 // for the words that say what a control is
)

// newControls lists what the panel can add. The label of each also names its kind.
var newControls = []effects.Param{
	{Type: effects.TypeFloat, Min: effects.Number(0), Max: effects.Number(1), UI: effects.UI{Label: "Knob"}},
	{
		Type: effects.TypeVec2, Min: effects.Number(-1), Max: effects.Number(1),
		UI: effects.UI{Label: "Pad", Control: effects.PadControl},
	},
	{Type: effects.TypeBoolean, UI: effects.UI{Label: "Switch"}},
	{Type: effects.TypeColor, UI: effects.UI{Label: "Colour"}},
	{Type: effects.TypeInt, Min: effects.Number(0), Max: effects.Number(10), UI: effects.UI{Label: "Integer"}},
	{Type: effects.TypeString, UI: effects.UI{Label: "Text"}},
	{Type: effects.TypeCurve, UI: effects.UI{Label: "Curve"}},
	{Type: effects.TypeGradient, UI: effects.UI{Label: "Gradient"}},
}

// ControlsPanel shows the open document's own parameters as knobs, pads, switches and colours.
type ControlsPanel struct {
	page    page
	add     widget.Button
	addMenu widget.Menu
}

// Height returns the height that the panel needs to show its controls without scrolling.
func (p *ControlsPanel) Height(c *widget.Context, st *ui.State) int {
	if len(st.Doc.Controls) == 0 {
		return c.Dp(theme.Bar + emptyPanelHeight)
	}
	return c.Dp(theme.Bar) + max(p.page.scroll.Height(), c.Dp(tileHeight))
}

// Layout draws the panel over r.
func (p *ControlsPanel) Layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Fill(r, theme.Panel)
	bar := c.Toolbar(c.Top(&r, theme.Bar), theme.Panel)
	p.addButton(c, &bar, st)
	title, _ := controlsTitle(st)
	c.Text(bar, title, theme.Strong)
	def, _ := st.Catalog.Lookup(graph.ControlsEffect)
	if def == nil || len(def.Params) == 0 || st.Doc.Nodes[graph.ControlsID] == nil {
		paragraph(c, &r, "A control moves many parameters at once. Add one here and drag its label onto them, "+
			"or right-click a parameter in the inspector.", theme.Label)
		return
	}
	p.page.node = graph.ControlsID
	p.page.area = r
	p.page.update(def, nil)
	f := p.page.form(c, st)
	f.scroll.Layout(c, r, func(rest *image.Rectangle) {
		for _, cat := range f.categories {
			if len(f.categories) > 1 {
				c.Text(c.Inset(c.Top(rest, theme.Row), theme.Margin, 0), ui.SentenceCase(cat.name), theme.Label)
			}
			tiles{f}.panelCategory(rest, cat.controls)
		}
		c.Top(rest, theme.Margin)
	})
}

func (p *ControlsPanel) addButton(c *widget.Context, bar *image.Rectangle, st *ui.State) {
	face := widget.Face{Icon: assets.AddIcon, Label: "New " + controlNoun(st)}
	anchor := widget.CutRight(bar, face.Width(c))
	if p.add.Layout(c, anchor, face) {
		p.addMenu.Open(anchor, -1)
	}
	if !p.addMenu.IsOpen() {
		return
	}
	var o menuBuilder
	for _, control := range newControls {
		o.add(widget.Item{Label: control.UI.Label}, func() {
			control.Name = st.Doc.FreshControlName(strings.ToLower(control.UI.Label))
			control.UI.Label = control.Name
			st.Edit(graph.SetControl{Control: control})
		})
	}
	o.layout(c, &p.addMenu)
}

// tiles lays controls out as the tiles of the panel.
type tiles struct{ form }

// tileSpan returns how many columns a control's tile takes. It is 0 for a control that is shown as a row.
func tileSpan(k *control) int {
	switch p := k.param; {
	case p.UI.Control == effects.PadControl && len(k.parts) == 2:
		return 2
	case isColour(p), p.UI.Control == effects.SliderControl, p.Type == effects.TypeBoolean:
		return 1
	}
	return 0
}

// panelCategory fills lines with the tiles of controls, in order. What opens under a tile goes under its line.
func (f tiles) panelCategory(rest *image.Rectangle, controls []*control) {
	c := f.c
	width := rest.Dx() - c.Dp(2*theme.Margin-theme.Gap)
	columns := max(width/c.Dp(tileWidth+theme.Gap), 2)
	for len(controls) > 0 {
		if tileSpan(controls[0]) == 0 {
			f.control(rest, controls[0], nil)
			controls = controls[1:]
			continue
		}
		count, used := 0, 0
		for count < len(controls) && tileSpan(controls[count]) > 0 && used+tileSpan(controls[count]) <= columns {
			used += tileSpan(controls[count])
			count++
		}
		line := c.Top(rest, tileHeight)
		c.Top(rest, theme.Gap)
		c.Left(&line, theme.Margin)
		for _, k := range controls[:count] {
			r := widget.CutLeft(&line, tileSpan(k)*width/columns)
			c.Right(&r, theme.Gap)
			f.tile(r, k)
			f.tileDetails(rest, k, r)
		}
		controls = controls[count:]
	}
}

// tileDetails lays out the rows that a tile has opened.
func (f tiles) tileDetails(rest *image.Rectangle, k *control, anchor image.Rectangle) {
	f.details(rest, k, true)
	for _, part := range k.parts {
		if f.learning(part) || part.driverWidgets.open || part.link.field.IsOpen() {
			f.control(rest, part, nil)
		} else {
			f.menu(part, anchor, false)
		}
	}
}

func (f tiles) tile(r image.Rectangle, k *control) {
	c := f.c
	c.Box(r, theme.Raised)
	inner := c.Inset(r, theme.Gap, theme.Gap)
	label := c.Bottom(&inner, theme.Row-theme.Gap)
	enabled := k.param.UI.EnabledBy.Holds(f.value)
	c.Ring.Inert(!enabled)
	f.offerFormula(r, k, func() { f.tileWidgets(inner, k) })
	c.Ring.Inert(false)
	clicked := k.label.layout(c, label, f.reference(k))
	k.label.Tip(c, label, strings.TrimSpace(k.param.UI.Hint+"\nDrag onto a parameter to drive it"))
	style := theme.Label
	if k.label.Hovered {
		style = theme.Body
	}
	c.TextCenter(label, ui.SentenceCase(k.param.UI.Label), style)
	f.acceptOnTile(r, k)
	f.menu(k, label, c.MenuAsked(r, &k.menu) || clicked)
	if !enabled {
		f.dim(r, inner, k)
	}
}

// acceptOnTile gives a tile's place to another control that is dropped on it. Any other value is linked to it.
func (f tiles) acceptOnTile(r image.Rectangle, k *control) {
	r = r.Intersect(f.area)
	text := f.c.Dragged.Text()
	dragged := ui.FormulaSources(text)
	if len(dragged) != 1 || dragged[0].Node != graph.ControlsID {
		f.acceptLink(r, k)
		return
	}
	from, to := f.controlIndex(dragged[0].Param), f.controlIndex(k.param.Name)
	if _, _, ok := f.c.Dragged.Over(r); ok && from != to {
		edge := f.c.Left
		if from < to {
			edge = f.c.Right
		}
		f.c.Fill(edge(new(r), 2), theme.Accent)
	}
	if _, _, ok := f.c.Dragged.Take(r); ok && from >= 0 {
		moved := f.st.Doc.Controls[from]
		moved.UI.Category = k.param.UI.Category
		f.st.Edit(batchOf([]graph.Edit{graph.MoveControl{Name: moved.Name, To: to}, graph.SetControl{Control: moved}}))
	}
}

// tileWidgets lays out a tile's main widget above a row that holds its value or its driver.
func (f tiles) tileWidgets(r image.Rectangle, k *control) {
	c := f.c
	p := k.param
	w := k.plotWidgets()
	line := c.Bottom(&r, theme.Row)
	c.Bottom(&r, theme.Gap)
	disc := widget.Centered(r, image.Pt(r.Dy(), r.Dy()))
	replaced := f.replacesField(k)
	shown := f.shownValue(k)
	if replaced {
		shown = f.liveValue(k)
	}
	next, phase := shown, widget.Unchanged
	c.Name(r, p.Name+" tile")
	switch {
	case p.UI.Control == effects.PadControl:
		plots(f).pad(c.Inset(r, 0, 2), &w.pad, []*control{k})
	case isColour(p):
		c.Ring.Skip(func() {
			if w.tab.Layout(c, disc, widget.Face{}) && !replaced {
				k.color.Open()
			}
		})
		c.Disc(widget.Middle(disc), disc.Dx()/2-c.Dp(2), widget.Opaque(shown.Vec))
	case p.UI.Control == effects.ButtonControl:
		next, phase = f.edit(r, k, shown)
	case p.Type == effects.TypeBoolean:
		next, phase = effects.Bool(shown.Num == 0), once(k.checkbox.Switch(c, r, shown.Num != 0))
	default:
		arc := theme.Accent
		if f.driver(k) != nil {
			arc = theme.Driven
		}
		c.Ring.Skip(func() {
			next.Num, phase = w.knob.Layout(c, disc, shown.Num, p.Default.Num, ui.ScaleOf(p, 0), arc)
		})
	}
	if !f.overridden(k) {
		f.change(k, shown, next, phase)
	}
	switch {
	case f.learning(k) || slices.ContainsFunc(k.parts, f.learning):
		c.TextCenter(line, "Move one…", theme.Body.In(theme.Driven))
	case p.Type == effects.TypeBoolean && !replaced:
		c.TextCenter(line, ui.SentenceCase(summarise(p, shown)), theme.Body)
	default:
		f.field(line, k)
	}
}
