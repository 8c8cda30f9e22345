package inspector

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// once returns the phase of a change that is complete in itself, such as a click.
func once(happened bool) widget.Phase {
	if happened {
		return widget.Began
	}
	return widget.Unchanged
}

// edit lays out the widget for v and returns the value that the user chose. The value's shape overrules a
// declared control that cannot hold it, such as a slider for a vector.
func (f form) edit(r image.Rectangle, k *control, v effects.Value) (effects.Value, widget.Phase) {
	c := f.c
	p := k.param
	switch {
	case p.UI.Control == effects.ButtonControl:
		face := widget.Face{Label: ui.SentenceCase(cmp.Or(p.UI.ButtonLabel, p.UI.Label)), Look: widget.Plain}
		if k.button.Layout(c, r, face) {
			for _, each := range f.forms() {
				f.st.Do(ui.Pulse{Node: each.n.ID, Param: p.Name})
			}
		}
		return v, widget.Unchanged
	case v.Kind == effects.FileKind:
		k.file.Layout(c, r, f.st, graph.FileRef{Node: f.n.ID, Param: p.Name, Path: v.Text})
		return v, widget.Unchanged
	case p.Uniform == effects.CameraNumber && v.Kind == effects.NumberKind:
		number, ok := k.camera.layout(c, r, f.st, int(v.Num))
		return effects.Number(float64(number)), once(ok)
	case p.UI.Control == effects.FontControl:
		return k.typeWidgets().font(f, r, k, v)
	case p.UI.Control == effects.AxisControl:
		k.typeWidgets().axis(f, r, k, v)
		return v, widget.Unchanged
	case p.UI.Control == effects.DropdownControl && len(p.Choices) > 0:
		return f.choiceControl(r, k, v)
	case v.Kind.HasStops():
		return plots{f}.stopsField(r, k, v)
	case v.Kind == effects.PathKind:
		return f.pathField(r, k, v)
	case isColour(p):
		return f.colour(r, k, v)
	case v.Kind == effects.TextKind && p.UI.Multiline:
		k.multiline.Submit = true
		text, phase := k.multiline.Layout(c, r, v.Text)
		return effects.Text(text), phase
	case v.Kind == effects.TextKind:
		text, ok := k.text.Layout(c, r, v.Text, theme.Body)
		return effects.Text(text), once(ok)
	case v.Kind == effects.VectorKind:
		vec, phase := f.numbers(r, k, v.Vec)
		return effects.Vector(vec...), phase
	case p.Type == effects.TypeBoolean:
		return effects.Bool(v.Num == 0), once(k.checkbox.Layout(c, r, v.Num != 0))
	case p.UI.Control == effects.CheckboxControl:
		return effects.Number(effects.Bool(v.Num == 0).Num), once(k.checkbox.Layout(c, r, v.Num != 0))
	}
	vec, phase := f.numbers(r, k, []float64{v.Num})
	return effects.Number(vec[0]), phase
}

// isColour reports whether a parameter is edited with a colour picker.
func isColour(p *effects.Param) bool {
	return p.UI.Control == effects.ColorControl && len(p.Default.Vec) >= 3 ||
		p.UI.Control == effects.WheelControl && p.Type == effects.TypeColor
}

func (f form) choiceControl(r image.Rectangle, k *control, v effects.Value) (effects.Value, widget.Phase) {
	choices := k.param.Choices
	if k.swatches == nil {
		k.swatches = swatches(f.st.Catalog, k.param)
		k.ramps = ramps(f.st.Catalog, f.def, k.param)
	}
	current := slices.IndexFunc(choices, func(c effects.Choice) bool { return c.Value.Equal(v) })
	shown := widget.Item{Label: describe(v)}
	if current >= 0 {
		shown = widget.Item{Label: ui.ChoiceLabel(choices[current]), Swatch: k.swatches[current]}
	}
	picked, ok := k.dropdown.Layout(f.c, r, shown, func() []widget.Item {
		for i, ramp := range k.ramps {
			if k.swatches[i] == nil && choices[i].Value.IsSet() {
				k.swatches[i] = f.st.Preview(ramp).Picture
			}
		}
		items := make([]widget.Item, len(choices))
		for i, choice := range choices {
			items[i] = widget.Item{
				Label:   ui.ChoiceLabel(choice),
				Heading: !choice.Value.IsSet(),
				Checked: i == current,
				Swatch:  k.swatches[i],
			}
		}
		return items
	})
	if !ok {
		return v, widget.Unchanged
	}
	return choices[picked].Value, widget.Began
}

// numbers lays out one slider for each component. A matrix is stored in column order, and is shown in rows and
// columns as it is written in mathematics.
func (f form) numbers(r image.Rectangle, k *control, vec []float64) ([]float64, widget.Phase) {
	if len(k.sliders) != len(vec) {
		k.sliders = make([]widget.Slider, len(vec))
	}
	c := f.c
	phase := widget.Unchanged
	param := withAxisRange(f, k)
	rows := rowCount(k.param)
	columns := (len(vec) + rows - 1) / rows
	gap := c.Dp(2)
	edge := func(column int) int { return r.Min.X + column*(r.Dx()+gap)/columns }
	for i := range vec {
		top := r.Min.Y + i%rows*c.Dp(theme.Row+theme.Gap)
		cell := image.Rect(edge(i/rows), top, edge(i/rows+1)-gap, top+c.Dp(theme.Row))
		if len(vec) > 1 {
			c.Name(cell, k.param.Name+" "+strconv.Itoa(i+1))
		}
		slider := func() {
			if v, how := k.sliders[i].Layout(c, cell, vec[i], ui.ScaleOf(param, i)); how != widget.Unchanged {
				vec, phase = slices.Clone(vec), how
				vec[i] = v
			}
		}
		if i < len(k.parts) && widget.OffersFormula(c) {
			f.offerFormula(cell, k.parts[i], slider)
		} else {
			slider()
		}
	}
	return vec, phase
}

// describe gives a value as plain text.
func describe(v effects.Value) string {
	switch v.Kind {
	case effects.TextKind, effects.FileKind:
		return v.Text
	case effects.BoolKind:
		return strconv.FormatBool(v.Num != 0)
	case effects.CurveKind, effects.GradientKind:
		return diag.Count(v.StopCount(), "stop")
	case effects.PathKind:
		return describePath(v)
	case effects.VectorKind:
		parts := make([]string, len(v.Vec))
		for i, component := range v.Vec {
			parts[i] = widget.FormatNumber(component)
		}
		return strings.Join(parts, ", ")
	}
	return widget.FormatNumber(v.Num)
}
