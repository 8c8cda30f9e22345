package timeline

import (
	"image"
	"strings"

	"gioui.org/unit"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// maxValueSliders is the most components that the toolbar has sliders for.
const maxValueSliders = 4

// valueEditor edits the value of the active keyframe, with the control that suits its type.
type valueEditor struct {
	sliders  [maxValueSliders]widget.Slider
	colour   widget.ColorPicker
	checkbox widget.Checkbox
	choice   widget.Dropdown
	text     widget.Field
}

// valueWidth returns the width that the editor of a lane's value needs.
func valueWidth(l *lane, v effects.Value) unit.Dp {
	switch {
	case v.Kind == effects.BoolKind:
		return theme.Row
	case l.term.Blend == expr.BlendColours || l.term.Blend == expr.BlendNone:
		return 124
	case v.Kind == effects.VectorKind && len(v.Vec) <= maxValueSliders:
		return unit.Dp(len(v.Vec)) * 54
	}
	return 72
}

func (e *valueEditor) layout(p pane, r image.Rectangle, l *lane, v effects.Value) {
	v, phase := e.control(p.c, r, l, v)
	if phase == widget.Unchanged {
		return
	}
	p.change(p.st, "Set the value of keyframes", phase, func(changed *lane, keys []expr.Key) {
		for i := range keys {
			if changed.NodeTarget == l.NodeTarget {
				keys[i].Value = v
			}
		}
	})
}

func (e *valueEditor) control(
	c *widget.Context, r image.Rectangle, l *lane, v effects.Value,
) (effects.Value, widget.Phase) {
	switch {
	case len(l.Param.Choices) > 0 && (v.IsScalar() || choiceIndex(l.Param, v) >= 0):
		return e.pickChoice(c, r, l.Param, v)
	case v.Kind == effects.BoolKind:
		if e.checkbox.Layout(c, r, v.Num != 0) {
			return effects.Bool(v.Num == 0), widget.Began
		}
	case v.Kind == effects.TextKind && !strings.Contains(v.Text, "\n"):
		if text, ok := e.text.Layout(c, r, v.Text, theme.Body); ok {
			return effects.Text(text), widget.Began
		}
	case l.term.Blend == expr.BlendColours:
		rgba, phase := e.colour.Layout(c, r, v.Vec)
		return effects.Vector(rgba...), phase
	case l.components() > 0 && l.components() <= maxValueSliders:
		return e.slide(c, r, l, v)
	default: // The inspector edits these, with the playhead on the keyframe.
		c.Text(r, formatValue(l.Param, v), theme.Label)
	}
	return v, widget.Unchanged
}

func (e *valueEditor) slide(
	c *widget.Context, r image.Rectangle, l *lane, v effects.Value,
) (effects.Value, widget.Phase) {
	changed := widget.Unchanged
	count := l.components()
	width := (r.Dx() + c.Dp(2)) / count
	for i := range count {
		at := widget.CutLeft(&r, width-c.Dp(2))
		c.Left(&r, 2)
		n, phase := e.sliders[i].Layout(c, at, v.Component(i, 0), ui.ScaleOf(l.Param, i))
		if phase != widget.Unchanged {
			v, changed = withComponent(v, i, n), phase
		}
	}
	return v, changed
}

func (e *valueEditor) pickChoice(
	c *widget.Context, r image.Rectangle, p *effects.Param, v effects.Value,
) (effects.Value, widget.Phase) {
	i, ok := e.choice.Layout(c, r, widget.Item{Label: formatValue(p, v)}, func() (items []widget.Item) {
		for _, choice := range p.Choices {
			items = append(items, widget.Item{
				Label:   ui.ChoiceLabel(choice),
				Heading: !choice.Value.IsSet(),
				Checked: choice.Value.Equal(v),
			})
		}
		return items
	})
	if !ok {
		return v, widget.Unchanged
	}
	return p.Choices[i].Value, widget.Began
}
