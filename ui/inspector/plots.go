package inspector

import (
	"image"
	"image/color"
	"slices"

	"gioui.org/unit"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// plots lays out the controls that are larger than a row: curves, gradients, pads and wheels.
type plots struct{ form }

const (
	curveHeight unit.Dp = 220
	padHeight   unit.Dp = 132
	wheelSize   unit.Dp = 112
)

// plotWidgets holds the large widget of a control.
type plotWidgets struct {
	curve    widget.CurveEditor
	gradient widget.GradientEditor
	pad      widget.Pad
	wheel    widget.Wheel
	knob     widget.Knob
	tab      widget.Button
	others   []widget.Trace // the curves that share the plot
}

func (k *control) plotWidgets() *plotWidgets {
	if k.plots == nil {
		k.plots = new(plotWidgets)
	}
	return k.plots
}

// padAxes returns the controls that a pad under k's row edits: one for a vector, and two for a pair of numbers.
// The pad of a pair goes under its second number.
func (f nodeView) padAxes(k *control) []*control {
	if k.param.UI.Control == effects.PadControl && len(k.parts) == 2 {
		return []*control{k}
	}
	if first := f.padPartners[k]; first != nil {
		return []*control{first, k}
	}
	return nil
}

// plotSpace cuts the room for the large widget under a control's row. It is empty if the control has none.
func (f plots) plotSpace(rest *image.Rectangle, k *control) image.Rectangle {
	c := f.c
	var height unit.Dp
	switch {
	case f.overridden(k):
	case k.param.Type == effects.TypeCurve:
		height = curveHeight
	case k.param.Type == effects.TypeGradient && f.shownValue(k).StopCount() > 0:
		height = widget.GradientHeight
	case f.padAxes(k) != nil:
		height = padHeight
	}
	if height == 0 {
		return image.Rectangle{}
	}
	return c.Inset(c.Top(rest, height+2*theme.Gap), keyGutter, theme.Gap).Sub(image.Pt(0, c.Dp(2)))
}

// plot lays out the large widget of a control over r, unless r is empty.
func (f plots) plot(r image.Rectangle, k *control) {
	if r.Empty() {
		return
	}
	w := k.plotWidgets()
	shown := f.shownValue(k)
	f.c.Name(r, k.param.Name+" plot")
	switch shown.Kind {
	case effects.CurveKind:
		next, phase := w.curve.Layout(f.c, r, widget.CurvePlot{
			Trace:     widget.Trace{Curve: shown, Color: curveColor(k.param)},
			Height:    ui.ScaleOf(k.param, 0),
			Others:    w.others,
			Histogram: f.histogram.of(f.nodeView, k.param.UI.Histogram),
		})
		f.change(k, shown, next, phase)
	case effects.GradientKind:
		f.gradient(r, k, shown)
	default:
		f.pad(r, &w.pad, f.padAxes(k))
	}
}

func curveColor(p *effects.Param) color.NRGBA {
	if i := slices.Index(histogramChannels[:3], p.UI.Histogram); i >= 0 {
		return theme.Channels[i]
	}
	return theme.Ink
}

func (f plots) gradient(r image.Rectangle, k *control, shown effects.Value) {
	editor := &k.plotWidgets().gradient
	editor.Color.Dropper = f.dropperLook(k)
	next, phase := editor.Layout(f.c, r, shown)
	f.change(k, shown, next, phase)
	if editor.Color.DropperAsked() {
		f.pickColour(k, func(v effects.Value, rgb []float64) effects.Value {
			stops := v.Stops()
			if i := editor.Selected(); i < len(stops) {
				copy(stops[i].Value[:], rgb)
			}
			return effects.FromStops(v.Kind, v.Interpolation(), stops...)
		})
	}
}

// stopsField fills the row above a curve or a gradient. For a gradient that has no stops, it offers to add some.
func (f plots) stopsField(r image.Rectangle, k *control, v effects.Value) (effects.Value, widget.Phase) {
	face := widget.Face{Icon: assets.AddIcon, Label: "Use a gradient", Look: widget.Plain}
	if v.StopCount() > 0 || !k.button.Layout(f.c, r, face) {
		return v, widget.Unchanged
	}
	if k.param.Initial.StopCount() > 0 {
		return k.param.Initial, widget.Began
	}
	return effects.DefaultStops(v.Kind), widget.Began
}

// pad lays out a pad for one vector, or for two numbers.
func (f plots) pad(r image.Rectangle, pad *widget.Pad, axes []*control) {
	var shown, rest [2]float64
	var scales [2]widget.Scale
	for i := range shown {
		k := axes[i%len(axes)]
		shown[i] = f.liveValue(k).Component(i, 0)
		rest[i] = k.param.Default.Component(i, 0)
		scales[i] = ui.ScaleOf(k.param, i)
	}
	next, phase := pad.Layout(f.c, r, shown, rest, scales)
	if len(axes) == 1 {
		f.change(axes[0], effects.Vector(shown[:]...), effects.Vector(next[:]...), phase)
		return
	}
	f.form = f.asOneStep()
	for i, k := range axes {
		f.change(k, effects.Number(shown[i]), effects.Number(next[i]), phase)
	}
}

// wheels lays out the wheels of some controls side by side, each above its label.
func (f plots) wheels(rest *image.Rectangle, controls []*control) {
	c := f.c
	const perRow = 3
	for line := range slices.Chunk(controls, perRow) {
		width := (rest.Dx() - c.Dp(2*theme.Margin)) / len(line)
		side := min(width-c.Dp(theme.Pad), c.Dp(wheelSize))
		bar := c.Inset(widget.CutTop(rest, side+c.Dp(theme.Row+theme.Pad)), theme.Margin, 2)
		for _, k := range line {
			cell := widget.CutLeft(&bar, width)
			disc := widget.Centered(widget.CutTop(&cell, side), image.Pt(side, side))
			c.TextCenter(cell, ui.SentenceCase(k.param.UI.Label), theme.Caption)
			f.wheel(disc, k)
		}
	}
}

func (f plots) wheel(r image.Rectangle, k *control) {
	scale := ui.ScaleOf(k.param, 0)
	if k.param.Type == effects.TypeColor {
		scale = widget.Scale{Max: 1}
	}
	shown := f.liveValue(k)
	f.c.Name(r, k.param.Name+" wheel")
	rgb, phase := k.plotWidgets().wheel.Layout(f.c, r, [3]float64(shown.Vec), scale)
	if k.param.UI.EnabledBy.Holds(f.value) && !f.overridden(k) {
		f.change(k, shown, effects.Vector(append(rgb[:], shown.Vec[3:]...)...), phase)
	}
}

// curves lays out the curves of a category as the tabs of one plot.
func (f plots) curves(rest *image.Rectangle, cat *category, controls []*control) {
	if !slices.Contains(controls, cat.curve) {
		cat.curve = controls[0]
	}
	shown := cat.curve
	w := shown.plotWidgets()
	w.others = w.others[:0]
	for _, k := range controls {
		if v := f.shownValue(k); k != shown && !v.Equal(k.param.Default) {
			w.others = append(w.others, widget.Trace{Curve: v, Color: curveColor(k.param)})
		}
	}
	f.control(rest, shown, func(bar image.Rectangle) {
		if f.replacesField(shown) {
			bar.Max.X = bar.Min.X + bar.Dx()*2/5
		}
		width := bar.Dx() / len(controls)
		for _, k := range controls {
			face := widget.Face{Label: ui.SentenceCase(k.param.UI.Label), Tip: k.param.UI.Hint}
			face.Look = widget.Toggle(k == shown)
			if k.plotWidgets().tab.Layout(f.c, widget.CutLeft(&bar, width), face) {
				cat.curve = k
			}
		}
	})
}
